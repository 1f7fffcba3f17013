"""All that the page shows one driver, as plain lists. assets/planner/link.js reads them back.

A change that today's page could not read needs a new `FORMAT`.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from board.base.language import Translator
from board.orders.line_words import line_name
from board.publish.planner.road import RoadMap, Spot
from board.report.briefing import neighbours, side_of_pits
from board.report.conditions import conditions
from board.report.post.venues import Venue
from board.report.wording import lap_of, race_title
from board.rules.model.kinds import GunKind
from board.rules.public.odds import CheckAhead, Choices, Move, percent
from board.rules.public.view import CarView, PublicView
from board.track.terms import Pose

_BEHIND, _MOST_BEHIND, _BEYOND, _LEAST_AHEAD = 2, 8, 3, 12
_SIGHT = 20
"""A corner is named if it begins within so many cells past the map."""
_LONGEST_TITLE = 40
_T = TypeVar("_T", bound=Hashable)


def plan_data(
    view: PublicView,
    car: CarView,
    choices: Choices,
    venue: Venue,
    tr: Translator,
    most_rivals: int | None = None,
) -> list[object]:
    """One driver's turn. Corners are named in the players' language."""
    return _Plan(view, car, choices, tr, most_rivals).data(venue)


class _Plan:
    def __init__(
        self, view: PublicView, car: CarView, choices: Choices, tr: Translator, rivals: int | None
    ) -> None:
        self._view, self._car, self._choices, self._tr = view, car, choices, tr
        self._track, self._moves = view.track, _offered(choices)
        paths = [move.path for move, _ in self._moves]
        ahead = max(_LEAST_AHEAD, _BEYOND + max(len(path) - 1 for path in paths))
        self._map = RoadMap(view.track, car.pose, paths, _MOST_BEHIND, ahead)
        # The road behind is shown only as far as something stands or ends on it.
        cells = [other.cell for other in view.cars if other.on_road] + [p[-1].cell for p in paths]
        self._first_row = min(-_BEHIND, *(s.row for s in map(self._map.spot, cells) if s))
        self._poses = {s: p for s, p in self._map.poses.items() if s.row >= self._first_row}
        self._rivals = self._nearest()[:rivals]
        self._corners: list[int] = []

    def data(self, venue: Venue) -> list[object]:
        view, car, choices, house = self._view, self._car, self._choices, self._view.house
        # These two number the corners, so they come before the list of them.
        road, moves = self._road(), self._move_tables()
        notes = [f"{self._tr(line)}." for line in conditions(view, car)]
        private_tags = int(venue.markup == "forum")
        return [
            [self._tr.language, private_tags, _short(race_title(view)), view.turn + 1],
            [lap_of(view, car), view.laps, car.hp, house.shooting.targets if house else 0],
            [choices.drops, choices.pits_ahead, side_of_pits(view, car), notes],
            self._cars(),
            self._corner_list(),
            road,
            self._guns(),
            moves,
        ]

    def _nearest(self) -> list[CarView]:
        """The racing rivals and the wrecks on the map, the nearest first."""
        car, distance = self._car, self._track.road.distance
        others = (other for other in self._view.cars if other.on_road and other is not car)
        found = [other for other in others if other.status == "racing" or self._spot(other.pose)]
        return sorted(found, key=lambda c: (not self._spot(c.pose), distance(car.cell, c.cell)))

    def _spot(self, pose: Pose | None) -> Spot | None:
        spot = pose and self._map.spot(pose.cell)
        return spot if spot in self._poses else None

    def _corner(self, index: int) -> int:
        """A corner's number in this plan."""
        return _number(self._corners, index)

    def _cars(self) -> list[object]:
        """Lists the cars on the page's map, the driver's own first."""
        car, road, found = self._car, self._track.road, []
        # A car that is a lap down may be close by on the road.
        near = {each.car.name: each.cells for each in neighbours(self._view, car)}
        for other in (car, *self._rivals):
            spot, racing = self._spot(other.pose), other.status == "racing"
            end = self._spot(self._choices.targets.get(other.name)) if other is not car else None
            said = line_name(other.name, other.number, self._tr)
            turned = spot and road.traffic(self._poses[spot], other.pose) == "oncoming"
            found.append(
                [
                    other.name,
                    "" if said == other.name else said,
                    other.colour[1:],
                    other.number,
                    other.speed if racing else -1,
                    percent(other.hp / max(1, other.full_hp)),
                    near.get(other.name, (car.gap or 0) - (other.gap or 0)) if racing else 0,
                    int(other.name in self._choices.targets) + 2 * bool(turned),
                    spot or 0,
                    end or 0,
                ]
            )
        return [[*column] for column in zip(*found, strict=True)]

    def _road(self) -> list[object]:
        """The first column and row, a text for each column with a letter a cell, and hazards."""
        view, columns = self._view, [spot.column for spot in self._poses]
        rows = range(self._first_row, self._map.rows.stop)
        lanes = [
            "".join(self._letter(self._poses.get(Spot(column, row))) for row in rows)
            for column in range(min(columns), max(columns) + 1)
        ]
        lying = [*view.hazards, *((cell, "obstacle") for cell in view.obstacles)]
        spots = ((kind, self._map.spot(cell)) for cell, kind in lying)
        things = sorted([kind, *spot] for kind, spot in spots if spot and spot in self._poses)
        return [min(columns), rows.start, lanes, things]

    def _letter(self, pose: Pose | None) -> str:
        """Returns the letter for a cell's kind.

        Finish, pit box, wrong way, junction or plain road. A capital is a corner's number.
        """
        track = self._track
        if pose is None:
            return " "
        if pose.cell in track.plan.finish:
            return "f"
        if pose.cell in track.plan.pits:
            return "p"
        if (entry := track.corner_entry(pose)) and entry.corner is not None:
            return chr(ord("A") + min(25, self._corner(entry.corner)))
        if track.road.wrong_way(pose):
            return "w"
        return "x" if pose.cell in track.road.junction_at else "."

    def _corner_list(self) -> list[object]:
        """Lists the corners that the planner shows.

        They are those on the map and in the moves, and the next one past the map with its distance.
        """
        track, beyond = self._track, {}
        last = max((spot for spot in self._poses if not spot.column), key=lambda spot: spot.row)
        entries = [*filter(None, map(track.corner_entry, self._poses.values()))]
        if self._car.finish_ahead is None and (found := track.next_corner(self._poses[last])):
            cells, entry = found
            if cells <= _SIGHT and entry.corner not in (None, *self._corners):
                beyond[self._corner(entry.corner or 0)] = last.row + cells
                entries.append(entry)
        sides = {entry.corner: entry.inside for entry in entries}
        return [
            [
                _short(self._tr(track.corner_name(index))),
                track.plan.corners[index].grade,
                sides.get(index, ""),
                beyond.get(number, 0),
            ]
            for number, index in enumerate(self._corners)
        ]

    def _guns(self) -> list[object]:
        """Each kind that can hit from some move: its count, damage, and chance by distance."""
        shots = {shot for move, _ in self._moves for shot in move.shots.values()}
        by_kind: dict[GunKind, dict[int, tuple[int, int, int]]] = {}
        for shot in sorted(shots):
            for kind, count, chance, damage in shot.guns:
                by_kind.setdefault(kind, {})[shot.distance] = count, damage, percent(chance)
        found: list[object] = []
        for kind, table in by_kind.items():
            chances = (table[n][2] if n in table else 0 for n in range(max(table) + 1))
            found.append([kind, *table[min(table)][:2], packed(chances)])
        live = (module for row in self._car.modules for module in row if module and module.hp)
        few_shots = any(module.type.gun and module.type.gun.shots for module in live)
        return [self._car.stats.guns, int(few_shots), found, int(self._choices.in_truce)]

    def _move_tables(self) -> list[object]:
        """Three lists that the moves refer to by number, the safest move, and a column a figure."""
        words: list[tuple[str, ...]] = []
        checks: list[tuple[str | int, ...]] = []
        routes: list[tuple[Spot, ...]] = []
        rows = []
        for move, phrases in self._moves:
            path = tuple(self._map.spot(pose.cell) or Spot(0, 0) for pose in move.path)
            route = next((route for route in routes if route[: len(path)] == path), path)
            shots = (move.shots.get(rival.name) for rival in self._rivals)
            rows.append(
                [
                    move.speed,
                    move.lanes,
                    _number(words, phrases),
                    _number(checks, tuple(map(self._check, move.checks))),
                    _number(routes, route),
                    move.speed + 1 - len(path),
                    move.odds.can_wreck + 2 * move.collides,
                    percent(move.odds.clean),
                    percent(move.odds.crash),
                    move.odds.damage,
                    *(shot.distance if shot else 0 for shot in shots),
                ]
            )
        safest = [move for move, _ in self._moves].index(self._choices.safest)
        steps = [packed(n for spot in _bends(route) for n in spot) for route in routes]
        return [words, checks, safest, steps, [*map(packed, zip(*rows, strict=True))]]

    def _check(self, check: CheckAhead) -> str | int:
        return check.kind if check.corner is None else self._corner(check.corner)


