"""Writes a post's parts, each to a file of its own."""

from collections.abc import Sequence
from itertools import count, takewhile
from pathlib import Path

from board.base.files import write_whole, writing_to
from board.report.file_names import slug
from board.report.post.markup import PostPart


def save_parts(parts: Sequence[PostPart], path: Path) -> list[Path]:
    """Saves the first part to `path`, and the rest beside it, as post-private-1-Ada.md."""
    readers = list(dict.fromkeys(part.reader for part in parts if part.reader))
    paths = []
    for part in parts:
        words = [path.stem]
        if part.reader:
            # The number keeps apart drivers whose names differ only in their punctuation.
            words += ["private", str(readers.index(part.reader) + 1), slug(part.reader, "driver")]
        first = path.parent / ("-".join(words) + path.suffix)
        paths.append(_numbered(first, part.number))
        write_whole(paths[-1], part.text.encode("utf-8"))
        _remove_parts_after(first, part.number)
    return paths


def _numbered(first: Path, number: int) -> Path:
    # Without "part", the second part of turn.md would replace a GM's turn-2.md.
    return first if number == 1 else first.with_name(f"{first.stem}-part-{number}{first.suffix}")


def _remove_parts_after(first: Path, number: int) -> None:
    """Deletes what is left of a longer post of that name, which could be sent as a part."""
    with writing_to(first):
        for stale in takewhile(Path.is_file, (_numbered(first, n) for n in count(number + 1))):
            stale.unlink()
