"""Roads painted as arrows on square tiles."""
