"""Takes out of a post what the forum or the chat has put round the player's words."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from board.reading.record import PlayerPost

RATING = r"\+?\s*=\s*[-−–]?"
_BUTTONS = re.compile(
    rf"{RATING}|(?:(?:редактировать|удалить|цитировать|ответить|edit|delete|quote|reply)\s*)+", re.I
)
_NUMBER = re.compile(r"[#№]?(\d{1,5})")
_FOOTER = re.compile(r"(?:страниц[ыа]|pages?) ?:[\d .…<>«»←→]*", re.I)
_EDITED = re.compile(r"(?:отредактировано|edited)\b.{0,40}\d.{0,20}", re.I)
_EDITED_MARK = re.compile(r" ?\((?:изменено|edited)\)$", re.I | re.M)
_DICE = re.compile(r"^результаты бросков ?:?(?:\s*(?:\d+\) *)?\d*[dд]\d+.*)*", re.I | re.M)
_RECIPIENTS = re.compile(r"(?:получател[иь]|recipients?) ?:.{0,300}$", re.I | re.M)
_TO_MASTER = re.compile(r"сообщение мастеру ?:", re.I)
_SPOILER_LINK = re.compile(r"(?:(показать)|скрыть) содержимое\b\s*(\[spoiler\])?", re.I)
# Discord shows a time beside each further message of one author.
_FURTHER_TIME = re.compile(r"^\[\d{1,2}:\d\d(?: ?[ap]m)?\] ?", re.I | re.M)
_REPLY = re.compile(r"\A\[(?:in reply to|в ответ) .{1,90}\]\n", re.I)
_MOST_QUOTED_LINES = 50


def ends_post(line: str) -> bool:
    return any(pattern.fullmatch(line) for pattern in (_NUMBER, _BUTTONS, _EDITED))


def is_forum_label(line: str) -> bool:
    """Whether a line that looks like «Name: text» is the forum's own."""
    return any(pattern.match(line) for pattern in (_RECIPIENTS, _TO_MASTER, _DICE, _FOOTER))


def without_numbers(bodies: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """Cuts each post of a forum at its number, and the last one at the page's footer.

    A number alone on a line may be a speed, so it must follow on from a neighbour's.
    """
    *others, last = bodies
    last = last[: next((n for n, line in enumerate(last) if _FOOTER.fullmatch(line)), len(last))]
    numbers = [_last_number(body) for body in others]
    if numbers and numbers[-1] is not None:
        ends = [n + 1 for n, line in enumerate(last) if _number(line) == numbers[-1] + 1]
        last = last[: max(ends, default=len(last))]
    numbers.append(_last_number(last))
    cut: list[Sequence[str]] = []
    for place, body in enumerate([*others, last]):
        own, lines = numbers[place], "\n".join(body).strip().split("\n")
        near = {*numbers[max(0, place - 2) : place], *numbers[place + 1 : place + 3]}
        counts = own is not None and not near.isdisjoint(own + step for step in (-2, -1, 1, 2))
        alone = not others and _BUTTONS.fullmatch(lines[0])
        marked = lines[1:] and (alone or ends_post(lines[-2]) or not lines[-1].isdigit())
        cut.append(lines[:-1] if own is not None and (counts or marked) else lines)
    return cut


def _number(line: str) -> int | None:
    return int(found[1]) if (found := _NUMBER.fullmatch(line)) else None


def _last_number(body: Sequence[str]) -> int | None:
    return _number(next(filter(None, reversed(body)), ""))


def without_quotation(body: Sequence[str], above: Sequence[PlayerPost]) -> list[str]:
    """A Telegram reply without the message that it answers, whose later lines have no ">"."""
    lines = list(dropwhile(lambda line: not line, body))
    own = list(dropwhile(lambda line: line.startswith(">"), lines))
    quoted = [line.lstrip("> ") for line in lines[: len(lines) - len(own)]]
    while 0 < len(quoted) < _MOST_QUOTED_LINES and own[1:]:
        longer = "\n".join([*quoted, own[0]])
        if not any(longer in post.text for post in above):
            break
        quoted.append(own.pop(0))
    return own


def with_own_words(post: PlayerPost, body: Sequence[str]) -> PlayerPost:
    """The post with this text, less the furniture, and with what the furniture says of it."""
    own = [line for line in body if not (_BUTTONS.fullmatch(line) or _EDITED.fullmatch(line))]
    text = whole = "\n".join(own).strip()
    for pattern in (_REPLY, _DICE, _RECIPIENTS, _EDITED_MARK, _FURTHER_TIME):
        text = pattern.sub("", text)
    closed = any(link[1] and not link[2] for link in _SPOILER_LINK.finditer(text))
    # In plain text an open spoiler has no end, so it holds to the end of the post.
    text = _SPOILER_LINK.sub(lambda link: link[2] or ("" if link[1] else "[spoiler]"), text)
    return post.but(
        text=re.sub(r"\n{3,}", "\n\n", text).strip(),
        guarded=bool(_RECIPIENTS.search(whole) or _TO_MASTER.search(whole)),
        edited=any(map(_EDITED.fullmatch, body)) or bool(_EDITED_MARK.search(whole)),
        closed_spoiler=closed,
    )
