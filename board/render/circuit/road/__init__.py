"""The road of a circuit and what lines it."""
