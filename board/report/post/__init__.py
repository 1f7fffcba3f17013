"""The text of a turn or of the house rules, for a forum or a chat."""
