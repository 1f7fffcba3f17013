"""Finds the lines that head each post. A thread has headers of one style."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from board.reading.grammar.morphology import is_russian
from board.reading.thread.authors import LONGEST_NAME, Authors, is_master
from board.reading.thread.furniture import RATING, ends_post, is_forum_label
from board.reading.thread.stamps import DAY, WHEN

Style = Literal["forum", "discord", "telegram", "log"]

_DATE_LINE = re.compile(rf"(?={DAY})({WHEN})(?P<rating>\s*{RATING})?", re.I)
_DISCORD = re.compile(rf"(?:(?P<name>.{{1,{LONGEST_NAME}}}?) +)?[—–-] +(?P<when>{WHEN})", re.I)
# What Discord puts between a name and its time: a server tag, a role's icon, a badge.
_BADGES = re.compile(
    r"(?:\s*(?:\[[^\[\]]{1,12}\]|,|(?:Role icon|Значок роли)\b.*|\b(?:OP|APP|BOT|БОТ)$))+$"
)
_TELEGRAM = re.compile(rf"(?P<name>.{{1,{LONGEST_NAME}}}?), \[(?P<when>{WHEN})\]", re.I)
_LOG_LINE = re.compile(
    rf"(?:\[?(?P<when>{WHEN})\]?(?: -)? +)?[<*]*(?P<name>[^:<>*\[\]]{{1,{LONGEST_NAME}}}?)"
    r"(?: (?:in reply to|в ответ(?: на)?) (?P<to>[^:]+))?(?:\**:(?!//)\**|>)(?P<rest>.*)",
    re.I,
)
_BULLET = re.compile(r"[•·—–-] ")
_MOST_HEADER_LINES = 4
_MOST_LABEL_WORDS = 3


class Header(NamedTuple):
    style: Style
    first: int
    last: int
    """Its first and last lines."""
    author: str
    account: str = ""
    stamp: str = ""
    rest: str = ""
    """The post's first words, where they share the header's line."""
    reply: bool = False


def find_headers(lines: Sequence[str], authors: Authors) -> list[Header]:
    """Headers with a time win over those without, and then the style that names most drivers."""

    def known(headers: Sequence[Header]) -> tuple[int, int]:
        return sum(authors.knows(header.author) for header in headers), len(headers)

    styles = _forum(lines, authors), _discord(lines), _telegram(lines), _timed_log(lines)
    timed = max(map(list, styles), key=known)
    if known(timed)[0]:
        return timed
    untimed = _names_alone(lines, authors) or _untimed_log(lines, authors)
    opens = untimed and untimed[0].first == 0 and known(untimed)[0]
    return untimed if opens else timed or untimed


def _forum(lines: Sequence[str], authors: Authors) -> Iterator[Header]:
    """Finds a forum's headers.

    The time has a line of its own, under the character and the user on one line or two.
    """
    dates = {n: found for n, line in enumerate(lines) if (found := _DATE_LINE.fullmatch(line))}
    above = {n: _lines_above(lines, n) for n in dates}
    depth = _usual_depth([[lines[n] for n in places] for places in above.values()], authors)
    rated = {n for n, found in dates.items() if found["rating"] or _rating_follows(lines, n)}
    for place, places in above.items():
        if not (names := [lines[n] for n in places]):
            continue
        # The GM's header may lack the user's line.
        at = 0 if is_master(names[0]) and not any(map(is_master, names[1:2])) else depth
        at = min(at, len(names) - 1)
        author, account = (names[at], names[at - 1]) if at else _split_user(names[0], authors)
        # Where headers have a rating, a date with none is part of a story.
        if place in rated or 2 * len(rated) < len(dates) or authors.knows(author):
            author, account = author[:LONGEST_NAME], account[:LONGEST_NAME]
            yield Header("forum", places[at], place, author, account, dates[place][1])


def _rating_follows(lines: Sequence[str], place: int) -> bool:
    return bool(re.fullmatch(RATING, next(filter(None, lines[place + 1 : place + 3]), "")))


def _lines_above(lines: Sequence[str], date: int) -> list[int]:
    """The lines that may belong to the header of a date, the nearest first."""
    found: list[int] = []
    for place in range(date - 1, -1, -1):
        line = lines[place]
        if len(found) == _MOST_HEADER_LINES or ends_post(line) or _DATE_LINE.fullmatch(line):
            break
        found += [place] if line else []
    return found


def _usual_depth(headers: Sequence[Sequence[str]], authors: Authors) -> int:
    """How many lines stand between the character and the date, by the headers of known authors."""
    votes = Counter(
        depth
        for names in headers
        for depth, name in enumerate(names)
        if authors.knows(name if depth else _split_user(name, authors)[0])
    )
    if not votes:
        return int(all(len(names) != 1 for names in headers))
    # A user may be named like a driver, so the upper of two names is the character.
    return max(votes, key=lambda depth: (votes[depth], depth == 1, -depth))


def _split_user(line: str, authors: Authors) -> tuple[str, str]:
    """The character and the user of «Дикий Кот player1»."""
    words = line.split()
    if len(words) == 1 or authors.knows(line):
        return line, ""
    for count in range(min(len(words) - 2, _MOST_HEADER_LINES), 0, -1):
        name, user = " ".join(words[:count]), " ".join(words[count:])
        # Only another alphabet tells a user of several words from the rest of a longer name.
        parted = is_master(name) or is_russian(name.lower()) != is_russian(words[count].lower())
        if parted and authors.knows(name) and not authors.knows(" ".join(words[:-1])):
            return name, user
    return " ".join(words[:-1]), words[-1]


def _discord(lines: Sequence[str]) -> Iterator[Header]:
    """Finds Discord's headers, such as «Ada [RACE], — 21:58».

    A browser may break one before the tag and before the dash.
    """
    for place, line in enumerate(lines):
        if not (found := _DISCORD.fullmatch(line)):
            continue
        first, name = place, _BADGES.sub("", found["name"] or "")
        while not name and first > max(0, place - _MOST_HEADER_LINES):
            first -= 1
            name = _BADGES.sub("", lines[first][:LONGEST_NAME])
        if name:
            yield Header("discord", first, place, name, stamp=found["when"])


def _telegram(lines: Sequence[str]) -> Iterator[Header]:
    """Finds Telegram's headers, such as «Оса, [02.11.2026 23:40]»."""
    for place, line in enumerate(lines):
        if found := _TELEGRAM.fullmatch(line):
            yield Header("telegram", place, place, found["name"], stamp=found["when"])


