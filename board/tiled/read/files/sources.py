"""The files that a map refers to: each is read once, and all of them together are bounded."""

import base64
import binascii
import os
import unicodedata
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element

from board.base.message import Message, RefusedError, msg
from board.tiled.read import limits
from board.tiled.read.files.documents import parse_document, read_bytes
from board.tiled.read.files.images import Picture, doubts_about, measure
from board.track.problems import Problem, error, warning


class Sources:
    """A file that cannot be used becomes a problem, and the reading goes on without it."""

    def __init__(self) -> None:
        self.files: list[Path] = []
        self._faults: dict[Path | str, Message] = {}
        self._spare: set[Path | str] = set()
        self._needed: set[Path | str] = set()
        self._warnings: list[Problem] = []
        self.pictures: list[Picture] = []
        self._documents: dict[tuple[Path, str], Element | None] = {}
        self._picture_at: dict[Path, int | None] = {}
        self._document_bytes = self._elements = self._image_bytes = self._pixels = 0

    @property
    def problems(self) -> list[Problem]:
        unused = self._spare - self._needed
        faults = [
            warning(msg("{cause} Nothing on the map shows it.", cause=cause))
            if file in unused
            else error(cause)
            for file, cause in self._faults.items()
        ]
        return faults + self._warnings

    def spare(self, holder: Element | None, folder: Path) -> Path | None:
        """The file of a <tileset> or <image>. Its fault is a warning, unless it is `need`ed."""
        if holder is None or not (source := holder.get("source")):
            return None
        self._spare.add(path := locate(source, folder))
        return path

    def need(self, file: Path | None) -> None:
        if file:
            self._needed.add(file)

    def document(self, path: Path, tag: str) -> Element | None:
        """The root of a map, tileset or template."""
        if (path, tag) not in self._documents:
            self._note(path)
            self._documents[path, tag] = None
            try:
                self._documents[path, tag] = self._read(path, tag)
            except limits.LimitError:
                raise
            except RefusedError as refusal:
                self._faults[path] = refusal.message
        return self._documents[path, tag]

    def picture(self, image: Element | None, folder: Path) -> int | None:
        """The index in `pictures` of what an <image> shows."""
        if image is None:
            return None
        if not (source := image.get("source")):
            with suppress(binascii.Error, UnicodeError):
                if embedded := base64.b64decode(image.findtext("data", "").encode("ascii")):
                    return self._add(embedded, "<image>")
            return None
        path = locate(source, folder)
        if path not in self._picture_at:
            self._note(path)
            self._picture_at[path] = self._add(path, path.name)
        return self._picture_at[path]

    def _read(self, path: Path, tag: str) -> Element:
        content = read_bytes(path, limits.DOCUMENT_BYTES)
        root = parse_document(content, path.name)
        self._document_bytes += len(content)
        self._elements += sum(1 for _ in root.iter())
        if root.tag != tag:
            kinds = {
                "map": msg("a map"),
                "tileset": msg("a tileset"),
                "template": msg("a template"),
            }
            raise RefusedError(
                msg(
                    "{file} is not {kind} of Tiled's. Choose the right file.",
                    file=path.name,
                    kind=kinds[tag],
                )
            )
        return root

    def _add(self, source: Path | bytes, name: str) -> int | None:
        try:
            content = (
                source if isinstance(source, bytes) else read_bytes(source, limits.IMAGE_BYTES)
            )
            picture = measure(content, name)
            self._image_bytes += len(content)
            self._pixels += picture.width * picture.height
            limits.check_images(self._image_bytes, self._pixels)
            self._warnings += map(warning, doubts_about(content, name))
        except limits.LimitError:
            raise
        except RefusedError as refusal:
            self._faults[source if isinstance(source, Path) else name] = refusal.message
            return None
        self.pictures.append(picture)
        return len(self.pictures) - 1

    def _note(self, path: Path) -> None:
        if (
            len(self.files) >= limits.FILES
            or self._document_bytes > 2 * limits.DOCUMENT_BYTES
            or self._elements > 2 * limits.ELEMENTS
        ):
            raise RefusedError(
                msg(
                    "The map is past the limit of {files} files, or of {megabytes} MB of tilesets "
                    "and templates. Remove those that it does not use.",
                    files=limits.FILES,
                    megabytes=2 * limits.DOCUMENT_BYTES // limits.MEGABYTE,
                )
            )
        self.files.append(path)


def locate(source: str, folder: Path) -> Path:
    """Finds a file as it would be found on the system where the map was saved."""
    path = Path(os.path.normpath(folder / source.replace("\\", "/")))
    with suppress(OSError, ValueError):
        if path.exists():
            return path
        found = Path(path.anchor)
        for part in path.parts[bool(path.anchor) :]:
            if (found / part).exists():
                found /= part
            elif alike := [p for p in found.iterdir() if _folded(p.name) == _folded(part)]:
                found = min(alike)
            else:
                return path
        return found
    return path


def _folded(name: str) -> str:
    # Windows and macOS ignore case, and macOS may store «й» as two characters.
    return unicodedata.normalize("NFC", name).casefold()
