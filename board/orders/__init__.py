"""The parts of an order: their words, and the exact line that says them."""
