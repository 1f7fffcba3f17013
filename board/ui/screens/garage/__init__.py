"""Building a car."""
