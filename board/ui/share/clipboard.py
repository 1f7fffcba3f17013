"""The system's clipboard. pygame's own takes text only."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import copykitten
import pygame

from board.base.message import RefusedError, msg
from board.publish.picture.images import as_image


def copy_text(text: str) -> None:
    with _refusing():
        copykitten.copy(text)


def copy_picture(surface: pygame.Surface) -> None:
    with _refusing():
        copykitten.copy_image(as_image(surface).convert("RGBA").tobytes(), *surface.get_size())


def copy_file(path: Path) -> None:
    with _refusing():
        copykitten.copy_paths(path)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except copykitten.CopykittenError as error:
        raise RefusedError(
            msg("The clipboard cannot be used, so save a file instead: {cause}", cause=error)
        ) from error
