"""A map's art, complete in itself, so that a race can keep it after the map is gone."""

import struct
import zlib
from array import array
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError

from board.base.message import RefusedError, msg
from board.base.record import Record
from board.tiled.read import limits
from board.track.curved.shape import RoadShape
from board.track.plan import Square

_MAGIC = b"RBART"
_VERSION = 1
_FAR = 1e12
RIVERS, RIVER_POINTS = 50, 500
CREDIT_LENGTH = 80

Byte = Annotated[int, Field(ge=0, le=255)]
Colour = tuple[Byte, Byte, Byte, Byte]
Index = Annotated[int, Field(ge=0)]
Share = Annotated[float, Field(ge=0, le=1)]
Length = Annotated[float, Field(ge=-_FAR, le=_FAR)]
Point = tuple[Length, Length]
"""In cells."""
Place = Annotated[int, Field(ge=-_FAR, le=_FAR)]
MapSide = Annotated[int, Field(ge=1, le=limits.MAP_SIDE)]
ImageSide = Annotated[int, Field(ge=1, le=limits.IMAGE_SIDE)]


class NewerArtError(RefusedError):
    """Refuses art of a version that this program does not know."""


class Sprite(Record):
    """A rectangle of an image. It is flipped diagonally first."""

    image: Index
    rect: tuple[Index, Index, ImageSide, ImageSide]
    key: Colour | None = None
    """The colour that is transparent."""
    flips: tuple[bool, bool, bool] = (False, False, False)
    """Horizontal, vertical, diagonal."""
    offset: Point = (0, 0)
    size: Point = (1, 1)
    """With `offset`, where it lies in a tile layer, from its cell's top left."""
    obstacle: bool = False


class Lettering(Record):
    """A text object. Its box and its letters are measured in the map's pixels."""

    text: str = Field(max_length=2000)
    box: tuple[ImageSide, ImageSide]
    height: int = Field(ge=1, le=1024)
    colour: Colour
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strikeout: bool = False
    wrap: bool = False
    align: tuple[Share, Share] = (0, 0)


class Stamp(Record):
    """A sprite or a text, stretched from a corner along two edges."""

    shows: Index | Lettering
    corner: Point
    across: Point
    down: Point
    opacity: Share = 1
    obstacle_at: tuple[Square, ...] = ()


class Layer(Record):
    opacity: Share = 1
    tint: Colour = (255, 255, 255, 255)
    blend: str = Field("normal", max_length=20)
    offset: Point = (0, 0)
    stamps: tuple[Stamp, ...] = ()
    repeat: tuple[bool, bool] = (False, False)
    road: RoadShape | None = None
    """A curved map's roads are drawn at this layer's place."""


class River(Record):
    """Water that the designer has drawn: along a line, or within it if it has no width."""

    points: tuple[Point, ...] = Field(min_length=2, max_length=RIVER_POINTS)
    width: int = Field(ge=0, le=40)


class Scene(Record):
    origin: tuple[Place, Place]
    size: tuple[MapSide, MapSide]
    background: Colour | None = None
    theme: str = Field("", max_length=40)
    """Of a curved map's ground and scenery."""
    rivers: tuple[River, ...] = Field((), max_length=RIVERS)
    credit: str = Field("", max_length=CREDIT_LENGTH)
    """Whose data the track was made from. It is written on every picture of the board."""
    render_order: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    sprites: dict[Index, Sprite] = Field(default_factory=dict)
    layers: tuple[Layer, ...] = Field((), max_length=limits.LAYERS)


@dataclass(frozen=True)
class TrackArt:
    scene: Scene
    grids: tuple["array[int]", ...] = ()
    """For each layer, the sprite of each cell in reading order; empty for one with no tiles."""
    images: tuple[bytes, ...] = ()
    """Image files, as they were."""

    def __hash__(self) -> int:
        return hash((self.origin, self.size, self.images))

    @property
    def origin(self) -> Square:
        return self.scene.origin

    @property
    def size(self) -> tuple[int, int]:
        return self.scene.size

    def to_bytes(self) -> bytes:
        """A mark and a version, then parts that each begin with their length."""
        scene = _scene_json(self.scene)
        grids = (struct.pack(f"<{len(grid)}I", *grid) for grid in self.grids)
        parts = (*map(zlib.compress, (scene, *grids)), *self.images)
        return _MAGIC + bytes([_VERSION]) + b"".join(struct.pack("<I", len(p)) + p for p in parts)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Holds the art to the limits of a map, since it may come from anywhere."""
        if content.startswith(_MAGIC) and content[len(_MAGIC) : len(_MAGIC) + 1] > bytes(
            [_VERSION]
        ):
            raise NewerArtError(msg("The track's art was saved by a newer version of Raceboard."))
        try:
            packed_scene, *parts = _parts(content)
            scene = _scene(packed_scene)
            count = len(scene.layers)
            return cls(scene, _grids(scene, parts[:count]), _images(scene, parts[count:]))
        except RefusedError:
            raise
        except (ValueError, ValidationError, zlib.error, struct.error) as error:
            raise RefusedError(msg("The track's art is damaged.")) from error


def check_storable(scene: Scene) -> None:
    """A race with art that `from_bytes` refuses could be played, but never opened again."""
    if not _fits(_scene_json(scene)):
        raise limits.LimitError(
            msg(
                "The map has more art than a race can keep. Use fewer different tiles or less "
                "text, and put a large picture on an image layer."
            )
        )


def _scene_json(scene: Scene) -> bytes:
    return scene.model_dump_json(exclude_defaults=True).encode("utf-8")


def _parts(content: bytes) -> list[bytes]:
    _require(content.startswith(_MAGIC + bytes([_VERSION])))
    parts, at = [], len(_MAGIC) + 1
    while at < len(content):
        (length,) = struct.unpack_from("<I", content, at)
        at += 4 + length
        parts.append(content[at - length : at])
        _require(at <= len(content) and len(parts) <= 1 + limits.LAYERS + limits.FILES)
    return parts


def _scene(packed: bytes) -> Scene:
    content = limits.inflated(packed, limits.DOCUMENT_BYTES)
    _require(_fits(content))
    return Scene.model_validate_json(content)


def _fits(scene: bytes) -> bool:
    marks = scene.count(b",") + scene.count(b"{")
    return len(scene) <= limits.DOCUMENT_BYTES and marks <= 3 * limits.ELEMENTS


def _grids(scene: Scene, parts: list[bytes]) -> tuple["array[int]", ...]:
    _require(len(parts) == len(scene.layers))
    cells = scene.size[0] * scene.size[1]
    grids, total = [], 0
    for part in parts:
        content = limits.inflated(part, 4 * cells)
        total += len(content) // 4
        limits.check_layers(len(parts), total)
        grids.append(array("I", struct.unpack(f"<{cells}I", content) if content else ()))
    return tuple(grids)


def _images(scene: Scene, parts: list[bytes]) -> tuple[bytes, ...]:
    limits.check_objects(sum(len(layer.stamps) for layer in scene.layers) - len(scene.layers))
    limits.check_images(sum(map(len, parts)), 0)
    pictures = []
    for number, part in enumerate(parts, 1):
        from board.tiled.read.files.images import measure  # Most curved tracks have no image.

        pictures.append(measure(part, f"#{number}"))
    limits.check_images(0, sum(picture.width * picture.height for picture in pictures))
    for sprite in scene.sprites.values():
        _require(sprite.image < len(pictures))
        (x, y, width, height), picture = sprite.rect, pictures[sprite.image]
        _require(x + width <= picture.width and y + height <= picture.height)
    return tuple(parts)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError
