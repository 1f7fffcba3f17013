"""What an order holds beyond the few words that the list of cars gives it."""

from collections.abc import Iterator

from board.base.language import Translator
from board.rules.model.orders import Order
from board.text.order_words import describe_order
from board.ui.race.orders.order_dialogs import condition_words


def order_details(tr: Translator, order: Order, note: str) -> Iterator[str]:
    if order.reaction:
        yield tr("First post: {order}", order=describe_order(order.but(reaction=None)))
    if order.condition:
        yield condition_words(tr, order.condition)
    if order.fire and order.secret:
        yield tr("The fire is secret.")
    if order.say:
        yield tr("Radio: {line}", line=order.say)
    if note:
        yield tr("Note: {note}", note=note)
