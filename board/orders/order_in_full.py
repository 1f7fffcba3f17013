"""Every part of an order, for the GM to check and for the player to see how it was read."""

from collections.abc import Iterator

from board.base.message import Message, joined, msg
from board.orders.order_words import describe_order, fire_words, opening_words
from board.rules.model.orders import Order


def order_in_full(order: Order) -> Iterator[Message]:
    """A line each for the driving, the fire, the "if", the reaction and the radio.

    Secret fire is among them.
    """
    first = describe_order(order.driving()) if order.drives else msg("no driving order")
    yield msg("First post: {order}", order=first) if order.reaction else first
    if fire := fire_words(order):
        yield joined("; ", fire)
    for later in order.later_posts():
        same = later.fire and later.then == order.driving()
        then = [] if same else [describe_order(later.then)]
        yield joined(" ", [opening_words(later), joined("; ", then + fire_words(later))])
    if order.say:
        yield msg("Radio: {line}", line=order.say)
