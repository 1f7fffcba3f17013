"""Players' posts: pasting them, and confirming the orders that they were read as."""
