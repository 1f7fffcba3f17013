"""The demo's guided first turn."""
