"""Changing the board between turns."""