def _offered(choices: Choices) -> list[tuple[Move, tuple[str, ...]]]:
    """Each move with the phrases that its line needs besides speed and lanes.

    Like moves lie together, fastest first, since that packs best. Of two that end alike, the
    riskier is left out.
    """
    best: dict[tuple[int, Pose], Move] = {}
    for move in choices.moves:
        rival = best.setdefault((move.speed, move.path[-1]), move)
        if move.odds.clean > rival.odds.clean:
            best[move.speed, move.path[-1]] = move
    kept = {id(move): move for move in (*best.values(), choices.safest)}.values()
    moves = sorted(kept, key=lambda m: ((m.turns_off and m.crossing) or "", m.lanes, -m.speed))
    found = [(move, _phrases(move)) for move in moves]
    if choices.to_pits:
        found.append((choices.to_pits, ("pit",)))
    if choices.turn_round:
        found.append((choices.turn_round, ("turn_round",)))
    return found


def _phrases(move: Move) -> tuple[str, ...]:
    crossing = (f"crossing.{move.crossing}",) if move.crossing else ()
    return crossing + ("afterburner",) * move.afterburner


def _bends(route: Sequence[Spot]) -> Iterable[tuple[int, int]]:
    """How each step differs from one straight ahead."""
    steps = [(b.column - a.column, b.row - a.row - 1) for a, b in pairwise(route)]
    while steps and steps[-1] == (0, 0):
        steps.pop()
    return steps


def _number(known: list[_T], item: _T) -> int:
    """An item's index in a list, to which it is added if it is new."""
    if item not in known:
        known.append(item)
    return known.index(item)


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_TITLE else name[: _LONGEST_TITLE - 1] + "…"


def packed(numbers: Iterable[int]) -> str:
    """Whole numbers as text: each one's difference from the last, five bits to a character."""
    text = []
    for last, number in pairwise((0, *numbers)):
        bits = 2 * (number - last) if number >= last else 2 * (last - number) - 1
        while bits >= 32:
            text.append(chr(63 + 32 + bits % 32))
            bits //= 32
        text.append(chr(63 + bits))
    return "".join(text)
