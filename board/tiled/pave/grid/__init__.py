"""Paving a grid map: roads along rows and columns."""
