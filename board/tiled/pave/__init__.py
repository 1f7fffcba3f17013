"""Paving: from roads drawn as lines to lanes, corners, kerbs, a finish and checkpoints."""
