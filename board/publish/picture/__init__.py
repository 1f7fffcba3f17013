"""Still pictures of a turn."""
