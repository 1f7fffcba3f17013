"""Draws a view on any surface, for both windows and every export."""
