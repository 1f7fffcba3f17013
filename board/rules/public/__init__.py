"""What the players may see, and the one filter that makes it."""
