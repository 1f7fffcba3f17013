"""Real circuits: from a map or a GPS log to the lines and objects of a new track."""
