"""Turns in motion."""
