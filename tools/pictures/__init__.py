"""Retakes the pictures in docs/images."""
