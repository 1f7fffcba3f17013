"""Writes a post's parts, each to a file of its own."""

from collections.abc import Sequence
from pathlib import Path

from board.files import write_whole
from board.publish.file_names import slug
from board.publish.post.markup import Part


def save_parts(parts: Sequence[Part], path: Path) -> list[Path]:
    """The first part goes to `path`, and the rest beside it: post-2.md, post-private-1-Ada.md."""
    readers = list(dict.fromkeys(part.reader for part in parts if part.reader))
    paths = []
    for part in parts:
        words = [path.stem]
        if part.reader:
            # The number keeps apart drivers whose names differ only in their punctuation.
            words += ["private", str(readers.index(part.reader) + 1), slug(part.reader, "driver")]
        if part.number > 1:
            words.append(str(part.number))
        paths.append(path.parent / ("-".join(words) + path.suffix))
        write_whole(paths[-1], part.text.encode("utf-8"))
    return paths
