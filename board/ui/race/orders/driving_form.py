"""Every field of an order's driving part: the same form for a post, its "if" and a reaction."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from board.base.language import Translator
from board.base.message import Message, msg
from board.orders.offers import Offer, offer
from board.orders.parts import ANYONE_WORDS, CAR, LEFT, NUMBER, PARTS, Part
from board.rules.model.amending import amended
from board.rules.model.kinds import MAX_SPEED
from board.rules.model.orders import ANYONE, HOLD, MAY_BE_ANYONE, Driving
from board.rules.model.state import Car, State
from board.ui.kit.area import Area
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.parts.target_menu import rivals

WIDTH = 900
MOST_LANES = 7
_COLUMNS = 4


def said(tr: Translator, options: Mapping[Any, Message]) -> dict[Any, str]:
    """The options of a dropdown, translated."""
    return {key: tr(words) for key, words in options.items()}


def capitalised(tr: Translator, words: Message) -> str:
    """A part's words as a button has them."""
    text = tr(words)
    return text[:1].upper() + text[1:]


class DrivingForm:
    """Draws each part of the table in its place, with the control that its values call for."""

    def __init__(
        self, state: State, car: Car, driving: Driving, on_change: Callable[[Driving], object]
    ) -> None:
        self.state, self.car, self.driving, self.on_change = state, car, driving, on_change

    def draw(self, ui: Ui, area: Area) -> None:
        """A row that has nothing for this car is left out."""
        for row in sorted({part.place[0] for part in PARTS.values()}):
            parts = [part for part in PARTS.values() if part.place[0] == row]
            offers = [offer(part, self.state, self.car, self.driving) for part in parts]
            if not any(offered.values for offered in offers):
                continue
            captions = any(p.title or o.note for p, o in zip(parts, offers, strict=True))
            cells = area.cut_top(ROW + 21 * captions, 8).columns(_COLUMNS, 10)
            for part, offered in zip(parts, offers, strict=True):
                cell, caption = cells[part.place[1]], part.title or offered.note
                room = ui.captioned(cell, ui.tr(caption) if caption else "") if captions else cell
                self._control(ui, room, part, offered)
                if NUMBER in part.words and len(part.words) > 1:
                    room = ui.captioned(cells[part.place[1] + 1], ui.tr("Exact speed"))
                    self._stepper(ui, room, "form.exact", part)

    def _control(self, ui: Ui, room: Area, part: Part, offered: Offer) -> None:
        id, value = f"form.{part.key}", getattr(self.driving, part.key)
        change, enabled = partial(self._set, part.key), bool(offered.values)
        if list(part.words) == [True]:
            ui.toggle(id, room, capitalised(ui.tr, part.say(True)), value, change, enabled=enabled)
        elif list(part.words) == [NUMBER]:
            self._stepper(ui, room, id, part)
        elif CAR in part.words:
            cars = {"": ui.tr(part.unset or "")}
            cars |= {ANYONE: ui.tr(ANYONE_WORDS)} if part.key in MAY_BE_ANYONE else {}
            cars |= rivals(self.state, self.car.name)
            ui.dropdown(id, room, cars, value or "", lambda name: change(name or None))
        else:
            options = said(ui.tr, self._options(part, offered))
            ui.dropdown(id, room, options, value, change, enabled=enabled)

    def _options(self, part: Part, offered: Offer) -> dict[Any, Message]:
        default = getattr(HOLD, part.key)
        values = [default, *(self._number(part) if v == NUMBER else v for v in offered.values)]
        if LEFT in part.words:
            values = list(range(-MOST_LANES, MOST_LANES + 1))
        unset = part.unset or msg("not stated")
        return {v: unset if v == default else part.say(v) for v in values}

    def _number(self, part: Part) -> int:
        """Returns the number for a part's box: the one ordered, or else the car's speed."""
        value = getattr(self.driving, part.key)
        return value if isinstance(value, int) else self.car.speed

    def _stepper(self, ui: Ui, room: Area, id: str, part: Part) -> None:
        ui.stepper(id, room, self._number(part), partial(self._set, part.key), high=MAX_SPEED)

    def _set(self, key: str, value: object) -> None:
        self.on_change(amended(self.driving, **{key: value}))
