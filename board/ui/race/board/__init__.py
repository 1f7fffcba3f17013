"""The board in the race screen, and what lies over it."""
