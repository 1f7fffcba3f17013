"""Says what a post was read as, part by part, in the words of the exact line."""

from board.base.message import Message, pmsg
from board.orders.order_words import part_words
from board.reading.proposal import Proposal, own_order
from board.reading.result import Part

_UNCHANGED: dict[str, tuple[Part, Message]] = {
    "speed": ("speed", pmsg("reading", "the same speed")),
    "lanes": ("lane", pmsg("reading", "the same lane")),
    "ram": ("ram", pmsg("reading", "no ram")),
    "block": ("block", pmsg("reading", "no block")),
    "fire": ("fire", pmsg("reading", "no fire")),
}


def summary(proposal: Proposal) -> list[tuple[Part | None, Message]]:
    """Returns a line for each part that the post orders, or says that it keeps as it is."""
    keys, changes = proposal.keys, proposal.reading.changes
    lines: list[tuple[Part | None, Message]] = []
    if proposal.role == "reaction":
        lines.append((None, pmsg("reading", "a reaction to the first post")))
        keys = keys["reaction"]["then"] | {"say": keys.get("say", "")}
    kept = [line for key, line in _UNCHANGED.items() if key in changes and not changes[key]]
    kept = [line for line in kept if line[0] != "speed" or changes["speed"] is None]
    order = own_order(keys)
    drives = proposal.role in ("order", "reaction")
    lines += part_words(order.but(drives=drives and (order.drives or not kept))) + kept
    if order.say:
        lines.append(("radio", pmsg("reading", "radio: “{line}”", line=order.say)))
    if not drives:
        lines.append((None, pmsg("reading", "no driving order in this post")))
    return lines
