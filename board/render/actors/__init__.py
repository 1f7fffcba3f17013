"""Cars, and what they leave and let off."""
