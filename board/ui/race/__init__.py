"""The GM's race screen. It holds no rule."""
