"""Cars, orders, dice, checks, damage, the turn and its public view. Pure."""
