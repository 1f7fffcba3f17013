"""A turn in seconds: where each car is at each moment."""
