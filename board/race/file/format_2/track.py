"""The road graph, and what is marked on it."""

from typing import NamedTuple

from board.race.file.format_2.values import HazardKind, Side, Stored, StoredPose

Point = tuple[float, float]


class StoredLinks(NamedTuple):
    angle: float
    back: int
    ahead: StoredPose | None
    left: StoredPose | None
    right: StoredPose | None
    wrong_way: bool
    bend: Side | None
    left_exit: StoredPose | None
    right_exit: StoredPose | None


class StoredCell(NamedTuple):
    centre: Point
    ways: tuple[int, ...]
    links: dict[int, StoredLinks]
    junction: int | None
    level: int
    outline: tuple[Point, ...]


class StoredCorner(Stored):
    base: int
    extra: int
    cells: tuple[str, ...]
    name: str
    name_ru: str
    outer: Side | None


class StoredTrack(Stored):
    title: str
    laps: int
    origin: tuple[int, int]
    size: tuple[int, int]
    cells: dict[str, StoredCell]
    curved: bool
    arrows: tuple[tuple[int, int, str], ...]
    corners: tuple[StoredCorner, ...]
    finish: tuple[str, ...]
    obstacles: tuple[str, ...]
    checkpoints: tuple[tuple[str, ...], ...]
    pits: tuple[str, ...]
    hazards: tuple[tuple[str, HazardKind], ...]
    cover: tuple[tuple[Point, ...], ...]
    starts: tuple[str, ...]
