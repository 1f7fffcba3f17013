"""The dialog for a stunt, with its map and its form of effects."""
