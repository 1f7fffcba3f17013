"""The picture that a designer's command writes with `--image`."""

import io
from collections.abc import Iterable
from pathlib import Path

import pygame

from board.base.files import write_whole, writing_to
from board.base.message import RefusedError, msg
from board.render.ground.map_sprites import to_image

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def check_picture_path(to: Path, map_files: Iterable[Path]) -> None:
    if to.suffix.lower() not in _FORMATS:
        raise RefusedError(msg("{file}: name the picture .png, .jpg or .webp.", file=to))
    with writing_to(to):
        is_taken = to.exists() and any(file.exists() and to.samefile(file) for file in map_files)
    if is_taken:
        raise RefusedError(msg("{file} is a part of the map. Choose another name.", file=to))


def save_picture(to: Path, picture: pygame.Surface) -> None:
    content = io.BytesIO()
    to_image(picture).convert("RGB").save(content, _FORMATS[to.suffix.lower()], quality=90)
    write_whole(to, content.getvalue())
