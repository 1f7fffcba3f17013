"""Pictures, the show, its sound and its videos, made from the public view only."""
