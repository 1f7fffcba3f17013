"""Fire, smoke and sparks. Each is a pure function of its age, so a turn can be scrubbed."""
