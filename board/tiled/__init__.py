"""Tiled maps in and out."""
