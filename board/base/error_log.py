"""The log of unexpected errors, and what of it may be shown to a stranger."""

import platform
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from board.base.files import user_folder

_LOG_BYTES = 1_000_000
_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?=  Python )")
_START = re.compile(r"(Exception Group )?Traceback \(most recent call last\):")
_FRAME = re.compile(r'  File "(.+)", line (\d+), in ([\w<>]+)')
_ERROR = re.compile(r"([\w.<>]+)(:.*)?")
_GROUP_MARGIN = re.compile(r"^ +[|+] ")
_IN_PACKAGE = re.compile(r"(?:.*/site-packages/|(?:.*/)?(?=board/))(.+)")
# Python itself words these, and only from names in the code.
_IMPERSONAL = re.compile(
    r"AttributeError: '\w+' object has no attribute '\w+'"
    r"|NameError: name '\w+' is not defined"
    r"|ModuleNotFoundError: No module named '[\w.]+'"
    r"|IndexError: \w+ index out of range"
)


def write_log(details: str) -> Path | None:
    path = user_folder() / "errors.log"
    system = f"Python {platform.python_version()}, {platform.platform()}"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}  {system}\n{details}\n")
        return path
    return None


def read_log() -> str:
    text = ""
    for name in ("errors.old.log", "errors.log"):
        with suppress(OSError):
            text += (user_folder() / name).read_text(encoding="utf-8", errors="replace")
    return text[-_LOG_BYTES:]


def without_secrets(log: str) -> str:
    """Each error's time, type and place in the code.

    Its message may quote anything, such as an order, the dice secret or a path. So nothing is
    struck out: only what is known to be harmless is kept.
    """
    return "\n".join(_harmless_lines(log)).strip()


def _harmless_lines(log: str) -> Iterator[str]:
    in_traceback = False
    for whole in log.split("\n"):
        line = _GROUP_MARGIN.sub("", whole)
        if time := _TIME.match(line):
            yield f"\n{time[0]}"
        elif _START.fullmatch(line):
            in_traceback = True
            yield line
        elif in_traceback and (frame := _FRAME.fullmatch(line)):
            yield f'  File "{_code_file(frame[1])}", line {frame[2]}, in {frame[3]}'
        elif in_traceback and not line.startswith(" "):
            # The message of a worker process's error is that process's own traceback.
            in_traceback = bool(_START.search(line))
            if error := _IMPERSONAL.match(line):
                yield error[0]
            elif error := _ERROR.fullmatch(line):
                yield error[1]


def _code_file(path: str) -> str:
    """Without the folders that it is installed in, which hold the user's name."""
    path = path.replace("\\", "/")
    inside = _IN_PACKAGE.fullmatch(path)
    return inside[1] if inside else path.rpartition("/")[2]
