"""File names made from users' text."""

import re

from board.report.wording import race_title
from board.rules.public.view import PublicView

# Two of these and a suffix fit in a name's 255 bytes, at three bytes a letter.
_LONGEST = 30


def slug(text: str, fallback: str) -> str:
    """Keeps letters and digits of any script, joined by hyphens, so it names no other folder."""
    return "-".join(re.findall(r"[^\W_]+", text))[:_LONGEST].rstrip("-") or fallback


def file_name(view: PublicView, what: str, suffix: str) -> str:
    """Makes a name such as "Eight-turn-007.png". Its ending keeps it from being CON or NUL."""
    return f"{slug(race_title(view), 'race')}-{what}{suffix}"


def turn_file_name(view: PublicView, suffix: str, what: str = "") -> str:
    return file_name(view, "-".join(filter(None, (f"turn-{view.turn:03}", what))), suffix)
