"""The map under the cars."""
