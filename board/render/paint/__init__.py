"""Colours, shapes, lines, text and sprites."""
