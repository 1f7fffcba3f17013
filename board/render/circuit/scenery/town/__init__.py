"""Built-up land: `quarters` lays out streets and lots, and a style for each theme draws on them."""
