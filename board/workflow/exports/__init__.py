"""What leaves the board for the players. Only `posts` works without a drawing library."""
