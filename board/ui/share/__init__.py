"""Pictures, animations and posts, from the window."""
