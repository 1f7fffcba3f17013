"""From the posts of a turn to the orders that they make."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Literal

from board.base.message import Message, RefusedError, msg
from board.reading.fire import has_open_shot, in_secret, with_fire
from board.reading.grammar.names import Names
from board.reading.grammar.vocabulary import Vocabulary
from board.reading.grammar.words import read_words
from board.reading.meanings import WordsToLearn, lesson_of, with_meaning
from board.reading.post import names_of, read_post
from board.reading.record import PlayerPost
from board.reading.result import Leftover, Mark, Meaning, Reading, Trust, Writer
from board.rules.model.amending import second_thought
from board.rules.model.equipment import mounts
from board.rules.model.orders import HOLD, Condition, Driving, Fire, Order, Reaction
from board.rules.model.state import State
from board.rules.model.validation import check_order
from board.track.lane_numbers import lane_number, lanes_of

Role = Literal["order", "reaction", "addition", "nothing"]
"""An addition has only fire or a radio line; a post with neither and no driving is nothing."""
# A shorter line that two posts share is more likely the same order than a quotation.
_SHORTEST_QUOTE = 40
_POSTS_QUOTED = 30
# The keys to try an order without, if the rules refuse it.
_MAY_BE_REFUSED = (
    *({key} for key in ("guns", "drop", "afterburner", "pit", "block", "match", "edge", "if")),
    {"ram", "ram_by"},
    set(Fire.model_fields),
)
_SETTING_SPEED = {"speed", "match", "tail", "afterburner", "autopilot", "pit", "turn_round"}


@dataclass(frozen=True)
class Proposal:
    """The order that a post makes, on top of what its driver has ordered so far."""

    post: PlayerPost
    reading: Reading
    role: Role
    keys: dict[str, Any]
    """What the post adds to its driver's order, as a scenario would write it."""
    order: Order | None
    """The driver's whole order, once this post is taken."""
    questions: tuple[Message, ...]
    held_speech: str = ""
    """A radio line that stays off the air until the GM opens the post."""
    held_shot: bool = False
    """Its shot is secret only until the GM opens the post."""
    stunts: tuple[str, ...] = ()
    """The leftovers that the GM has called stunts."""

    @property
    def trust(self) -> Trust:
        return "check" if self.questions else self.reading.trust

    @property
    def reason(self) -> Message | None:
        """Why it wants a check, if no question says so."""
        return None if self.questions else self.reading.reason

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.reading.marks

    @property
    def unread(self) -> tuple[Leftover, ...]:
        return self.reading.unread

    @property
    def can_open(self) -> bool:
        """Whether setting `released` on the post would make something public."""
        return self.held_shot or bool(self.held_speech)


class Reader:
    """Reads posts for the next turn of a race."""

    def __init__(
        self, state: State, nicknames: Mapping[str, Sequence[str]], vocabulary: Vocabulary
    ) -> None:
        self.state, self.vocabulary = state, vocabulary
        speeds = {car.name: car.speed for car in state.cars}
        lanes = {
            car.name: (lane_number(state.track, car.pose), len(lanes_of(state.track, car.pose)))
            for car in state.racing
        }
        turn = state.position.turn + 1
        numbers = {car.name: car.number for car in state.cars}
        self._writer = Writer("", speeds, nicknames, lanes=lanes, numbers=numbers, turn=turn)
        self._read: dict[tuple[str, str, bool, frozenset[str]], Reading] = {}

    @property
    def names(self) -> Names:
        return names_of(self._writer, self.vocabulary)

    def propose(
        self,
        post: PlayerPost,
        given: Order | None,
        first: bool,
        above: Sequence[PlayerPost] = (),
        meanings: Sequence[Meaning] = (),
        doubts: Sequence[Message] = (),
    ) -> Proposal:
        """Proposes a post's order. Its shot and its speech are private unless it is trusted.

        `given` is the driver's order so far, and `first` says that no post has driven yet.
        `meanings` are those that the GM has given to leftovers, and `doubts` force a check.
        """
        if post.driver is None:
            whose = msg("Whose post is this?")
            return Proposal(post, Reading({}), "nothing", {}, given, (whose, *doubts))
        if post.driver not in self._writer.lanes:
            out = msg("{name} is out of the race, so the post gives no order.", name=post.driver)
            return Proposal(post, Reading({}), "nothing", {}, given, (out, *doubts))
        reading = reduce(with_meaning, meanings, self.read(post, above))
        reading = replace(reading, questions=(*reading.questions, *doubts))
        proposal = self._on_top_of(given, post, reading, first)
        if not post.released:
            proposal = self._held_back(proposal, given, first)
        stunts = tuple(post.text[m.start : m.end] for m in meanings if m.kind == "stunt")
        return replace(proposal, stunts=stunts)

    def _held_back(self, proposal: Proposal, given: Order | None, first: bool) -> Proposal:
        """Proposes again without what has not been shown to be public."""
        post, reading = proposal.post, proposal.reading
        unsure = post.guarded or proposal.trust == "check"
        line = reading.keys.get("say", "") if unsure or reading.speech_in_story else ""
        shot = unsure and has_open_shot(reading.keys)
        if not (line or shot):
            return proposal
        hidden = _without({"say"}, reading)
        if shot:
            hidden = replace(hidden, keys=in_secret(hidden.keys), changes=in_secret(hidden.changes))
        # The post may have been opened and taken before, and its line is then in the order.
        aired = bool(given and line and line in given.say)
        if given and aired:
            given = given.but(say=given.say.replace(line, "").strip())
        held = self._on_top_of(given, post, hidden, first)
        role: Role = "addition" if aired and held.role == "nothing" else held.role
        return replace(held, reading=reading, role=role, held_speech=line, held_shot=shot)

    def _on_top_of(
        self, given: Order | None, post: PlayerPost, reading: Reading, first: bool
    ) -> Proposal:
        """Lays a reading over the order so far. A part that the rules refuse becomes a question."""
        try:
            return self._laid_over(given, post, reading, first)
        except RefusedError as error:
            reading = replace(reading, questions=(*reading.questions, error.message))
        for part in (part for part in _MAY_BE_REFUSED if part & reading.keys.keys()):
            with suppress(RefusedError):
                return self._laid_over(given, post, _without(part, reading), first)
        role = _role(reading, given, first)
        return Proposal(post, reading, role, _keys(reading, role, given), given, reading.questions)

    def _laid_over(
        self, given: Order | None, post: PlayerPost, reading: Reading, first: bool
    ) -> Proposal:
        assert post.driver
        car, role = self.state.car(post.driver), _role(reading, given, first)
        keys = _keys(reading, role, given)
        questions = reading.questions or _questions(reading, role, given, car.speed)
        if role == "nothing":
            return Proposal(post, reading, role, keys, given, questions)
        standing = car.standing.absent_order.but(drives=False)
        order = _merged(given or (standing if role == "addition" else Order()), keys, role)
        check_order(self.state, post.driver, order)
        return Proposal(post, reading, role, keys, order, questions)

    def read(self, post: PlayerPost, above: Sequence[PlayerPost] = ()) -> Reading:
        """Reads a post, less the lines that it quotes from those above. The result is cached."""
        assert post.driver
        lines = {line for line in post.text.split("\n") if len(line) >= _SHORTEST_QUOTE}
        others = (other.text for other in above[-_POSTS_QUOTED:] if other.driver != post.driver)
        quoted = frozenset(line for text in others for line in lines if line in text)
        if quoted and not set(post.text.split("\n")) - quoted - {""}:
            quoted = frozenset()  # A post that only repeats another is the same order.
        key = post.driver, post.text, post.if_holds, quoted
        if key not in self._read:
            writer = replace(self._writer_of(post.driver), if_holds=post.if_holds)
            self._read[key] = read_post(post.text, writer, self.vocabulary, quoted)
        return self._read[key]

    def _writer_of(self, name: str) -> Writer:
        car = self.state.car(name)
        able = self.state.numbers(car)
        change = max(self._writer.largest_change, able.braking, able.acceleration + able.boost)
        guns = frozenset(mount.gun.kind for mount in mounts(self.state.house, car))
        return replace(self._writer, name=name, largest_change=change, guns=guns)

    def lesson(self, post: PlayerPost, meaning: Meaning) -> WordsToLearn | None:
        """Returns what can be kept of a meaning that the GM has given to a leftover."""
        piece = post.text[meaning.start : meaning.end]
        return lesson_of(read_words(piece, self.vocabulary, self.names), meaning)


