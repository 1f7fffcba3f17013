"""Splits a copied thread or a chat log into posts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.base.message import RefusedError, msg
from board.reading.grammar.morphology import fold, parses, tokens
from board.reading.grammar.names import Names
from board.reading.grammar.vocabulary import Vocabulary
from board.reading.record import PlayerPost

MAX_THREAD = 500_000
MAX_POSTS = 300

_MASTERS = ("dungeonmaster", "dungeon master", "мастер", "гм", "дм", "gm", "dm", "ведущий")
_DAY = (
    r"(?:\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|\d{1,2} \w{3,9}\.?(?: \d{4})?"
    r"|сегодня|вчера|today|yesterday)"
)
_WHEN = rf"(?:{_DAY},? +(?:в +|at +)?)?\d{{1,2}}:\d\d(?::\d\d)?(?: ?[ap]m)?"
_DATE_LINE = re.compile(rf"(?={_DAY})({_WHEN})(?:\s+\+\s*=\s*[-−–])?", re.I)
# Discord's and Telegram's headers, and then a line of a chat.
_NAME_AND_TIME = re.compile(rf"(?P<name>.{{1,40}}?)(?: [—–-] |, \[)(?P<when>{_WHEN})\]?", re.I)
_CHAT_LINE = re.compile(
    rf"(?:\[?(?P<when>{_WHEN})\]?(?: -)? +)?[<*]*(?P<name>[^:<>*\[\]]{{1,40}}?)"
    r"(?:\**:\**|>)(?P<rest>.*)",
    re.I,
)
_FURNITURE = re.compile(
    r"\+\s*=\s*[-−–]|(?:(?:редактировать|удалить|цитировать|ответить|edit|delete|quote|reply)\s*)+",
    re.I,
)
_EDITED = re.compile(r"(?:отредактировано|edited)\b.{0,40}\d.{0,20}|\((?:изменено|edited)\)", re.I)
_RECIPIENTS = re.compile(r"(?:получател[иь]|recipients?) ?:.{0,300}$", re.I | re.M)
_TO_MASTER = re.compile(r"сообщение мастеру ?:", re.I)
_REPORT = re.compile(r"(?:\A|— )\W*(?:ход|turn) №?\d+\s*(?:[.:\n\[*]|\Z)", re.I)
_INVISIBLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)


class Thread(NamedTuple):
    posts: list[PlayerPost]
    """The GM's own are not among them."""
    before_report: int
    """How many of them stand before the GM's last report, and so belong to a past turn."""


class _Header(NamedTuple):
    first: int
    last: int
    author: str
    stamp: str = ""
    rest: str = ""


def tidy(text: str) -> str:
    if len(text) > MAX_THREAD:
        raise RefusedError(
            msg("The text is over {limit} characters. Copy only this turn.", limit=MAX_THREAD)
        )
    text = re.sub(r"\r\n?|[\u2028\u2029]", "\n", unicodedata.normalize("NFC", text))
    return re.sub(r"[^\S\n]", " ", _INVISIBLE.sub("", text)).strip()


def one_post(text: str, driver: str | None) -> PlayerPost:
    return _post(_Header(0, 0, driver or ""), driver, tidy(text).split("\n"), numbered=False)


def split_thread(text: str, names: Names, vocabulary: Vocabulary) -> Thread:
    """Text that names no author is one post, with no driver."""
    lines = [line.strip() for line in tidy(text).split("\n")]
    forum = list(_dated_headers(lines, names))
    headers = forum or _named_headers(lines, names) or _chat_headers(lines, names, vocabulary)
    if not headers:
        return Thread([one_post(text, None)] if any(lines) else [], 0)
    if len(headers) > MAX_POSTS:
        raise RefusedError(
            msg("There are over {limit} posts. Copy only this turn.", limit=MAX_POSTS)
        )
    ends = [*(header.first for header in headers[1:]), len(lines)]
    bodies = [[h.rest, *lines[h.last + 1 : end]] for h, end in zip(headers, ends, strict=True)]
    counted = sum(_is_number(next(filter(None, reversed(body)), "")) for body in bodies)
    numbered = bool(forum) and 2 * counted >= len(bodies)
    posts: list[PlayerPost] = []
    before_report, seen = 0, Counter[tuple[str, str]]()
    for header, body in zip(headers, bodies, strict=True):
        # Two posts of one minute are two posts.
        seen[header.author, header.stamp] += 1
        if header.stamp and (nth := seen[header.author, header.stamp]) > 1:
            header = header._replace(stamp=f"{header.stamp} ({nth})")
        post = _post(header, names.author(header.author), body, numbered)
        if post.driver or fold(header.author) not in _MASTERS:
            posts += [post] if post.text else []
        elif _REPORT.search(post.text.split("\n")[0]):
            before_report = len(posts)
    return Thread(posts, before_report)


