"""Rewrites any map as the plain kind that pytmx reads rightly."""
