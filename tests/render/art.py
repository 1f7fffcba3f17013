from board.render.ground.map_art import paint_art


def draw_art(*arguments, **how):
    """The finished surface."""
    *_, surface = paint_art(*arguments, **how)
    return surface
