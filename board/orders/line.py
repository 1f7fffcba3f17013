"""Writes an order as its exact line, which `line_reader` reads back.

Order for turn 3: speed 9; left 1; fire Cy (rockets 1); if Bo rams me: flat out; radio "Bye!"
"""

from collections.abc import Mapping

from board.base.language import Translator
from board.orders import parts
from board.orders.line_words import line_name
from board.orders.order_words import part_words
from board.orders.parts import filled
from board.rules.model.orders import Order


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


def _quoted(speech: str, tr: Translator) -> str:
    """Puts speech in quotation marks that it does not use itself, if there are such."""
    usual = tr(filled(parts.QUOTED, text=""))
    marks = next((pair for pair in (usual, "“”", "«»", '""') if pair[1] not in speech), usual)
    return marks[0] + speech + marks[1]
