"""Words a turn's deadline."""

from datetime import datetime, timedelta

from board.base.message import Message, msg, pmsg

_WEEKDAYS = (
    *(msg("Monday"), msg("Tuesday"), msg("Wednesday"), msg("Thursday")),
    *(msg("Friday"), msg("Saturday"), msg("Sunday")),
)
_MONTHS = (
    *(pmsg("date", "January"), pmsg("date", "February"), pmsg("date", "March")),
    *(pmsg("date", "April"), pmsg("date", "May"), pmsg("date", "June")),
    *(pmsg("date", "July"), pmsg("date", "August"), pmsg("date", "September")),
    *(pmsg("date", "October"), pmsg("date", "November"), pmsg("date", "December")),
)


def day_words(moment: datetime) -> Message:
    """Words a day, such as "Friday, 2 November"."""
    weekday, month = _WEEKDAYS[moment.weekday()], _MONTHS[moment.month - 1]
    return msg("{weekday}, {day} {month}", weekday=weekday, day=moment.day, month=month)


def deadline_words(due: datetime) -> Message:
    """Words a moment with its time zone, since the players may live in several."""
    minutes = (due.utcoffset() or timedelta()) // timedelta(minutes=1)
    hours, rest = divmod(abs(minutes), 60)
    offset = f"{'-' if minutes < 0 else '+'}{hours}" + (f":{rest:02}" if rest else "")
    zone = f"UTC{offset if minutes else ''}"
    return msg("{day}, {time} ({zone})", day=day_words(due), time=f"{due:%H:%M}", zone=zone)
