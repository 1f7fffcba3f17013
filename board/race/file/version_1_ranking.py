"""Places and gaps as format 1's program worked them out, for its files do not hold them.

Frozen: it shares no code with the rules, so that no change to them can alter an old turn.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

_Cell = tuple[int, int]
_Pose = tuple[_Cell, int]
"""A way is 0 to 3, clockwise from north. A side is -1 for left and 1 for right."""
_WAYS, _FAR = "NESW", 10**6


def _beyond(cell: _Cell, way: int) -> _Cell:
    return cell[0] + (0, 1, 0, -1)[way % 4], cell[1] + (-1, 0, 1, 0)[way % 4]


class Version1Course:
    def __init__(self, plan: Any) -> None:
        self._arrows = {
            (x, y): [way for way in range(4) if _WAYS[way] in letters]
            for x, y, letters in plan["arrows"]
        }
        self._ahead = cache(self._next)
        sources = defaultdict(list)
        for pose in (pose for cell in self._arrows for pose in self._poses(cell)):
            for via, to in self._steps(pose):
                sources[to].append((pose, via))
        gates = [{(x, y) for x, y in gate} for gate in (*plan["checkpoints"], plan["finish"])]
        self._stages: list[dict[_Pose, int]] = []
        for gate in reversed(gates):
            self._stages.insert(0, self._distances(gate, sources))
        line = (pose for cell in gates[-1] for pose in self._poses(cell))
        self._lap = min((self._stages[0].get(pose, _FAR) for pose in line), default=_FAR)

    def _distances(self, gate: set[Any], sources: dict[Any, list[Any]]) -> dict[_Pose, int]:
        """Counts the cells from each pose through this gate and the later ones."""
        later = self._stages[:1]
        queue = sorted(
            (1 + sum(stage.get(to, _FAR) for stage in later), pose)
            for to, steps in sources.items()
            for pose, via in steps
            if (to[0] in gate or via in gate) and (later or pose[0] not in gate)
        )
        found: dict[_Pose, int] = {}
        while queue and queue[0][0] < _FAR:
            cells, pose = heapq.heappop(queue)
            if pose not in found:
                found[pose] = cells
                for earlier, _ in sources.get(pose, ()):
                    heapq.heappush(queue, (cells + 1, earlier))
        return found

    def ranking(self, position: Any) -> list[tuple[str, int | None]]:
        cars = position["cars"]
        left = {car["name"]: self._to_go(car, position["laps"]) for car in cars}
        racing = {car["name"] for car in cars if car["status"] == "racing"}
        won = any(car["finished_at"] for car in cars)
        leader = 0 if won else min(map(left.__getitem__, racing), default=0)

        def rank(car: Any) -> tuple[object, ...]:
            group = 0 if car["finished_at"] else 2 if car["status"] == "retired" else 1
            score = car["finished_at"] or [left[car["name"]], -car["speed"]]
            return group, score, car["cell"], car["name"]

        names = (car["name"] for car in sorted(cars, key=rank))
        return [(name, left[name] - leader if name in racing else None) for name in names]

    def _to_go(self, car: Any, laps: int) -> int:
        done, passed, behind = car["progress"]
        stage = self._stages[-1 if behind else min(passed, len(self._stages) - 1)]
        pose = (car["cell"][0], car["cell"][1]), _WAYS.index(car["heading"])
        if pose not in stage and self._wrong(pose):
            row = (near for side in (-1, 1) for near in self._across(pose, side))
            pose = next((p for p in row if not self._wrong(p)), (pose[0], self._out(pose) ^ 2))
        near = [pose] if pose in stage else self._poses(pose[0])
        to_line = min((stage.get(p, _FAR) for p in near), default=_FAR)
        return int(to_line + (laps - done - 1 + behind) * self._lap)

    def _entries(self, cell: _Cell) -> list[int]:
        return [way for way in range(4) if way in self._arrows.get(_beyond(cell, way ^ 2), ())]

    def _poses(self, cell: _Cell) -> list[_Pose]:
        arrows = self._arrows.get(cell, [])
        ways = [way for way in self._entries(cell) if arrows and way ^ 2 not in arrows]
        if not ways or len(arrows) > 1:
            ways += [way for way in arrows if way not in ways and way ^ 2 not in arrows]
        return [(cell, way) for way in sorted(ways, key=lambda way: way not in arrows)]

    def _wrong(self, pose: _Pose) -> bool:
        return pose[1] ^ 2 in self._arrows[pose[0]]

    def _out(self, pose: _Pose) -> int:
        cell, way = pose
        ways = [w ^ 2 for w in self._entries(cell)] if self._wrong(pose) else self._arrows[cell]
        return next((w for w in (way, (way - 1) % 4, (way + 1) % 4) if w in ways), way)

    def _leave(self, cell: _Cell, way: int, wrong: bool) -> _Pose | None:
        pose = _beyond(cell, way), way
        return pose if pose[0] in self._arrows and self._wrong(pose) == wrong else None

    def _next(self, pose: _Pose) -> _Pose | None:
        return self._leave(pose[0], self._out(pose), self._wrong(pose))

    def _follow(self, pose: _Pose, cells: int) -> list[_Cell]:
        to = self._ahead(pose) if cells and pose[0] in self._arrows else None
        return [to[0], *self._follow(to, cells - 1)] if to else []

    def _beside(self, pose: _Pose, side: int) -> _Pose | None:
        (cell, way), out, arrows = pose, self._out(pose), self._arrows
        behind, near = _beyond(cell, way ^ 2), _beyond(cell, way + side)
        if arrows[cell] == [way]:
            if near not in arrows:
                return None
            if arrows[near] == arrows.get(_beyond(near, way ^ 2)) == [way]:
                return near, way
        places = [(_beyond(cell, w + side), w, w) for w in (way, out)]
        if out == (way + side) % 4:
            places = [(_beyond(behind, out), way, out)]
        own = self._follow(pose, 3) + self._follow((behind, way ^ 2), 2)
        for near, entering, leaving in places:
            if near in arrows and near not in own:
                poses = self._poses(near) + [(near, w ^ 2) for w in arrows[near]]
                found = [p for p in poses if p[1] == entering]
                if found := found or [p for p in poses if self._out(p) == leaving]:
                    return found[0]
        return None

    def _across(self, pose: _Pose, side: int) -> Iterator[_Pose]:
        seen = {pose[0]}
        while (near := self._beside(pose, side)) and near[0] not in seen:
            seen.add(near[0])
            yield (pose := near)

    def _steps(self, pose: _Pose) -> Iterator[tuple[_Cell, _Pose]]:
        """Each with the cell that it passes through."""
        for way in self._arrows[pose[0]]:
            if to := self._leave(pose[0], way, False):
                yield to[0], to
        for via in (self._beside(pose, -1), self._beside(pose, 1)):
            to = self._ahead(via) if via and not self._wrong(via) else None
            if via and to and to[0] != pose[0] and to != self._ahead(pose):
                yield via[0], to
