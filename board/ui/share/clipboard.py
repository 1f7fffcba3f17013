"""The system's clipboard. pygame's own takes text only."""

import atexit
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import copykitten
import pygame

from board.base.message import RefusedError, msg
from board.publish.picture.images import as_image

_Content = tuple[object, ...]
"""The arguments of one of copykitten's functions that copy."""
_KEEPER = Path(__file__).with_name("clipboard_keeper.py")


def copy_text(text: str) -> None:
    with _refusing():
        copykitten.copy(text)
    _keep_after_exit(copykitten.copy, lambda: (copykitten.paste(),), (text,))


def copy_picture(surface: pygame.Surface) -> None:
    picture = as_image(surface).convert("RGBA").tobytes(), *surface.get_size()
    with _refusing():
        copykitten.copy_image(*picture)
    _keep_after_exit(copykitten.copy_image, copykitten.paste_image, picture)


def copy_file(path: Path) -> None:
    with _refusing():
        copykitten.copy_paths(path)
    _keep_after_exit(copykitten.copy_paths, lambda: (*copykitten.paste_paths(),), (path.resolve(),))


def _keep_after_exit(
    copy: Callable[..., None], paste: Callable[[], _Content], content: _Content
) -> None:
    """Makes a copy outlive the board. On X11 it would end with the program that made it."""
    if pygame.display.get_init() and pygame.display.get_driver() == "x11":
        atexit.unregister(_hand_over)
        atexit.register(_hand_over, copy, paste, hash(content))


def _hand_over(copy: Callable[..., None], paste: Callable[[], _Content], ours: int) -> None:
    """Leaves a small process to serve the clipboard, unless something else was copied since."""
    with suppress(copykitten.CopykittenError, OSError):
        if hash(content := paste()) != ours:
            return
        keeper = subprocess.Popen(
            [sys.executable, "-P", _KEEPER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert keeper.stdin and keeper.stdout
        with keeper.stdin:
            pickle.dump((copy, content), keeper.stdin)
        keeper.stdout.readline()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except copykitten.CopykittenError as error:
        raise RefusedError(
            msg("The clipboard cannot be used, so save a file instead: {cause}", cause=error)
        ) from error
