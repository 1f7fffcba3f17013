"""What a GM does with a season."""
