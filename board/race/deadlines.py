"""A turn's deadline: its stored form, its words, and the one that follows it."""

import re
from datetime import date, datetime, time, timedelta

from board.base.message import Message, RefusedError, msg
from board.race.file.steps import DeadlineSet
from board.text.deadlines import deadline_words


def with_due(step: DeadlineSet, due: datetime | None) -> DeadlineSet:
    """Sets or clears the deadline. A time with no zone is in this computer's."""
    if due is None:
        return DeadlineSet(asked=step.asked)
    return step.but(due=due.astimezone().isoformat(timespec="minutes"), deadline="")


def time_of_day(typed: str) -> time:
    """Reads "21:30", "21.30" or "21". "24:00" means the day's last minute."""
    if found := re.fullmatch(r"([0-9]{1,2})(?:[:. -]?([0-9]{2}))?", typed.strip()):
        hour, minute = int(found[1]), int(found[2] or 0)
        if (hour, minute) == (24, 0):
            return time(23, 59)
        if hour < 24 and minute < 60:
            return time(hour, minute)
    raise RefusedError(msg("Write the time as hours and minutes, such as 21:30."))


def due_locally(step: DeadlineSet) -> datetime | None:
    """Returns the deadline by this computer's clock and with no zone, as posts have their times."""
    return datetime.fromisoformat(step.due).astimezone().replace(tzinfo=None) if step.due else None


def in_words(step: DeadlineSet) -> Message | None:
    if step.due:
        return deadline_words(datetime.fromisoformat(step.due))
    return msg("{name}", name=step.deadline) if step.deadline else None


def following(step: DeadlineSet) -> DeadlineSet | None:
    """Makes the next turn's deadline, counted from today, if the GM has set one for every turn."""
    due = due_locally(step)
    if not (due and step.every_days):
        return None
    day = date.today() + timedelta(step.every_days)
    return with_due(DeadlineSet(every_days=step.every_days), datetime.combine(day, due.time()))
