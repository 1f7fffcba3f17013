"""A season in words: its table, its calendar and its garage."""
