"""Drivers that the board plays itself."""