def _is_author(line: str, names: Names) -> bool:
    return len(line) < 80 and bool(names.author(line) or fold(line) in _MASTERS)


def _is_number(line: str) -> bool:
    return bool(re.fullmatch(r"[#№]?\d{1,5}", line))


def _dated_headers(lines: Sequence[str], names: Names) -> Iterator[_Header]:
    """A forum has the character, the user's name and the time on lines of their own."""
    floor = 0
    for place, line in enumerate(lines):
        if found := _NAME_AND_TIME.fullmatch(line):
            yield _Header(place, place, found["name"], found["when"])
        elif found := _DATE_LINE.fullmatch(line):
            above = [n for n in range(place - 1, floor - 1, -1) if lines[n]][:4]
            ended = (k for k, n in enumerate(above) if _ends_post(lines[n]))
            above = above[: next(ended, len(above))]
            known = [n for n in above if _is_author(lines[n], names)]
            if not above:
                continue
            # A user may be named like a driver, so the upper of two names is the character.
            first = (
                known[1] if known[1:] and known[:2] == above[:2] else (known or above[:2][::-1])[0]
            )
            yield _Header(first, place, lines[first][:80], found[1])
        else:
            continue
        floor = place + 1


def _ends_post(line: str) -> bool:
    return _is_number(line) or bool(_FURNITURE.fullmatch(line) or _EDITED.fullmatch(line))


def _named_headers(lines: Sequence[str], names: Names) -> list[_Header]:
    """Names on lines of their own, the first at the top. Further down, one may be a signature."""
    found = [_Header(n, n, line) for n, line in enumerate(lines) if _is_author(line, names)]
    return found if found and found[0].first == 0 else []


def _chat_headers(lines: Sequence[str], names: Names, vocabulary: Vocabulary) -> list[_Header]:
    found: list[_Header] = []
    for place, line in enumerate(lines):
        if not (chat := _CHAT_LINE.fullmatch(line)):
            continue
        name = chat["name"].strip()
        # «Мастер: вопрос» and «Стрельба: Оса» are lines of a post, not authors.
        if _is_author(name, names) or chat["when"] or _is_stranger(name, vocabulary):
            found.append(_Header(place, place, name, chat["when"] or "", chat["rest"].strip()))
    drivers = [header for header in found if names.author(header.author)]
    return found if drivers and (found[0].first == 0 or len(drivers) > 1) else []


def _is_stranger(name: str, vocabulary: Vocabulary) -> bool:
    words = list(tokens(name))
    texts = [word.text for word in words]
    if not words or len(words) > 3 or _RECIPIENTS.match(f"{name}:"):
        return False
    if any(vocabulary.longest(texts, place)[0] for place in range(len(words))):
        return False
    person = {"Name", "Surn", "Patr", "anim", "LATN"}
    return all(word.capital for word in words) and bool(person & parses(texts[-1])[0].grammar)


def _post(header: _Header, driver: str | None, body: Sequence[str], numbered: bool) -> PlayerPost:
    lines = "\n".join(body).strip().split("\n")
    if len(lines) > 1 and _is_number(lines[-1]) and (numbered or _ends_post(lines[-2])):
        lines.pop()
    own = [line for line in lines if not (_FURNITURE.fullmatch(line) or _EDITED.fullmatch(line))]
    text = "\n".join(own)
    return PlayerPost(
        author=header.author,
        driver=driver,
        text=re.sub(r"\n{3,}", "\n\n", _RECIPIENTS.sub("", text)).strip(),
        stamp=header.stamp,
        guarded=bool(_RECIPIENTS.search(text) or _TO_MASTER.search(text)),
        edited=any(_EDITED.fullmatch(line) for line in lines),
    )
