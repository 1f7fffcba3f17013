"""Scenery that stops a shot."""

from board.track.plan import Point


class Cover:
    def __init__(self, outline: tuple[Point, ...]) -> None:
        self._edges = list(zip(outline, outline[1:] + outline[:1], strict=True))

    def stops(self, a: Point, b: Point) -> bool:
        """Whether a line crosses the outline. Two cars under one roof see each other."""
        return any(_apart(a, b, *edge) and _apart(*edge, a, b) for edge in self._edges)


def _apart(start: Point, end: Point, p: Point, q: Point) -> bool:
    """Whether p and q are on no one side of a line. So a shot that grazes a corner is stopped."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    one, other = (round(dx * (py - y) - dy * (px - x), 6) for px, py in (p, q))
    return one * other <= 0 and one != other
