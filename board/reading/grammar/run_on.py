"""Parts an order that is typed with no commas: «до 12 тараню Кота не стреляю»."""

from collections.abc import Iterator, Sequence

from board.reading.grammar.terms import NOTHING, Term

_TOPICS = {
    "speed": ("speed", "faster", "slower", "pedal", "flat_out", "shed", "add"),
    "lane": ("left", "right", "lane", "change_lane", "inner", "outer", "opposite"),
    "ram": ("ram",),
    "block": ("block",),
    "fire": ("fire", "weapon"),
}
_VALUES = {
    "speed": ("utmost", "same", "flat_out"),
    "lane": ("left", "right", "inner", "outer", "opposite", "same", "own"),
}
_LEADS = ("at", "by", "to", "from", "after", "behind")


def run_on_parts(terms: Sequence[Term]) -> Iterator[list[Term]]:
    """A new part begins where the topic changes, once the last one has all that it needs."""
    start, topic = 0, None
    for place, term in enumerate(terms):
        following = _topic(terms[place + 1]) if terms[place + 1 :] else None
        new = "lane" if term.signed and following == "lane" and not place else _topic(term)
        if topic and new and new != topic:
            cut = _beginning(terms, place, new)
            if cut <= start or not _is_whole(terms[start:cut], topic):
                continue
            if new == "lane" and topic != "speed" and not _stands_alone(terms[start:cut], topic):
                continue
            yield list(terms[start:cut])
            start = cut
        topic = new or topic
    yield list(terms[start:])


def _topic(term: Term) -> str | None:
    if term.signed:
        return "speed"
    if term.means("hit") and term.verb == "first":
        return "ram"
    return next((topic for topic, senses in _TOPICS.items() if term.means(*senses)), None)


def _beginning(terms: Sequence[Term], place: int, topic: str) -> int:
    """Of the part whose topic shows at `place`; 0 if that word only adds to the part before."""

    def before() -> Term:
        return terms[place - 1] if place else NOTHING

    if topic == "lane":
        place -= before().means("edge")
        place -= (
            0 < (before().number or 0) < 4 and not before().signed and place > 2 - terms[0].signed
        )
        place -= before().means("at", "by")
    elif terms[place].signed and before().means("lane", "change_lane"):
        return 0
    elif before().text == "из":
        place -= 1
    elif before().means(*_LEADS) or (terms[place].has("loct") and not terms[place].verb):
        return 0
    tries = before().means("attempt") and terms[place].verb == "infinitive"
    place -= bool(tries or (before().verb and before().means("move", "drive")))
    place -= before().means("not", "without")
    return place - (before().text == "никого")


def _is_whole(terms: Sequence[Term], topic: str) -> bool:
    if any(term.means("not", "without") for term in terms):
        return True
    if topic == "speed" and any(term.number is not None for term in terms):
        return True
    named = topic not in _VALUES and any(term.mention or term.means("anyone") for term in terms)
    return named or any(term.means(*_VALUES.get(topic, ())) for term in terms)


def _stands_alone(terms: Sequence[Term], topic: str) -> bool:
    """«Тараню Кота к левому краю» is no change of lane."""
    return topic == "fire" or any(term.means("not", "without") for term in terms)
