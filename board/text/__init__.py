"""The terms of the game in words, and the log of a turn."""
