"""Short forms of drivers' long names, for tags, tables and lines of a log."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

LONGEST = 14
"""A name of up to this many characters is its own short form."""

_NICKNAME = re.compile(r"[«“„'‘(]([^«»“”„'‘’()]{2,})[»”“'’)](?!\w)")
_WORD = re.compile(r"\w[\w'’-]*")
_LEAST_WORD = 3


@lru_cache(maxsize=16)
def short_names(names: tuple[str, ...]) -> Mapping[str, str]:
    """Returns a short form for each name, which no other name in the field contains.

    "Anna “Storm” Reed" becomes "Storm", and "Captain Jack Sparrow" "Sparrow". A name with no such
    part is cut, or else stays whole.
    """
    short = {}
    for name in names:
        others = [other.casefold() for other in names if other != name]
        forms = _forms(name) if len(name) > LONGEST else ()
        own = (f for f in forms if not any(f.rstrip("…").casefold() in other for other in others))
        short[name] = next(own, name)
    return short


def with_short_names(text: str, names: Iterable[str]) -> str:
    """Returns the text with each of these names in its short form."""
    short = short_names(tuple(sorted(names)))
    if all(name == form for name, form in short.items()):
        return text
    longest_first = sorted(short, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, longest_first)), lambda name: short[name[0]], text)


def _forms(name: str) -> Iterator[str]:
    """Yields the forms to try, the best first: a nickname, a word from the end, the start."""
    words = [word for word in reversed(_WORD.findall(name)) if len(word) >= _LEAST_WORD]
    words.sort(key=lambda word: not word[0].isupper())
    yield from (form for form in (*_NICKNAME.findall(name), *words) if len(form) <= LONGEST)
    yield name[: LONGEST - 1].rstrip() + "…"
