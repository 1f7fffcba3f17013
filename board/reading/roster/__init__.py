"""Reads who signs up, and in what car, from a list or from players' posts."""
