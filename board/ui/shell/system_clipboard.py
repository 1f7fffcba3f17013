"""Reads a page's HTML, or a JPEG or BMP picture, from the clipboard.

Neither pygame nor copykitten can, so each system is asked in its own way.
"""

import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import TYPE_CHECKING, NamedTuple

import pygame

if TYPE_CHECKING:
    from Xlib.display import Display
    from Xlib.protocol.rq import Event

_PATIENCE = 2  # seconds


class _Kind(NamedTuple):
    """What each system calls a kind of content."""

    windows: str | int
    """A registered format's name, or a standard one's number."""
    macos: str
    x11: str


_HTML = _Kind("HTML Format", "HTML", "text/html")
_CF_DIB = 8
_PICTURES = (
    _Kind("JFIF", "JPEG", "image/jpeg"),
    _Kind(_CF_DIB, "BMP ", "image/bmp"),
    _Kind("image/jpeg", "BMPf", "image/x-bmp"),
)


def clipboard_html() -> str:
    """The clipboard's HTML, or nothing if it has none or does not answer."""
    return decoded_html(_content(_HTML))


def clipboard_picture() -> bytes:
    """The clipboard's JPEG or BMP, or nothing."""
    return next(filter(None, map(_content, _PICTURES)), b"")


def _content(kind: _Kind) -> bytes:
    readers = {"windows": _from_windows, "cocoa": _from_macos, "x11": _from_x11}
    reader = readers.get(pygame.display.get_driver())
    return reader(kind) if reader else b""


def decoded_html(content: bytes) -> str:
    """Takes off the header that Windows adds. Firefox on X11 may send UTF-16."""
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-16", "replace")
    html = content.partition(b"\0")[0].decode("utf-8", "replace")
    return re.sub(r"\AVersion:.*\s+(?:\w+:.*\s+)*", "", html)


def _from_windows(wanted: _Kind) -> bytes:
    from ctypes import WinDLL, c_size_t, c_void_p, string_at  # type: ignore[attr-defined]

    user, kernel = WinDLL("user32"), WinDLL("kernel32")
    user.GetClipboardData.restype = kernel.GlobalLock.restype = c_void_p
    kernel.GlobalSize.restype = c_size_t
    name = wanted.windows
    kind = name if isinstance(name, int) else user.RegisterClipboardFormatW(name)
    # Another program, such as a clipboard's history, may hold it for a moment.
    if not user.IsClipboardFormatAvailable(kind) or not any(
        user.OpenClipboard(None) for _ in _attempts()
    ):
        return b""
    try:
        handle = c_void_p(user.GetClipboardData(kind))
        if not (start := kernel.GlobalLock(handle)):
            return b""
        content = string_at(start, kernel.GlobalSize(handle))
        kernel.GlobalUnlock(handle)
        return content
    finally:
        user.CloseClipboard()


def _from_macos(wanted: _Kind) -> bytes:
    command = ["/usr/bin/osascript", "-e", f"the clipboard as «class {wanted.macos}»"]
    with suppress(OSError, subprocess.TimeoutExpired):
        answer = subprocess.run(command, capture_output=True, timeout=_PATIENCE, check=False)
        if found := re.search(rb"data .{4}((?:[0-9A-F]{2})+)", answer.stdout):
            return bytes.fromhex(found[1].decode())
    return b""


def _from_x11(wanted: _Kind) -> bytes:
    from Xlib import X, error
    from Xlib.display import Display

    with suppress(error.DisplayError, error.XError, TimeoutError), closing(Display()) as display:
        window = display.screen().root.create_window(
            0, 0, 1, 1, 0, X.CopyFromParent, event_mask=X.PropertyChangeMask
        )
        clipboard, kind, in_parts = map(display.intern_atom, ("CLIPBOARD", wanted.x11, "INCR"))
        window.convert_selection(clipboard, kind, kind, X.CurrentTime)
        if not _next_event(display, X.SelectionNotify).property:
            return b""
        answer = window.get_full_property(kind, X.AnyPropertyType)
        if not answer or answer.property_type != in_parts:
            # Some programs answer every request with their plain text.
            return bytes(answer.value) if answer and answer.property_type == kind else b""
        # A long copy comes in parts, each when the last is deleted. An empty one ends it.
        parts: list[bytes] = []
        while not parts or parts[-1]:
            window.delete_property(kind)
            while _next_event(display, X.PropertyNotify).state != X.PropertyNewValue:
                pass
            part = window.get_full_property(kind, X.AnyPropertyType)
            parts.append(bytes(part.value) if part and part.property_type == kind else b"")
        return b"".join(parts)
    return b""


def _next_event(display: "Display", kind: int) -> "Event":
    for _ in _attempts():
        display.flush()
        pygame.event.pump()  # The clipboard may be our own window's, which answers only then.
        while display.pending_events():
            if (event := display.next_event()).type == kind:
                return event
    raise TimeoutError


def _attempts() -> Iterator[None]:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        yield
        time.sleep(0.002)
