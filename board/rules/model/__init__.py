"""What the game is made of: cars, orders, rulings, events and formulas."""
