"""Windows, input and panels. Holds no rule."""
