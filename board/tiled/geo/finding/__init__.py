"""From lines and points to the circuits that they make."""
