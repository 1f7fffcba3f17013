"""The objects that are drawn for a circuit, and a trial paving of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import shapely

from board.tiled.pave.curved.layout import CurvedLayout
from board.tiled.pave.curved.sketch import Marker, Sketch
from board.tiled.pave.grid.snap import Stroke

# A map keeps whole pixels, and a trial must pave just what the map will hold.
_PIXELS = 64


@dataclass
class Drawn:
    """An object of a map: a point, a polyline or a polygon, in cells."""

    kind: str
    points: Sequence[complex]
    properties: dict[str, str | int | bool] = field(default_factory=dict)
    name: str = ""
    closed: bool = False

    def __post_init__(self) -> None:
        pixels = (complex(point) * _PIXELS for point in self.points)
        self.points = [complex(round(p.real), round(p.imag)) / _PIXELS for p in pixels]


def laid_out(objects: Iterable[Drawn]) -> CurvedLayout:
    """Refuses as paving the map would."""
    sketch = Sketch([])
    markers = {"bridge": sketch.bridges, "tunnel": sketch.bridges, "finish": sketch.finishes}
    for drawn in objects:
        points = tuple((point.real, point.imag) for point in drawn.points)
        if drawn.kind == "road":
            sketch.strokes.append(Stroke(points, int(drawn.properties["lanes"]), drawn.closed))
            sketch.pit_strokes += sketch.strokes[-1:] * ("pit" in drawn.properties)
        elif drawn.kind in markers or "base" in drawn.properties:
            figure = shapely.LineString(points) if len(points) > 1 else shapely.Point(points[0])
            first, last = drawn.points[0], drawn.points[-1]
            marker = Marker(figure, (first + last) / 2, last - first, tunnel=drawn.kind == "tunnel")
            markers.get(drawn.kind, sketch.added_corners).append(marker)
    return CurvedLayout(sketch)
