"""A small widget layer: each frame is drawn afresh, and records what can be clicked."""
