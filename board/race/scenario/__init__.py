"""A position and some turns of orders, in TOML."""
