"""Roads that follow a drawn line, as they were paved."""
