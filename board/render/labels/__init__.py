"""Tags, markers and rulers over the board."""