def _log_lines(lines: Sequence[str]) -> Iterator[Header]:
    for place, line in enumerate(lines):
        if found := _LOG_LINE.fullmatch(line):
            name, when, rest = found["name"].strip(), found["when"] or "", found["rest"].strip()
            yield Header("log", place, place, name, "", when, rest, bool(found["to"]))


def _timed_log(lines: Sequence[str]) -> Iterator[Header]:
    """Finds the headers of a log with times, such as «[02.11.2026 10:00] Оса: text»."""
    return (header for header in _log_lines(lines) if header.stamp)


def _untimed_log(lines: Sequence[str], authors: Authors) -> list[Header]:
    """Finds the headers of a log with no times, such as «Оса: text».

    A line such as «Стрельба: Оса», or an item of a list, is part of a post.
    """
    listed = _BULLET.match(lines[0])
    found = [
        header
        for header in _log_lines(lines)
        if (listed or not _BULLET.match(header.author)) and not is_forum_label(lines[header.first])
        if authors.knows(header.author) or authors.may_be_name(header.author)
    ]
    known = [header for header in found if authors.knows(header.author)]
    opens = bool(found) and found[0].first == 0 and (bool(known) or len(found) > 1)
    drivers = sum(bool(authors.driver(header.author)) for header in known)
    return found if opens or drivers > 1 else []


def doubtful_author(header: Header, lines: Sequence[str], authors: Authors) -> str:
    """Finds a label such as «Таран:» in the later lines of a post of a log with no times."""
    if header.style != "log" or header.stamp or not header.rest:
        return ""
    labels = (line.author for line in _log_lines(lines) if not _BULLET.match(line.author))
    short = (label for label in labels if len(label.split()) <= _MOST_LABEL_WORDS)
    return next((label for label in short if not authors.heads_a_part(label)), "")


def _names_alone(lines: Sequence[str], authors: Authors) -> list[Header]:
    """Names on lines of their own, the first at the top. A stranger's has a blank line above."""

    def is_stranger(place: int) -> bool:
        line, below = lines[place], lines[place + 1 : place + 2]
        bare = re.fullmatch(r"\w[\w ]*", line) and not lines[place - 1] and any(below)
        return bool(bare) and authors.may_be_name(line)

    if not authors.knows(lines[0]) or lines[0].endswith(":"):
        return []
    places = (n for n, line in enumerate(lines) if authors.knows(line) or is_stranger(n))
    return [Header("log", n, n, lines[n]) for n in places]
