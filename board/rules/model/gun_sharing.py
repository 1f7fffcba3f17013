"""Decides which of a car's guns fire at which of its targets."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from board.rules.model.equipment import Mount, loaded_guns, why_no_fire
from board.rules.model.orders import Fire
from board.rules.model.state import Car, State
from board.track.terms import Pose


class Share(NamedTuple):
    """The guns that a target gets."""

    distance: int
    in_sight: bool
    firing: list[Mount]
    short: int
    """How many more were assigned to it, and cannot reach it."""
    too_far: bool
    """No gun fires because of the distance."""


def share_guns(
    state: State, car: Car, order: Fire, pose: Pose, targets: Mapping[str, Pose]
) -> dict[str, Share]:
    """Shares the guns of a car that stands at `pose` between those of its targets that are there.

    An assigned gun stays with its target even if it falls short. The others are shared evenly
    between the targets that they can reach, an odd one to the earlier or the open target.
    """
    if why_no_fire(state, pose.cell):
        return {}
    road, ready = state.track.road, _ready_guns(state, car, order)
    names = list(dict.fromkeys(order.fire))[: state.house.shooting.targets]
    cells = {
        name: road.distance(pose.cell, targets[name].cell) for name in names if name in targets
    }
    seen = {name: cells[name] for name in cells if road.line_of_fire(pose, targets[name])}
    sharing = _Sharing(list(ready), order, seen, names)
    sharing.assign_kinds()
    sharing.assign_counts()
    sharing.share_the_rest()
    shares = {}
    for name, guns in sharing.shares.items():
        if name in cells:
            firing = [mount for mount in guns if sharing.reaches(mount, name)]
            longest = max((mount.gun.range for mount in guns or ready), default=cells[name])
            short, too_far = len(guns) - len(firing), cells[name] > longest
            shares[name] = Share(cells[name], name in seen, firing, short, too_far)
    return shares


def _ready_guns(state: State, car: Car, order: Fire) -> list[Mount]:
    """The loaded guns, but for the rockets that the order saves."""
    named = {kind for guns in order.guns.values() if isinstance(guns, dict) for kind in guns}
    return [
        mount
        for mount in loaded_guns(state, car)
        if not (order.save_rockets and mount.gun.shots and mount.gun.kind not in named)
    ]


class _Sharing:
    def __init__(
        self, guns: list[Mount], order: Fire, distances: Mapping[str, int], targets: list[str]
    ) -> None:
        self._spare, self._distances = guns, distances
        self.shares: dict[str, list[Mount]] = {t: [] for t in sorted(targets, key=order.is_secret)}
        asked = {target: order.guns.get(target, {}) for target in self.shares}
        self._counts = {t: guns for t, guns in asked.items() if isinstance(guns, int)}
        self._kinds = {t: guns for t, guns in asked.items() if isinstance(guns, dict)}

    def assign_kinds(self) -> None:
        """Gives the targets the guns that the order names by kind.

        A number of rockets is exact, so rockets of a named kind that are left over are held.
        """
        for target, kinds in self._kinds.items():
            for kind, count in kinds.items():
                if count != "all":
                    self._take(target, [m for m in self._spare if m.gun.kind == kind], count)
        for mount in list(self._spare):
            named = {t: k[mount.gun.kind] for t, k in self._kinds.items() if mount.gun.kind in k}
            if takers := [target for target, count in named.items() if count == "all"]:
                takers = self._in_reach(mount, takers) or takers
                self._take(min(takers, key=lambda target: len(self.shares[target])), [mount], 1)
            elif named and mount.gun.shots:
                self._spare.remove(mount)

    def assign_counts(self) -> None:
        for target, count in self._counts.items():
            self._take(target, self._spare, count)

    def share_the_rest(self) -> None:
        """Shares the remaining guns among the targets.

        A target with no guns of its own comes first, and so does a gun with no choice.
        """
        unarmed = [target for target, kinds in self._kinds.items() if not kinds]
        choices = {}
        for mount in self._spare:
            others = [t for t, kinds in self._kinds.items() if mount.gun.kind not in kinds]
            choices[mount] = self._in_reach(mount, unarmed) or self._in_reach(mount, others)
        given = Counter[str]()
        for mount in sorted(filter(choices.get, choices), key=lambda mount: len(choices[mount])):
            target = min(choices[mount], key=given.__getitem__)
            given[target] += 1
            self.shares[target].append(mount)

    def reaches(self, mount: Mount, target: str) -> bool:
        return target in self._distances and self._distances[target] <= mount.gun.range

    def _in_reach(self, mount: Mount, targets: list[str]) -> list[str]:
        return [target for target in targets if self.reaches(mount, target)]

    def _take(self, target: str, guns: list[Mount], count: int) -> None:
        """Gives a target so many of these guns, those that reach it first."""
        for mount in sorted(guns, key=lambda mount: not self.reaches(mount, target))[:count]:
            self._spare.remove(mount)
            self.shares[target].append(mount)
