"""Bytes to text, for every reader of a user's file."""

import json
import sys
from collections.abc import Callable, Sequence

from board.base.message import Message, msg


def _print(notice: Message) -> None:
    print(notice, file=sys.stderr)


_tell: Callable[[Message], object] = _print


def tell_notices_to(listener: Callable[[Message], object]) -> None:
    """Who is to hear that a file was not read as Unicode. Any thread may call it."""
    global _tell
    _tell = listener


def text_of(content: bytes, file: object = None, declared: Sequence[str] = ()) -> str:
    """UTF-8, UTF-16 or UTF-32, else what the file declares, else Windows-1251.

    With a `file` to name, the user is told when it was not read as Unicode.
    """
    import logging

    # Slow to import. A statistical guesser would not do: it misreads short UTF-8 files.
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True
    encodings = [json.detect_encoding(content), *declared, "windows-1251"]
    read = UnicodeDammit(content, user_encodings=encodings, exclude_encodings=["windows-1252"])
    encoding = read.original_encoding or "utf-8"
    text = (read.unicode_markup or "").lstrip("\ufeff")
    if not (file and text) or "\0" in text:
        return text
    if read.contains_replacement_characters:
        _tell(msg("{file}: some of its characters cannot be read. Save it as UTF-8.", file=file))
    elif not encoding.startswith("utf"):
        _tell(
            msg(
                "{file} is not valid Unicode, and was read as {encoding}. If a name looks wrong, "
                "save the file as UTF-8.",
                file=file,
                encoding=encoding.capitalize(),
            )
        )
    return text
