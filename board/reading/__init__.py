"""Reads players' posts, and proposes an order for each."""
