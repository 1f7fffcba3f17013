"""Pictures, animations and forum text, made from the public view only."""
