"""Cars and house rules as files."""
