"""What is on air, and its window."""
