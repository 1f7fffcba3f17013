"""The source of the art in tracks/tiles. `python -m tools.kit_art` draws it again."""
