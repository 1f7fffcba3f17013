"""How a hit spreads over a car's modules, and what is left."""

from typing import get_args

from board.rules.model import formulas
from board.rules.model.design import has_cockpit, lines
from board.rules.model.events import Blow, Wreck
from board.rules.model.formulas import Term
from board.rules.model.kinds import ModuleHit
from board.rules.model.rulings import Landing, Overrule
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution
from board.track.terms import Face

_FACES: tuple[Face, ...] = get_args(Face)


def strike(
    turn: TurnResolution,
    car: MovingCar,
    face: Face,
    terms: list[Term],
    ruling: Overrule | None,
    parts: int = 1,
    any_face: bool = False,
) -> Blow:
    """Deals the damage that these terms add up to, unless the GM has ruled otherwise.

    Each of its `parts` enters by a line of its own. With `any_face`, a die chooses the face.
    """
    damage = max(0, round(formulas.total(terms)))
    landing = ruling.lands.get(car.name) if ruling else None
    if ruling:
        damage = 0 if ruling.cancel else ruling.damage.get(car.name, damage)
    hits, dice = [], []
    if landing and landing.face:
        face = landing.face
    elif any_face and damage:
        dice.append(turn.referee.roll(car.name, "line", len(_FACES)))
        face = _FACES[dice[-1].value - 1]
    hp = [list(row) for row in car.hp]
    every = lines(car.start.design, face)
    chosen = _chosen_line(landing, len(every))
    for part in range(parts):
        left = (damage + part) // parts
        while left and (live := [ln for ln in every if any(hp[r][c] for r, c in ln)]):
            if chosen is None:
                dice.append(turn.referee.roll(car.name, "line", len(live)))
                line = live[dice[-1].value - 1]
            else:
                line, chosen = every[chosen], None
            for row, column in line:
                if taken := min(left, hp[row][column]):
                    hp[row][column] -= taken
                    left -= taken
                    hits.append(ModuleHit(row, column, taken, destroyed=not hp[row][column]))
    car.hp = tuple(map(tuple, hp))
    return Blow(
        car=car.name,
        face=face,
        terms=formulas.shown(terms),
        damage=damage,
        hits=tuple(hits),
        dice=tuple(dice),
    )


def _chosen_line(landing: Landing | None, count: int) -> int | None:
    return min(landing.line, count) - 1 if landing and landing.line else None


def wreck_if_lost(turn: TurnResolution, car: MovingCar) -> None:
    if car.racing and not has_cockpit(car.start.design, car.hp, turn.house):
        car.status, car.speed, car.due = "wrecked", 0, None
        car.crossing = car.turning_to = None
        turn.events.append(Wreck(time=turn.time, car=car.name, cell=car.cell))
