"""What several screens need: opening files, and choosing drivers, tracks and rules."""
