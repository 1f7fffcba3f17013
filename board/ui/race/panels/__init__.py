"""The bars, lists and sheets round the board."""
