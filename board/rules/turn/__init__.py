"""Resolving one turn."""
