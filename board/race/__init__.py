"""One race over time: commands, undo, the race file, scenarios."""
