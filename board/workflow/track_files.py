"""The files that a designer makes of a track: pictures of it, and the track itself to send."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.files import write_whole, writing_to
from board.base.language import Translator
from board.base.message import RefusedError, msg
from board.race.names import safe_stem
from board.tiled import parcel
from board.tiled.load import Inspection, load_track

if TYPE_CHECKING:
    import pygame

PICTURE_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def check_picture_path(to: Path, map_files: Iterable[Path]) -> None:
    if to.suffix.lower() not in PICTURE_FORMATS:
        raise RefusedError(msg("{file}: name the picture .png, .jpg or .webp.", file=to))
    with writing_to(to):
        is_taken = to.exists() and any(file.exists() and to.samefile(file) for file in map_files)
    if is_taken:
        raise RefusedError(msg("{file} is a part of the map. Choose another name.", file=to))


def save_picture(to: Path, picture: "pygame.Surface") -> None:
    from board.render.ground.map_sprites import to_image

    content = io.BytesIO()
    to_image(picture).convert("RGB").save(content, PICTURE_FORMATS[to.suffix.lower()], quality=90)
    write_whole(to, content.getvalue())


def save_track_picture(to: Path, found: Inspection, tr: Translator) -> None:
    """The whole track at full size, with no race on it. A map that was not read gives none."""
    from board.render.charts.track_picture import draw_track

    check_picture_path(to, found.files)
    if found.track:
        save_picture(to, draw_track(found.track, found.art, tr))


def file_name(title: str, suffix: str) -> str:
    return safe_stem(title, "track") + suffix


def send_track(track: Path, to: Path | None = None) -> Path:
    """Packs a track that can be raced into one file, which is named after it unless `to` is."""
    title = load_track(track).track.plan.title
    to = to or Path(file_name(title, parcel.SUFFIX))
    if to.suffix.lower() not in parcel.SUFFIXES:
        raise RefusedError(msg("{file}: name the file .rbtrack or .zip.", file=to))
    parcel.pack(track, to)
    return to
