"""The chance of one car's guns to hit each rival, as the resolver would fire them."""

from collections.abc import Mapping

from board.rules.model import formulas
from board.rules.model.dice import BestDice
from board.rules.model.equipment import why_no_fire
from board.rules.model.events import Check, Volley
from board.rules.model.orders import Order
from board.rules.model.state import State
from board.rules.public.odds import GunOdds, ShotOdds
from board.rules.turn.resolution import TurnResolution
from board.rules.turn.shooting import fire_all
from board.track.terms import Pose


class Gunnery:
    """Fires once for each distance, and takes that result for every rival at that distance."""

    def __init__(self, state: State, name: str, targets: Mapping[str, Pose]) -> None:
        """Takes the `targets` as they will stand when the guns fire."""
        self._state, self._name = state, name
        armed = state.numbers(state.car(name)).guns
        self._targets = {other: at for other, at in targets.items() if armed and other != name}
        self._board = TurnResolution(state, (), BestDice())
        self._by_distance: dict[int, ShotOdds | None] = {}

    def shots(self, pose: Pose) -> dict[str, ShotOdds]:
        """The shots from a pose at each rival that is in range and in sight."""
        if why_no_fire(self._state, pose.cell):
            return {}
        road, found = self._state.track.road, {}
        for target, at in self._targets.items():
            # Two cars never end on one cell: one of them will be next to it.
            distance = max(1, road.distance(pose.cell, at.cell))
            known = self._by_distance.get(distance, True)
            if not (known and road.line_of_fire(pose, at)):
                continue
            if known is True:
                own = pose if pose.cell != at.cell else road.ahead(pose) or pose
                self._by_distance[distance] = self._fire(own, target, distance)
            if shot := self._by_distance[distance]:
                found[target] = shot
        return found

    def _fire(self, pose: Pose, target: str, distance: int) -> ShotOdds | None:
        turn = self._board.fork(())
        turn.cars = {name: turn.cars[name] for name in (self._name, target)}
        turn.cars[self._name].pose, turn.cars[target].pose = pose, self._targets[target]
        fire_all(turn, {self._name: Order(fire=(target,))})
        guns, chances = [], []
        for event in turn.events:
            if isinstance(event, Check):
                chances.append(formulas.odds(turn.house, event.difficulty)["pass"])
            elif isinstance(event, Volley):
                chance, damage = sum(chances) / len(chances), event.blow.damage // event.guns
                guns.append(GunOdds(event.gun, event.guns, chance, damage))
                chances = []
        return ShotOdds(distance, tuple(guns)) if guns else None
