"""What each clause of a post wishes for, and which of the wishes make its order."""
