"""Splits copied text into posts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate

from board.base.message import RefusedError, msg
from board.reading.record import PlayerPost
from board.reading.thread.authors import Authors
from board.reading.thread.furniture import with_own_words, without_numbers, without_quotation
from board.reading.thread.headers import doubtful_author, find_headers
from board.reading.thread.stamps import read_stamp

MAX_THREAD = 500_000
MAX_POSTS = 300
MAX_LINES = 20_000

_INVISIBLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_BLOCK_TAG = re.compile(r"\[(/?)(quote|private|spoiler)\b[^\]\n]{0,200}\]", re.I)
_NOBODY = PlayerPost(author="", driver=None, text="")


def one_post(text: str, driver: str | None) -> PlayerPost:
    """The whole text as one driver's post."""
    return with_own_words(_NOBODY.but(author=driver or "", driver=driver), _lines(text))


def split_thread(text: str, authors: Authors, now: datetime) -> list[PlayerPost]:
    """Every post of a thread, the GM's too. Text above the first header has no author."""
    lines = _lines(text)
    open_lines = _outside_blocks(lines)
    headers = find_headers(open_lines, authors)
    if len(headers) > MAX_POSTS:
        raise RefusedError(
            msg("There are over {limit} posts. Copy only this turn.", limit=MAX_POSTS)
        )
    starts = [*(header.first for header in headers), len(lines)]
    bodies: list[Sequence[str]] = [
        [header.rest, *lines[header.last + 1 : end]]
        for header, end in zip(headers, starts[1:], strict=True)
    ]
    if headers and headers[0].style == "forum":
        bodies = without_numbers(bodies)
    posts = [with_own_words(_NOBODY, lines[: starts[0]])]
    for header, body, end in zip(headers, bodies, starts[1:], strict=True):
        post = _NOBODY.but(
            author=header.author,
            account=header.account,
            driver=authors.driver(header.author, header.account),
            maybe_author=doubtful_author(header, open_lines[header.last + 1 : end], authors),
            stamp=header.stamp,
            time=read_stamp(header.stamp, now, bare_is_today=header.style == "discord").minute,
        )
        posts.append(with_own_words(post, without_quotation(body, posts) if header.reply else body))
    # A driver's post with no words may be a picture, and the GM should know of it.
    return _numbered_apart([p for p in posts if p.text or p.closed_spoiler or p.driver])


def _lines(text: str) -> list[str]:
    if len(text) > MAX_THREAD:
        raise RefusedError(
            msg("The text is over {limit} characters. Copy only this turn.", limit=MAX_THREAD)
        )
    text = re.sub(r"\r\n?|[\u2028\u2029]", "\n", unicodedata.normalize("NFC", text))
    if text.count("\n") > MAX_LINES:
        raise RefusedError(
            msg("The text is over {limit} lines. Copy only this turn.", limit=MAX_LINES)
        )
    return [" ".join(line.split()) for line in _INVISIBLE.sub("", text).strip().split("\n")]


def _outside_blocks(lines: Sequence[str]) -> list[str]:
    """The lines with those inside a quotation or a private block blanked: none is a header."""
    opened: dict[str, list[int]] = {}
    depth = [0] * (len(lines) + 1)
    for place, line in enumerate(lines):
        for closes, name in _BLOCK_TAG.findall(line):
            starts = opened.setdefault(name.lower(), [])
            if not closes:
                starts.append(place)
            elif starts:
                depth[starts.pop() + 1] += 1
                depth[place + 1] -= 1
    return ["…" if inside else line for line, inside in zip(lines, accumulate(depth), strict=False)]


def _numbered_apart(posts: Sequence[PlayerPost]) -> list[PlayerPost]:
    """Adds "(2)" to the stamp of a post that repeats another in every way, so that both stay."""
    seen: Counter[str] = Counter()
    found = []
    for post in posts:
        seen[key := post.key] += 1
        found.append(post.but(stamp=f"{post.stamp} ({seen[key]})") if seen[key] > 1 else post)
    return found
