"""Turns the bytes of a user's file into text, for every reader."""

import json
from collections.abc import Sequence

from board.base.message import RefusedError, msg


def text_of(content: bytes, file: object, declared: Sequence[str] = ()) -> str:
    """Reads UTF-8, UTF-16 or UTF-32, or else the encoding that an XML file has declared.

    Anything else is refused: no guess tells a Russian code page from a Western one.
    """
    own = [name for name in declared if not name.lower().startswith("utf")]
    encoding: str = json.detect_encoding(content)
    encoding = own[0] if own and encoding == "utf-8" else encoding
    try:
        return content.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and b"\0" in content:
            cause = msg("this is not a text file; save it as UTF-8")
            raise RefusedError(msg("{file}: {cause}", file=file, cause=cause)) from error
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
    except (LookupError, UnicodeError):
        line = 1
    raise RefusedError(
        msg(
            "{file}: line {line} is not Unicode text. Open the file in a text editor, check that "
            "line, and save it as UTF-8 (in Notepad: Save as, Encoding, UTF-8).",
            file=file,
            line=line,
        )
    )
