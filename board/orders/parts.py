"""The table of an order's parts: the words of each, and its place in the window's form.

The exact line, the list of cars, the read-back and the planner all use these words. Other ways to
write them in a line are in `assets/order-line.toml`. Posts and the planner import this module, so
it may not import the orders' model.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from board.base.message import Message, msg, pmsg
from board.rules.model.kinds import ANYONE

Group = Literal["speed", "lane", "follow", "ram", "block", "other", "fire", "if", "radio"]
"""Parts of one group are marked alike in a post."""


class Count(NamedTuple):
    """Stands for every number of one sign. The words show it as `{n}`, without the sign."""

    name: str
    sign: int = 1


NUMBER, LEFT, RIGHT = Count("n"), Count("left", -1), Count("right")
CAR = "{car}"
"""Stands for any driver's name."""


@dataclass(frozen=True)
class Part:
    """One field of an order's driving."""

    key: str
    group: Group
    words: Mapping[Any, Message]
    """For each value but the default."""
    place: tuple[int, int]
    """Its row and column in the form."""
    title: Message | None = None
    """Its caption in the form. A switch needs none."""
    unset: Message | None = None
    """What the form shows for the default."""
    same: Message | None = None
    """The words with which a player states the default."""
    attached: bool = False
    """It follows the part before it with no mark between: "ram Bo from behind"."""

    def say(self, value: object) -> Message:
        """The words for a value other than the default."""
        if CAR in self.words:
            return filled(self.words[CAR], car=ANYONE_WORDS if value == ANYONE else value)
        if type(value) is int:
            counts = [key for key in self.words if isinstance(key, Count) and key.sign * value >= 0]
            return filled(self.words[counts[0]], n=abs(value))
        return self.words[value]


def filled(words: Message, **values: object) -> Message:
    """The words with these values for their blanks."""
    return replace(words, values={**words.values, **values})


STYLE_NAMES: dict[Any, Message] = {
    "careful": msg("careful"),
    "reckless": msg("reckless"),
    "fighter": msg("fighter"),
    "flat-out": msg("flat-out"),
    "racer": msg("racer"),
}
_NOT_STATED, _NOBODY = msg("not stated"), pmsg("target", "nobody")

_DRIVING = (
    Part(
        "speed",
        "speed",
        {
            NUMBER: pmsg("part", "speed {n}"),
            "safe": pmsg("part", "safe speed"),
            "max": pmsg("part", "flat out"),
            "min": pmsg("part", "full brakes"),
        },
        place=(0, 0),
        title=msg("Speed"),
        unset=_NOT_STATED,
        same=pmsg("part", "same speed"),
    ),
    Part(
        "match",
        "follow",
        {CAR: pmsg("part", "match {car}")},
        place=(0, 2),
        title=msg("Match the speed of"),
        unset=_NOBODY,
    ),
    Part(
        "tail",
        "follow",
        {CAR: pmsg("part", "tail {car}")},
        place=(0, 3),
        title=msg("Stay on the tail of"),
        unset=_NOBODY,
    ),
    Part("afterburner", "other", {True: pmsg("part", "afterburner")}, place=(3, 2)),
    Part(
        "autopilot",
        "other",
        {True: pmsg("part", "autopilot")}
        | {
            style: pmsg("part", "autopilot: {style}", style=name)
            for style, name in STYLE_NAMES.items()
        },
        place=(3, 1),
        title=msg("Autopilot"),
        unset=pmsg("autopilot", "off"),
    ),
    Part("turn_round", "other", {True: pmsg("part", "turn round")}, place=(3, 3)),
    Part(
        "lanes",
        "lane",
        {LEFT: pmsg("part", "left {n}"), RIGHT: pmsg("part", "right {n}")},
        place=(1, 0),
        title=msg("Lanes"),
        unset=pmsg("part", "same lane"),
        same=pmsg("part", "same lane"),
    ),
    Part(
        "edge",
        "lane",
        {
            "left": pmsg("part", "left edge"),
            "right": pmsg("part", "right edge"),
            "opposite": pmsg("part", "opposite edge"),
            "inner": pmsg("part", "inner edge"),
            "outer": pmsg("part", "outer edge"),
        },
        place=(1, 1),
        title=msg("Or make for an edge"),
        unset=_NOT_STATED,
    ),
    Part(
        "after",
        "lane",
        {NUMBER: pmsg("part", "after cell {n}")},
        place=(1, 2),
        title=msg("Cells before changing lane"),
        attached=True,
    ),
    Part(
        "crossing",
        "other",
        {
            "left": pmsg("part", "left at the crossing"),
            "right": pmsg("part", "right at the crossing"),
            "straight": pmsg("part", "straight on at the crossing"),
        },
        place=(1, 3),
        title=msg("At the crossing"),
        unset=pmsg("crossing", "no new order"),
    ),
    Part(
        "ram",
        "ram",
        {CAR: pmsg("part", "ram {car}")},
        place=(2, 0),
        title=pmsg("order", "Ram"),
        unset=_NOBODY,
        same=pmsg("part", "no ram"),
    ),
    Part(
        "ram_by",
        "ram",
        {
            "side": pmsg("ram way", "from the side"),
            "rear": pmsg("ram way", "from behind"),
            "head_on": pmsg("ram way", "head-on"),
        },
        place=(2, 1),
        title=msg("Way of ramming"),
        unset=pmsg("ram way", "however possible"),
        attached=True,
    ),
    Part(
        "block",
        "block",
        {CAR: pmsg("part", "block {car}")},
        place=(2, 2),
        title=pmsg("order", "Block"),
        unset=_NOBODY,
        same=pmsg("part", "no block"),
    ),
    Part("pit", "other", {True: pmsg("part", "to the pits")}, place=(4, 0)),
    Part("shove", "other", {True: pmsg("part", "shove wrecks")}, place=(4, 1)),
    Part(
        "drop",
        "other",
        {
            "oil": pmsg("part", "spill oil"),
            "rough": pmsg("part", "strew rubble"),
            "mine": pmsg("part", "lay a mine"),
        },
        place=(4, 2),
        unset=msg("Drop nothing"),
    ),
    Part(
        "on_catch",
        "other",
        {"follow": pmsg("part", "no overtaking")},
        place=(3, 0),
        title=msg("On catching a car"),
        unset=pmsg("catch", "steer round it"),
    ),
    Part(
        "dodge",
        "other",
        {True: pmsg("part", "dodge"), False: pmsg("part", "no dodging")},
        place=(2, 3),
        title=msg("When rammed"),
        unset=pmsg("dodge", "by standing orders"),
    ),
)
PARTS = {part.key: part for part in _DRIVING}
"""By the fields of `Driving`, in the order in which a line says them."""

