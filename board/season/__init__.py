"""A season: its record, its folder, and what its races say."""
