"""The picture of a curved track, drawn from its cells and its theme."""
