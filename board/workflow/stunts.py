"""Stunts for the GM to start from: the ready ones, the GM's own, and a rehearsal of one."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from pydantic import ValidationError

from board.base.language import Translator
from board.base.message import pmsg
from board.base.record import Record
from board.race.race import Race
from board.rules.model.dice import BestDice, SecretDice
from board.rules.model.events import Check, Event
from board.rules.model.kinds import Outcome
from board.rules.model.orders import Orders
from board.rules.model.renaming import renamed
from board.rules.model.rulings import CustomCheck, Effects, EventKey, Overrule, Ruling
from board.rules.model.state import Car, State
from board.rules.public.filter import public_view
from board.rules.public.view import PublicView
from board.rules.turn.resolve import resolve
from board.workflow.settings import Settings

DRIVER = "{car}"
"""Stands for the driver in a stunt that is not yet given to one."""
MID_TURN = 0.5


class StuntPattern(Record):
    """A stunt with no driver and no cells."""

    check: CustomCheck
    moves: tuple[Outcome, ...] = ()
    """The outcomes for which the GM is to click a cell."""


def ready_stunts(car: Car, tr: Translator) -> dict[str, StuntPattern]:
    """The stunts that come with the board, harder and costlier the faster the car is going."""
    speed = car.speed

    def pattern(
        label: str, difficulty: int, success: Effects, failure: Effects, moves: bool = True
    ) -> StuntPattern:
        effects: dict[Outcome, Effects] = {"pass": success, "partial": failure, "total": failure}
        check = CustomCheck(car=DRIVER, label=label, difficulty=difficulty, effects=effects)
        return StuntPattern(check=check, moves=("pass",) if moves else ())

    return {
        "short_cut": pattern(
            tr(pmsg("stunt", "Short cut")),
            30 + speed,
            Effects(tell=tr("{car} cuts across the grass and rejoins the road.", car=DRIVER)),
            Effects(
                speed=speed // 3,
                damage={DRIVER: 2 * speed},
                tell=tr("{car} bogs down in the grass and crawls back to the road.", car=DRIVER),
            ),
        ),
        "jump": pattern(
            tr(pmsg("stunt", "Jump")),
            40 + speed,
            Effects(tell=tr("{car} takes off, and lands on all four wheels.", car=DRIVER)),
            Effects(
                speed=0,
                damage={DRIVER: 5 * speed},
                tell=tr("{car} takes off, and comes down nose first.", car=DRIVER),
            ),
        ),
        "handbrake": pattern(
            tr(pmsg("stunt", "Handbrake turn")),
            20 + 2 * speed,
            Effects(
                speed=2 * speed // 3,
                tell=tr("{car} pulls the handbrake and swings the car round.", car=DRIVER),
            ),
            Effects(speed=0, tell=tr("{car} pulls the handbrake and spins to a stop.", car=DRIVER)),
        ),
        "repair": pattern(
            tr(pmsg("stunt", "Repair on the move")),
            35 + speed,
            Effects(mend={DRIVER: 80}, tell=tr("{car} mends the car on the move.", car=DRIVER)),
            Effects(
                speed=speed // 2,
                tell=tr("{car} fumbles with the tools and loses speed.", car=DRIVER),
            ),
            moves=False,
        ),
    }


def stunts_of(race: Race, name: str) -> list[CustomCheck]:
    """The GM's checks for this driver in the open turn."""
    return [one for one in race.rulings if isinstance(one, CustomCheck) and one.car == name]


def given_to(check: CustomCheck, name: str) -> CustomCheck:
    """The same stunt for another driver, with that name in its sentences too."""
    old = re.compile(rf"(?<!\w){re.escape(check.car)}(?!\w)")
    effects = {
        outcome: effects.but(tell=old.sub(lambda _: name, effects.tell))
        for outcome, effects in check.effects.items()
    }
    return renamed(check.but(effects=effects), {check.car: name, name: check.car})


class OwnStunts:
    """The stunts that the GM has kept, for every race on this computer."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def __iter__(self) -> Iterator[StuntPattern]:
        stored: list[object] = self._settings.get("stunts", [])
        for entry in stored:
            with suppress(ValidationError):
                yield StuntPattern.model_validate(entry)

    def keep(self, check: CustomCheck, moves: tuple[Outcome, ...] = ()) -> None:
        """Keeps it under its label, without the cells and the other cars of this turn."""
        check = given_to(check, DRIVER)
        effects = {
            outcome: effects.but(
                cell=None,
                hazard_cell=None,
                damage={name: n for name, n in effects.damage.items() if name == DRIVER},
                mend={name: n for name, n in effects.mend.items() if name == DRIVER},
            )
            for outcome, effects in check.effects.items()
        }
        moved = (outcome for outcome, effects in check.effects.items() if effects.cell)
        moves = tuple(dict.fromkeys([*moves, *moved]))
        kept = StuntPattern(check=check.but(effects=effects), moves=moves)
        self._store([*self._without(check.label), kept])

    def forget(self, label: str) -> None:
        self._store(self._without(label))

    def _without(self, label: str) -> list[StuntPattern]:
        return [pattern for pattern in self if pattern.check.label != label]

    def _store(self, patterns: list[StuntPattern]) -> None:
        stored = [pattern.model_dump(mode="json", exclude_defaults=True) for pattern in patterns]
        self._settings.set("stunts", stored)


def moment_before_corner(race: Race, orders: Orders, name: str) -> float:
    """Returns the time just before the car's first corner, which a short cut is meant to miss."""
    checks = (event for event in _resolved(race, orders, None, [])[1] if isinstance(event, Check))
    times = (check.time for check in checks if (check.car, check.kind) == (name, "corner"))
    corner = next(times, None)
    return MID_TURN if corner is None else max(0, math.ceil(corner * 100 - 1e-6) - 1) / 100


def rehearse(
    race: Race, orders: Orders, old: CustomCheck | None, check: CustomCheck, outcome: Outcome
) -> PublicView:
    """The turn as it would go if this check, in place of the `old` one, had that outcome."""
    key = EventKey(car=check.car, kind="custom", against=check.label, nth=None)
    return public_view(
        race.state, *_resolved(race, orders, old, [check, Overrule(on=key, outcome=outcome)])
    )


def _resolved(
    race: Race, orders: Orders, old: CustomCheck | None, added: list[Ruling]
) -> tuple[State, tuple[Event, ...]]:
    """Resolves the turn with changed rulings.

    Until the turn is resolved, every roll goes well: the race's dice stay unseen.
    """
    rulings = [*(ruling for ruling in race.rulings if ruling != old), *added]
    dice = SecretDice(race.secret) if race.draft else BestDice()
    return resolve(race.state, orders, rulings, dice)
