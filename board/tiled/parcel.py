"""A track as one file to send: a zip of its map, tilesets, templates and pictures."""

import io
import os
import posixpath
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from board.base.files import user_folder, write_whole, writing_to
from board.base.message import RefusedError, msg, printable
from board.tiled.read import limits
from board.tiled.read.files.documents import parse_document, read_bytes
from board.tiled.read.files.sources import locate
from board.tiled.read.plain.attributes import flag

SUFFIX = ".rbtrack"
# Some forums and mail services let only a known kind of file through.
SUFFIXES = (SUFFIX, ".zip")
INDEX = "raceboard-track.txt"
"""Holds the map's name in the zip."""

_MOST_BYTES = limits.IMAGE_BYTES + 2 * limits.DOCUMENT_BYTES
_KINDS = {".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".json", ".xml"}
_KINDS |= {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga", ".svg"}
# What would leave its folder, or is no plain file's name on some system.
_UNSAFE = re.compile(
    r'^/|[<>:"|?*\\\x00-\x1f]|[. ](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d) *(\.|/|$)', re.IGNORECASE
)
_ZIP_FAULTS = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError
)  # fmt: skip
_ANY_DATE = (2000, 1, 1, 0, 0, 0)

Reader = Callable[[str], bytes | None]
"""Gives a file by its name, or None if there is none."""


def tracks_folder() -> Path:
    """Where the user's own tracks are made, and sent ones are unpacked."""
    return user_folder() / "tracks"


def pack(track: Path, to: Path) -> None:
    def read(name: str) -> bytes | None:
        path = locate(name, Path())
        return read_bytes(path, limits.IMAGE_BYTES) if path.is_file() else None

    first = Path(os.path.normpath(track.absolute())).as_posix()
    files = _gathered(first, read, track)
    root = posixpath.commonpath([posixpath.dirname(name) for name in files])
    names = {name: _checked(name[len(root) :].lstrip("/"), track) for name in files}
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in [(INDEX, names[first].encode()), *((names[n], files[n]) for n in files)]:
            archive.writestr(zipfile.ZipInfo(name, _ANY_DATE), data, zipfile.ZIP_DEFLATED)
    write_whole(to, content.getvalue())


def unpack(parcel: Path) -> Path:
    """The map, in a new folder among the user's tracks, or in one that has the same files."""
    files = _contents(parcel)
    stem = re.sub(r"[^\w() -]+", "", parcel.stem)[:50].strip()
    stem = "track" if not stem or _UNSAFE.search(stem) else stem
    with writing_to(parent := tracks_folder()):
        parent.mkdir(parents=True, exist_ok=True)
        folders = (parent / f"{stem}{f' {n}' if n > 1 else ''}" for n in count(1))
        folder = next(f for f in folders if not os.path.lexists(f) or _holds(f, files))
        if not folder.exists():
            with tempfile.TemporaryDirectory(prefix=".", dir=parent) as draft:
                for name, content in files.items():
                    (path := Path(draft, "new", name)).parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
                Path(draft, "new").rename(folder)
    return folder / files[INDEX].decode()


def unpacked_maps() -> Iterator[Path]:
    """Yields the maps of the tracks that were sent to this user."""
    for index in sorted(tracks_folder().glob(f"*/{INDEX}")):
        with suppress(OSError, ValueError):
            if (path := index.parent / index.read_text(encoding="utf-8")).is_file():
                yield path


def _contents(parcel: Path) -> dict[str, bytes]:
    """The index and what the map refers to. Whatever else is in the zip stays there."""
    if not parcel.is_file():
        raise RefusedError(msg("There is no file {file}.", file=parcel))
    content = read_bytes(parcel, _MOST_BYTES)

    def read(name: str) -> bytes | None:
        entry = archive.NameToInfo.get(name if name == INDEX else _checked(name, parcel))
        if entry is None:
            return None
        # The other methods inflate without a bound, whatever size is asked for.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile(name)
        _check_size(entry.file_size, 1, parcel)
        return archive.open(entry).read(entry.file_size)

    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        first = (read(INDEX) or b"")[:1000].decode().strip()
        files = _gathered(first, read, parcel) if first else {}
    except RefusedError:
        raise
    except _ZIP_FAULTS as error:
        message = msg("{file} is damaged or cut short. Ask for it again.", file=parcel)
        raise RefusedError(message) from error
    if first not in files:
        message = msg("{file} holds no track. Make one with “Send this track”.", file=parcel)
        raise RefusedError(message)
    return files | {INDEX: first.encode()}


def _gathered(first: str, read: Reader, source: Path) -> dict[str, bytes]:
    """A map and each file that it refers to, directly or not, by their names with slashes."""
    files: dict[str, bytes] = {}
    waiting, seen, size = [(first, True)], {(first, True)}, 0
    while waiting:
        name, is_document = waiting.pop()
        if (content := read(name)) is None:
            continue
        files[name] = content
        _check_size(size := size + len(content), len(files), source)
        found = set(_references(name, content, source)) - seen if is_document else set()
        waiting += sorted(found)
        seen |= found
    return files


def _references(name: str, content: bytes, source: Path) -> Iterator[tuple[str, bool]]:
    """Yields the files that a file refers to.

    Each comes with whether it is one of Tiled's own files, which may refer to more.
    """
    if len(content) > limits.DOCUMENT_BYTES:
        return
    try:
        root = parse_document(content, printable(posixpath.basename(name)))
    except limits.LimitError:
        raise
    except RefusedError:
        # Opening the map names it, or does without it.
        return
    # A hidden picture, such as a map that was traced, is not part of the track.
    hidden = {
        picture
        for layer in root.iter()
        if layer.tag in ("imagelayer", "group") and not flag(layer, "visible", default=True)
        for picture in layer.iter("image")
    }
    for element in (element for element in root.iter() if element not in hidden):
        for key in ("source", "template"):
            if link := element.get(key, "").replace("\\", "/"):
                if link.startswith("/") or ":" in link:
                    raise _unfit(link, source)
                path = posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
                yield path, element.tag != "image"


def _checked(name: str, source: Path) -> str:
    if _UNSAFE.search(name) or posixpath.splitext(name)[1].lower() not in _KINDS:
        raise _unfit(name, source)
    return name


def _unfit(name: str, source: Path) -> RefusedError:
    message = msg(
        "{file} refers to “{name}”, which cannot go with a track: it lies outside the track's "
        "folders, has a name that some systems forbid, or is no picture or file of Tiled's.",
        file=source,
        name=printable(name[:200]),
    )
    return RefusedError(message)


def _check_size(size: int, files: int, source: Path) -> None:
    if size > _MOST_BYTES or files > limits.FILES:
        message = msg(
            "The track in {file} is past the limit of {megabytes} MB or {files} files.",
            file=source,
            megabytes=_MOST_BYTES // limits.MEGABYTE,
            files=limits.FILES,
        )
        raise RefusedError(message)


def _holds(folder: Path, files: dict[str, bytes]) -> bool:
    try:
        return all(read_bytes(folder / name, len(data)) == data for name, data in files.items())
    except RefusedError:
        return False
