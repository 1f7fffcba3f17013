"""A driver's turn as the part of a link after the `#`, which no server sees."""

import json
import string
import zlib

from board.base.language import Translator
from board.publish.planner import FORMAT
from board.publish.planner.plan import plan_data
from board.report.post.venues import Venue
from board.rules.public.odds import Choices
from board.rules.public.view import CarView, PublicView

LONGEST_LINK = 1500
LONGEST_IN_A_LARGE_FIELD = 1900
"""With more than eight cars. A message on Discord has room for no more."""

# Chats and forums make markup of every other sign, or drop it from the end of a link.
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase


def driver_link(
    address: str, view: PublicView, car: CarView, choices: Choices, venue: Venue, tr: Translator
) -> str:
    """A driver's link. If it would be too long, it leaves out the rivals who are farthest away."""
    longest = LONGEST_LINK if len(view.cars) <= 8 else LONGEST_IN_A_LARGE_FIELD
    rivals = len(view.cars) - 1
    while True:
        link = f"{address}#{link_text(plan_data(view, car, choices, venue, tr, rivals))}"
        if len(link) <= longest or not rivals:
            return link
        rivals = min(rivals - 1, rivals * longest // len(link))


def link_text(data: list[object]) -> str:
    """The format's number, an "x", and the data as deflated JSON in base 62."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    number, digits = int.from_bytes(zlib.compress(text.encode(), 9)), []
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits.append(_DIGITS[digit])
    return f"{FORMAT}x{''.join(reversed(digits))}"
