"""Finds the battles to watch: pairs of cars that are close on the road."""

from itertools import pairwise
from typing import NamedTuple

from board.rules.public.view import CarView, PublicView

_BATTLE_GAP = 12


class Battle(NamedTuple):
    ahead: CarView
    behind: CarView
    gap: int
    closing: int
    """Cells by which the gap shrank in the last turn."""


def battles(view: PublicView) -> list[Battle]:
    """Returns the closest first, and of those the one for the higher place. No car is in two."""
    was = {car.name: car.gap for car in view.before}
    found = []
    for ahead, behind in pairwise(car for car in view.cars if car.status == "racing"):
        gap = (behind.gap or 0) - (ahead.gap or 0)
        before = abs((was.get(behind.name) or 0) - (was.get(ahead.name) or 0))
        if 0 <= gap <= _BATTLE_GAP:
            found.append(Battle(ahead, behind, gap, before - gap))
    chosen: list[Battle] = []
    for battle in sorted(found, key=lambda battle: battle.gap + battle.ahead.place):
        if all(abs(other.ahead.place - battle.ahead.place) > 1 for other in chosen):
            chosen.append(battle)
    return chosen
