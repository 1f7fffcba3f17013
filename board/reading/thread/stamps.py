"""Reads the time stamps of forums and chats."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from board.reading.record import PlayerPost

_DAYS_AGO = {"сегодня": 0, "today": 0, "вчера": 1, "yesterday": 1}
_MONTHS = (
    *("янв jan", "фев feb", "мар mar", "апр apr", "мая май may", "июн jun"),
    *("июл jul", "авг aug", "сен sep", "окт oct", "ноя nov", "дек dec"),
)
_MONTH_NUMBERS = {name: n for n, names in enumerate(_MONTHS, 1) for name in names.split()}
_MONTH = rf"(?:{'|'.join(_MONTH_NUMBERS)})[^\W\d]{{0,6}}\.?"
DAY = (
    rf"(?:\d{{1,4}}[./-]\d{{1,2}}[./-]\d{{1,4}}|\d{{1,2}} {_MONTH}(?: \d{{4}}(?: ?г\.)?)?"
    rf"|{_MONTH} \d{{1,2}}(?:, \d{{4}})?|{'|'.join(_DAYS_AGO)})"
)
WHEN = rf"(?:{DAY},? +(?:в +|at +)?)?\d{{1,2}}:\d\d(?::\d\d)?(?: ?[ap]m)?"
_CLOCK = re.compile(r"(\d{1,2}):(\d\d)(?::\d\d)?(?: ?([ap])m)?")


class TimeStamp(NamedTuple):
    clock: time | None
    day: date | None
    relative: bool
    """It names no date, so it will read differently tomorrow."""

    @property
    def minute(self) -> str:
        """Writes the time as `PlayerPost.time` has it."""
        if self.day is None or self.clock is None:
            return ""
        return datetime.combine(self.day, self.clock).isoformat(timespec="minutes")


def read_stamp(stamp: str, now: datetime, bare_is_today: bool = False) -> TimeStamp:
    """Reads "02.11.2026 14:21", "Вчера, в 21:58" or "9:58 PM".

    Only Discord means today by a time alone; in a chat log its day is unknown.
    """
    stamp = stamp.casefold()
    if not (found := _CLOCK.search(stamp)):
        return TimeStamp(None, None, relative=True)
    hour, minute, half = int(found[1]), int(found[2]), found[3]
    hour = hour % 12 + 12 * (half == "p") if half else hour
    clock = time(hour, minute) if hour < 24 and minute < 60 else None
    words = stamp[: found.start()]
    for word, days in _DAYS_AGO.items():
        if word in words:
            return TimeStamp(clock, now.date() - timedelta(days), relative=True)
    if words.strip():
        return TimeStamp(clock, _date(words, now.date(), month_first=bool(half)), relative=False)
    today = bare_is_today and clock is not None and clock <= now.time()
    return TimeStamp(clock, now.date() if today else None, relative=True)


def _date(words: str, today: date, month_first: bool) -> date | None:
    numbers = [int(number) for number in re.findall(r"\d+", words)]
    named = (_MONTH_NUMBERS.get(word[:3]) for word in re.findall(r"[^\W\d]+", words))
    if month := next(filter(None, named), None):
        day, year = numbers[0], numbers[1] if numbers[1:] else today.year
        year -= not numbers[1:] and (month, day) > (today.month, today.day)
    elif len(numbers) != 3:
        return None
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        day, month, year = numbers
        if month > 12 or (month_first and "/" in words and day <= 12):
            day, month = month, day
    with suppress(ValueError, OverflowError):
        return date(year + 2000 * (year < 100), month, day)
    return None


def stamp_of(post: PlayerPost) -> TimeStamp:
    """The post's stamp, with the day that it meant when the post was pasted."""
    stamp = read_stamp(post.stamp, post.posted or datetime.now())
    if post.posted:
        return stamp._replace(day=post.posted.date())
    return stamp._replace(day=None) if stamp.relative else stamp
