"""Reads Tiled's files, trusting nothing in them."""
