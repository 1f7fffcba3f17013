"""The page on which a player plans a move, and the links that carry a turn to it.

It draws nothing itself, so a post with links needs no pygame.
"""

FORMAT = 1
"""That of the links. Raise it when a page that is already on a host could not read them."""
