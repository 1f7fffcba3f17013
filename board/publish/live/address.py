"""Where the live page is. OBS is told once, so the address is kept."""

import errno
import secrets
import socket
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import Field

from board.base.files import ASSETS, cause_of, user_folder, write_whole, writing_to
from board.base.message import RefusedError, msg
from board.base.record import Record
from board.publish.sound.score import RATE

LOOPBACK = "127.0.0.1"
_USUAL_PORT = 28417  # below those that systems hand out by themselves


class PageAddress(Record):
    port: int = Field(ge=1, le=65535)
    key: str = Field(pattern=r"^[A-Za-z0-9_-]{32}$")

    @classmethod
    def kept(cls) -> Self:
        """Returns the stored address. The first call makes it up."""
        try:
            return cls.model_validate_json(_kept_file().read_bytes())
        except (OSError, ValueError):
            address = cls(port=_USUAL_PORT, key=secrets.token_urlsafe(24))
            address.keep()
            return address

    def keep(self) -> None:
        with writing_to(_kept_file()):
            _kept_file().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_kept_file(), self.model_dump_json().encode())
        write_whole(local_page(), self.page().encode())

    def on_free_port(self) -> Self:
        for port in range(_USUAL_PORT, _USUAL_PORT + 100):
            with suppress(RefusedError), listen(port):
                return self.but(port=port)
        return self

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/{self.key}/"

    @property
    def feed(self) -> str:
        return f"ws://{LOOPBACK}:{self.port}/{self.key}/feed"

    def page(self) -> str:
        """Returns the page's HTML.

        It holds no text of a race: names and radio lines reach it as pixels.
        """
        page = (ASSETS / "live" / "page.html").read_text(encoding="utf-8")
        return page.replace("{feed}", self.feed).replace("{rate}", str(RATE))


def local_page() -> Path:
    """The same page as a file. OBS never retries an address that did not answer at its start."""
    return user_folder() / "obs" / "stream.html"


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = msg("Port {port} is taken, perhaps by another Raceboard.", port=port)
        else:
            message = msg("Port {port} cannot be used: {cause}", port=port, cause=cause_of(error))
        raise RefusedError(message) from error


def _kept_file() -> Path:
    return user_folder() / "obs" / "address.json"