CONDITIONS: dict[str, Message] = {
    "rams_me": pmsg("part", "{car} rams me"),
    "blocks_me": pmsg("part", "{car} blocks me"),
    "faster_than": pmsg("part", "{car} is faster than {n}"),
    "slower_than": pmsg("part", "{car} is slower than {n}"),
    "lane_taken.left": pmsg("part", "the left lane is taken"),
    "lane_taken.right": pmsg("part", "the right lane is taken"),
    "shot_at": pmsg("part", "{car} has shot at me"),
    "in_range": pmsg("part", "{car} is in range"),
    "lose_control": pmsg("part", "I lose control"),
}
"""By a condition's `when`, and its `side` after a dot. `{n}` is its `speed`."""
IF = pmsg("part", "if {condition}:")
REACTIONS: dict[bool | None, Message] = {
    None: pmsg("part", "reaction:"),
    True: pmsg("part", "drastic reaction:"),
    False: pmsg("part", "calm reaction:"),
}
"""By a reaction's `drastic`."""
HOLD_WORDS = pmsg("part", "hold")
INSTEAD = pmsg("part", "instead")
"""Opens an "if" or a reaction that keeps nothing of the first driving."""

FIRE, SECRET_FIRE = pmsg("part", "fire {car}"), pmsg("part", "secret fire {car}")
SECRET_AUTOPILOT = pmsg("part", "the autopilot fires in secret")
SAVE_ROCKETS = pmsg("part", "save the rockets")
GUN_COUNT = pmsg("part", "guns {n}")
GUN_KINDS: dict[str, Message] = {
    "laser": pmsg("part", "lasers"),
    "autocannon": pmsg("part", "autocannons"),
    "rockets": pmsg("part", "rockets"),
}
"""All the guns of a kind. A number after the word limits them."""

RADIO = pmsg("part", "radio {text}")
HEADING, TURN_HEADING = pmsg("part", "Order:"), pmsg("part", "Order for turn {n}:")

ANYONE_WORDS = pmsg("part", "anyone")
SOMEONE = pmsg("part", "someone")
"""Anyone, in a condition."""
THAT_CAR = pmsg("part", "that car")
"""As a target: the car that has met the condition."""
CAR_NUMBER = pmsg("part", "car {n}")
QUOTED = pmsg("part", '"{text}"')
