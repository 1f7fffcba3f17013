"""Writes an order as its exact line, which `line_reader` reads back.

Order for turn 3: speed 9; left 1; fire Cy (rockets 1); if Bo rams me: flat out; radio "Bye!"
"""

from collections.abc import Mapping
from typing import TypeVar

from board.base.language import Translator
from board.orders import parts
from board.orders.line_words import line_name
from board.orders.order_words import part_words
from board.orders.parts import filled
from board.rules.model.orders import HOLD, Condition, Fire, Order, Reaction

_F = TypeVar("_F", bound=Fire)
_L = TypeVar("_L", Condition, Reaction)


def write_line(
    order: Order, tr: Translator, drivers: Mapping[str, int], turn: int | None = None
) -> str:
    """The whole order, secret fire included. `drivers` has each name with its car's number."""
    said = part_words(order, lambda name: line_name(name, drivers[name], tr))
    words = [tr(part) for _, part in said]
    if speech := " ".join(order.say.split()):
        words.append(tr(filled(parts.RADIO, text=_quoted(speech, tr))))
    heading = parts.HEADING if turn is None else filled(parts.TURN_HEADING, n=turn)
    return f"{tr(heading)} {'; '.join(words)}" if words else ""


def write_lines(
    order: Order, tr: Translator, drivers: Mapping[str, int], turn: int | None = None
) -> tuple[str, str]:
    """The line for the open post, and the one with the secret fire. Either may be empty."""
    public = _shots(order, secret=False).but(
        condition=_public(order, order.condition), reaction=_public(order, order.reaction)
    )
    private = Order(**_shots(order, secret=True).fire_keys(), drives=False).but(
        autopilot=order.autopilot,
        condition=_private(order, order.condition),
        reaction=_private(order, order.reaction),
    )
    return write_line(public, tr, drivers, turn), write_line(private, tr, drivers, turn)


def _shots(fire: _F, secret: bool) -> _F:
    """The open or the secret part of the fire."""
    targets = tuple(name for name in fire.fire if fire.is_secret(name) == secret)
    return fire.but(
        fire=targets,
        guns={name: guns for name, guns in fire.guns.items() if name in targets},
        save_rockets=fire.save_rockets and secret == (fire.secret is True),
        secret=secret and (bool(targets) or fire.secret is True),
    )


def _public(first: Order, later: _L | None) -> _L | None:
    """Returns the open part of an "if" or a reaction, or None if it only fires in secret."""
    if not later:
        return None
    shown = _shots(later, secret=False)
    return None if later.fire and not shown.fire and later.then == first.driving() else shown


def _private(first: Order, later: _L | None) -> _L | None:
    hidden = later and _shots(later, secret=True)
    unchanged = HOLD.but(autopilot=first.autopilot)
    return hidden.but(then=unchanged) if hidden and hidden.fire else None


def _quoted(speech: str, tr: Translator) -> str:
    """Puts speech in quotation marks that it does not use itself, if there are such."""
    usual = tr(filled(parts.QUOTED, text=""))
    marks = next((pair for pair in (usual, "“”", "«»", '""') if pair[1] not in speech), usual)
    return marks[0] + speech + marks[1]
