"""Reads a TOML file as people really save it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from board.base.decoding import text_of
from board.base.files import cause_of
from board.base.message import Message, RefusedError, msg, printable

MAX_BYTES = 1024 * 1024
_MAX_DOTS = 32

Table = dict[str, Any]

# Strings and comments, which stay as they are, or else a bare word.
_TOKEN = re.compile(
    r'''(?P<kept>"""(?:\\.|[^\\])*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)'''
    r"""|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|\#[^\n]*)|(?P<word>[\w\u0300-\u036f-]+)|[^\S\n]""",
    re.DOTALL,
)
_BACKSLASHES = msg("write / in place of \\, or put the text in single quotes")
_SYNTAX_CAUSES = (
    ("Cannot overwrite|Cannot declare|Duplicate|Cannot redefine", msg("this key is given twice")),
    ("Unescaped|Invalid hex", _BACKSLASHES),
    ("Invalid value", msg("the value cannot be read; text needs straight quotes round it")),
    ("Illegal character|Unterminated", msg("a quote is not closed")),
    ("Unclosed", msg("a bracket is not closed, or a comma is missing")),
    ("Expected '[=\\]]", msg("expected “key = value” or “[table]”; quote a key with spaces")),
)


def refusal(file: object, cause: Message) -> RefusedError:
    return RefusedError(msg("{file}: {cause}", file=file, cause=cause))


def why_unread(error: OSError | ValueError) -> Message:
    if isinstance(error, FileNotFoundError | NotADirectoryError | ValueError):
        return msg("there is no such file")
    if isinstance(error, IsADirectoryError):
        return msg("this is a folder, not a file")
    if isinstance(error, PermissionError):
        return msg("there is no permission to read it")
    return msg("the file cannot be read: {cause}", cause=cause_of(error))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise refusal(path, why_unread(error)) from error
    if len(content) > limit:
        raise refusal(path, msg("the file is larger than {limit} MB", limit=limit // MAX_BYTES))
    return content


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """Reads a Unicode text file with any line ends, and refuses any other file."""
    content = read_bytes(path, limit)
    if content.startswith(b"SQLite format 3\0"):
        raise refusal(
            path, msg("this is a race or another database, but a text file is needed here")
        )
    text = text_of(content, path)
    if "\0" in text:
        raise refusal(path, msg("this is not a text file; save it as UTF-8"))
    return re.sub(r"\r+\n?", "\n", text).rstrip("\x1a")


def read_toml(path: Path) -> Table:
    text = read_text(path)
    if not text.strip():
        raise refusal(path, msg("the file is empty"))
    # The parser's time grows with the square of a dotted key's length.
    too_deep = refusal(path, msg("tables or lists are nested too deeply"))
    if re.search(rf"(?:\.[^.\n=]{{1,200}}){{{_MAX_DOTS}}}", _TOKEN.sub(_without_text, text)):
        raise too_deep
    try:
        return tomllib.loads(_TOKEN.sub(_as_toml, text))
    except RecursionError as error:
        raise too_deep from error
    except ValueError as error:
        raise refusal(path, _syntax_fault(str(error), text)) from error


@contextmanager
def as_path(value: object) -> Iterator[None]:
    r"""Names the true cause when a path is not found because TOML has read its \n or \t."""
    try:
        yield
    except RefusedError as error:
        if isinstance(value, str) and re.search(r"[\b\t\n\f\r]", value.rstrip()):
            raise RefusedError(_BACKSLASHES) from error
        raise


def _without_text(token: re.Match[str]) -> str:
    return "x" if token["kept"] or token["word"] else ""


def _as_toml(token: re.Match[str]) -> str:
    """Allows what TOML does not: [turns.Ада] without quotes, `True`, and no-break spaces."""
    word = token["word"]
    if not word:
        return token["kept"] or " "
    if word.lower() in ("true", "false"):
        return word.lower()
    return word if word.isascii() else f'"{word}"'


def _syntax_fault(error: str, text: str) -> Message:
    lines = text.rstrip().split("\n")
    place = re.search(r"at line (\d+)", error)
    line = min(int(place[1]), len(lines)) if place else len(lines)
    causes = (cause for pattern, cause in _SYNTAX_CAUSES if re.match(pattern, error))
    return msg(
        "line {line}, “{text}”: {cause}",
        line=line,
        text=shortened(lines[line - 1].strip()),
        cause=next(causes, msg("this is not TOML")),
    )


def shortened(text: str) -> str:
    """Enough of a user's text to know it by, on one line."""
    return printable(text[:60]) + "…" * (len(text) > 60)
