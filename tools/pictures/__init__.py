"""Retakes the pictures in docs/images, all but those of Tiled."""
