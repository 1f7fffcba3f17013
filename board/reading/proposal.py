"""From the posts of a turn to the orders that they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from board.base.message import Message, RefusedError, msg
from board.reading.claims.claim import Writer
from board.reading.grammar.names import Names
from board.reading.grammar.vocabulary import Vocabulary
from board.reading.post import Reading, names_of, read_post
from board.reading.record import PlayerPost
from board.rules.model.amending import second_thought
from board.rules.model.equipment import mounts
from board.rules.model.orders import Condition, Driving, Fire, Order, Reaction
from board.rules.model.state import State
from board.rules.model.validation import check_order
from board.track.lane_numbers import lane_number, lanes_of

Role = Literal["order", "reaction", "addition", "nothing"]
"""An addition has only fire or a radio line; a post with neither and no driving is nothing."""
# A shorter line that two posts share is more likely the same order than a quotation.
_SHORTEST_QUOTE = 40
_SETTING_SPEED = {"speed", "match", "tail", "afterburner", "autopilot", "pit", "turn_round"}


@dataclass(frozen=True)
class Proposal:
    post: PlayerPost
    reading: Reading
    role: Role
    keys: dict[str, Any]
    """What the post adds to its driver's order, as a scenario would write it."""
    order: Order | None
    """The driver's whole order, once this post is taken."""
    questions: tuple[Message, ...]


class Reader:
    """Reads posts for the next turn of a race."""

    def __init__(
        self, state: State, nicknames: Mapping[str, Sequence[str]], vocabulary: Vocabulary
    ) -> None:
        self.state, self.vocabulary = state, vocabulary
        speeds = {car.name: car.speed for car in state.cars}
        kinds = {c.name: {bool(m.gun.shots) for m in mounts(state.house, c)} for c in state.cars}
        mixed = frozenset(name for name, limited in kinds.items() if len(limited) > 1)
        lanes = {
            car.name: (lane_number(state.track, car.pose), len(lanes_of(state.track, car.pose)))
            for car in state.racing
        }
        self._writer = Writer("", speeds, nicknames, state.house.shooting.targets, mixed, lanes)
        self._read: dict[tuple[str, str, bool, frozenset[str]], Reading] = {}

    @property
    def names(self) -> Names:
        return names_of(self._writer, self.vocabulary)

    def propose(
        self, post: PlayerPost, given: Order | None, first: bool, above: Sequence[PlayerPost] = ()
    ) -> Proposal:
        """`given` is the driver's order so far, and `first` says that no post has driven yet."""
        if post.driver is None:
            whose = msg("Whose post is this?")
            return Proposal(post, Reading({}), "nothing", {}, given, (whose,))
        reading = self.read(post, above)
        guarded = post.guarded and not post.released
        keys = _guarded(reading.keys) if guarded else dict(reading.keys)
        role: Role = "addition" if keys else "nothing"
        if guarded and given and (line := reading.keys.get("say")) and line in given.say:
            given, role = given.but(say=given.say.replace(line, "").strip()), "addition"
        if reading.drives or "if" in keys:
            role = "order" if first or given is None or not given.drives else "reaction"
        questions = reading.questions
        if role == "reaction" and given:
            keys = _as_reaction(_guarded(reading.changes) if guarded else reading.changes)
            if "if" in reading.keys:
                questions += (msg("A reaction cannot have an “if”. Does it hold?"),)
        still = not (self.state.car(post.driver).speed or keys.keys() & _SETTING_SPEED)
        if role == "order" and still and not questions:
            questions = (msg("The car is standing, and the post gives no speed. What is it?"),)
        if role == "nothing":
            return Proposal(post, reading, role, keys, given, questions)
        standing = self.state.car(post.driver).standing.absent_order.but(drives=False)
        order = _merged(given or (standing if role == "addition" else Order()), keys, role)
        try:
            check_order(self.state, post.driver, order)
        except RefusedError as error:
            return Proposal(post, reading, role, keys, given, (*questions, error.message))
        return Proposal(post, reading, role, keys, order, questions)

    def read(self, post: PlayerPost, above: Sequence[PlayerPost] = ()) -> Reading:
        assert post.driver
        lines = {line for line in post.text.split("\n") if len(line) >= _SHORTEST_QUOTE}
        others = (other.text for other in above if other.driver != post.driver)
        quoted = frozenset(line for text in others for line in lines if line in text)
        if quoted and not set(post.text.split("\n")) - quoted - {""}:
            quoted = frozenset()  # A post that only repeats another is the same order.
        key = post.driver, post.text, post.if_holds, quoted
        if key not in self._read:
            car = self.state.numbers(self.state.car(post.driver))
            change = max(self._writer.largest_change, car.braking, car.acceleration + car.boost)
            writer = replace(
                self._writer, name=post.driver, largest_change=change, if_holds=post.if_holds
            )
            self._read[key] = read_post(post.text, writer, self.vocabulary, quoted)
        return self._read[key]


def _guarded(keys: dict[str, Any]) -> dict[str, Any]:
    """Any of its words may be private, so no shot is open and no line goes on the air."""
    kept = {key: value for key, value in keys.items() if key != "say"}
    if "if" in kept:
        kept["if"] = kept["if"] | {"then": _guarded(kept["if"]["then"])}
    return kept | ({"secret": True} if "fire" in kept else {})


def _as_reaction(changes: dict[str, Any]) -> dict[str, Any]:
    then = {key: value for key, value in changes.items() if key not in ("if", "say")}
    said = {"say": changes["say"]} if "say" in changes else {}
    return {"reaction": {"then": then, "amend": True}, **said}


def _merged(given: Order, keys: dict[str, Any], role: Role) -> Order:
    old = given.model_dump(exclude_defaults=True)
    if role == "order":
        old = {key: old[key] for key in (*Fire.model_fields, "say") if key in old}
    if "fire" in keys:
        old = {key: value for key, value in old.items() if key not in Fire.model_fields}
    new = {key: value for key, value in keys.items() if key not in ("if", "reaction")}
    if "say" in new and "say" in old:
        said = old["say"] if new["say"] in old["say"] else f"{old['say']} {new['say']}"
        new["say"] = said[:500]
    order = Order.model_validate(old | new)
    if "if" in keys:
        order = order.but(condition=Condition.model_validate(_in_full(keys["if"], order)))
    if "reaction" in keys:
        earlier = order.reaction.fire_keys() if order.reaction else {}
        latest = order.reaction.then if order.reaction else order
        reaction = _in_full(keys["reaction"], latest)
        fired = reaction if "fire" in reaction else earlier | reaction
        order = order.but(reaction=Reaction.model_validate(fired))
    return order


def _in_full(later: dict[str, Any], first: Driving) -> dict[str, Any]:
    """An "if" or a reaction as the rules take it: with all its driving, and its fire apart."""
    named = dict(later["then"])
    fire = {key: named.pop(key) for key in Fire.model_fields if key in named}
    own = {key: value for key, value in later.items() if key != "amend"}
    return own | fire | {"then": second_thought(first, named, amend=True)}
