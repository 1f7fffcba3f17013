"""What each clause claims about a part of the order."""
