"""The values of properties as designers type them, and the names that they may have meant."""

import difflib
import re
from collections.abc import Iterable

from board.base.message import Message, msg
from board.track.grid.compass import HEADINGS, Heading
from board.track.plan import Square
from board.track.problems import Problem, warning

_RANGES = {
    "base": (0, 1000),
    "extra": (-100, 100),
    "laps": (1, 99),
    "lanes": (1, 16),
    "order": (-9999, 9999),
    "width": (1, 40),
}
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?")
_TRUTHS = dict.fromkeys(("true", "1", "yes", "y", "да"), True) | dict.fromkeys(
    ("false", "0", "no", "n", "нет", ""), False
)
_LOOK_ALIKES = str.maketrans("асеокрхут−", "aceokpxyt-")


def truth(text: str) -> bool | None:
    return _TRUTHS.get(text.lower())


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name of which this one is probably a misspelling."""
    names, latin = sorted(known), name.translate(_LOOK_ALIKES)
    if name in names:
        return None
    close = difflib.get_close_matches(latin[:40], names, 1, 0.8)
    close += [n for n in names if sorted(n) == sorted(latin) or (n, latin) == ("dir", "direction")]
    return next(iter(close), None)


def unset(owner: Message, name: str) -> Message:
    return msg(
        "{owner}: the property “{name}” is not set. Set it there: Tiled does not save the "
        "defaults of a class.",
        owner=owner,
        name=name,
    )


class Values:
    """The properties of one thing on the map. A bad one is reported and then read as absent."""

    def __init__(
        self,
        given: dict[str, str],
        owner: Message,
        cell: Square | None,
        problems: list[Problem],
        of_object: bool = False,
    ) -> None:
        self._given = {name: text for name, text in given.items() if text}
        self.owner = owner
        self.cell = cell
        self._problems = problems
        self._of_object = of_object
        self.has_faults = False

    def __contains__(self, name: str) -> bool:
        return name in self._given

    def text(self, name: str) -> str:
        return " ".join(self._given.get(name, "").split())

    def number(self, name: str) -> int | None:
        if name not in self:
            return None
        least, most = _RANGES[name]
        match = _WHOLE.fullmatch(self._given[name].translate(_LOOK_ALIKES))
        if match and least <= int(match[1]) <= most:
            return int(match[1])
        if match:
            cause = msg("is out of range")
        elif re.fullmatch(r"[+-]?\d*[.,]\d+", self._given[name]):
            cause = msg("is not a whole number")
        else:
            cause = msg("is not a number")
        mend = msg("Type a whole number from {least} to {most}.", least=least, most=most)
        self._fault(name, cause, mend)
        return None

    def flag(self, name: str) -> bool:
        value = truth(self._given.get(name, ""))
        if value is None:
            self._fault(name, msg("is neither true nor false"), msg("Make it a bool property."))
        return bool(value)

    def headings(self, name: str) -> list[Heading]:
        letters = re.sub(r"[\s,+]", "", self.text(name).lower().translate(_LOOK_ALIKES)).upper()
        if set(letters) <= set(HEADINGS):
            return [heading for heading in HEADINGS if heading in letters]
        mend = msg("Type N, E, S or W, or two of them such as NE.")
        self._fault(name, msg("is not a direction"), mend)
        return []

    def side(self, name: str) -> str | None:
        side = self.text(name).lower()
        if side in ("left", "right"):
            return side
        # "auto" is the first choice of the list that Tiled shows for this property.
        if side not in ("", "auto"):
            self._fault(name, msg("is not a side"), msg("Type left or right."))
        return None

    def check_spelling(self, known: Iterable[str]) -> None:
        for name in self._given:
            if (right := nearest(name, known)) and right not in self:
                self.warn(
                    msg(
                        "{owner}: the property “{name}” means nothing to the board. Rename it to "
                        "“{right}” if that is what you meant.",
                        owner=self.owner,
                        name=name,
                        right=right,
                    )
                )

    def warn(self, message: Message) -> None:
        self._problems.append(warning(message, [self.cell] if self.cell else []))

    def _fault(self, name: str, cause: Message, mend: Message) -> None:
        self.has_faults = True
        message = msg(
            "{owner}: the property {name} = “{value}” {cause}. {mend}",
            owner=self.owner,
            name=name,
            value=self.text(name)[:40],
            cause=cause,
            mend=mend,
        )
        cells = (self.cell,) if self.cell else ()
        self._problems.append(Problem("error", message, cells, self._of_object))
