"""Entering orders."""
