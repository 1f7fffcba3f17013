"""The bars round the board, the help and the results."""