def _role(reading: Reading, given: Order | None, first: bool) -> Role:
    drives = reading.drives or "if" in reading.keys
    if drives and (first or given is None or not given.drives):
        return "order"
    if drives and (reading.changes.keys() & Driving.model_fields.keys() or "if" in reading.keys):
        return "reaction"
    withdraws_fire = given and given.fire and "fire" in reading.changes
    return "addition" if reading.keys or withdraws_fire else "nothing"


def _questions(
    reading: Reading, role: Role, given: Order | None, speed: int
) -> tuple[Message, ...]:
    """Returns the doubts that come from the race, and not from the post's words."""
    if reading.builds_on and not reading.reason and not (given and given.drives):
        return (msg("It builds on an earlier order, and this turn has none. What is the order?"),)
    if role == "reaction" and reading.keys.keys() & {"if", "reaction"}:
        return (msg("A reaction cannot have an “if”. Does it hold?"),)
    holds_speed = reading.trust != "exact" and reading.changes.get("speed", 0) is None
    if role == "reaction" and holds_speed and given and given.speed is not None:
        return (msg("Is “the same speed” the car's, or that of the first post?"),)
    if role == "order" and not speed and not reading.keys.keys() & _SETTING_SPEED:
        return (msg("The car is standing, and the post gives no speed. What is it?"),)
    return ()


def _keys(reading: Reading, role: Role, given: Order | None) -> dict[str, Any]:
    """Returns what a post adds to the order so far. It may join its fire, or withdraw it."""
    fired = given.model_dump(mode="json", include=set(Fire.model_fields)) if given else {}
    stated = reading.changes if role == "reaction" else reading.keys
    if reading.builds_on and stated.get("fire"):
        stated = stated | with_fire(fired, stated)
    keys = _as_reaction(stated) if role == "reaction" else dict(stated)
    withdraws = fired.get("fire") and reading.changes.get("fire") == []
    return keys | ({"fire": []} if withdraws else {})


def _without(part: set[str], reading: Reading) -> Reading:
    keys, changes = (
        {key: value for key, value in stated.items() if key not in part}
        for stated in (reading.keys, reading.changes)
    )
    return replace(reading, keys=keys, changes=changes)


def _as_reaction(changes: dict[str, Any]) -> dict[str, Any]:
    """Returns the keys of a second post, which amends the driving of the first."""
    then = {key: value for key, value in changes.items() if key not in ("if", "reaction", "say")}
    said = {"say": changes["say"]} if "say" in changes else {}
    return {"reaction": {"then": then, "amend": True}, **said}


def own_order(keys: dict[str, Any]) -> Order:
    """Returns the order that a post's keys make by themselves. It drives if it changes anything."""
    order = _merged(Order(), keys, "order")
    return order.but(drives=order.driving() != HOLD)


def _merged(given: Order, keys: dict[str, Any], role: Role) -> Order:
    """Lays a post's keys over an order. New driving or fire replaces the old; speech is added."""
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
