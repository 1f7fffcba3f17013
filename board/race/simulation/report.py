"""A simulation's findings, as JSON and as text."""

from collections.abc import Iterator, Sequence
from typing import Any

from board.base.language import Translator
from board.base.message import msg, nmsg
from board.orders.order_words import STYLE_NAMES
from board.race.simulation.trial import CornerLane, Group, Tally, Trial
from board.race.simulation.usage import usage_findings, usage_lines
from board.rules.model.kinds import OUTCOMES
from board.track.track import Track

_WORST_CELLS = 5


def findings(trial: Trial, tally: Tally, tr: Translator) -> dict[str, Any]:
    """Returns what a trial has found, as JSON.

    The keys are public: the designer's guide lists them.
    """
    track = trial.empty_race.track
    square = track.geometry.square
    corners: list[int | None] = [*track.corner_numbers]
    if any(corner is None for (corner, _), _ in tally.corner_checks):
        corners.append(None)
    return {
        "track": track.plan.title,
        "house": trial.empty_race.house.base,
        "seed": trial.seed,
        "races": tally.races,
        "cars": trial.cars,
        "laps": trial.empty_race.position.laps,
        "turns_per_race": round(tally.turns / tally.races, 2),
        "turns_per_lap": round(tally.lap_milliturns / tally.laps / 1000, 2) if tally.laps else None,
        "finishers": tally.statuses["finished"],
        "wrecks": tally.statuses["wrecked"],
        "early_wrecks": tally.early_wrecks,
        "pit_stops": tally.pit_stops,
        "stuck": tally.statuses["racing"],
        "corners": [_corner(track, tally, corner, tr) for corner in corners],
        **usage_findings(track, tally.usage),
        "slots": [_wins(tally, "slot", slot) for slot in range(1, trial.cars + 1)],
        "designs": [_wins(tally, "design", design) for design in sorted(trial.designs)],
        "styles": [_wins(tally, "style", style) for style in dict.fromkeys(trial.styles)],
        "crashes": [
            {"cell": list(square(cell)), "collisions": count, "wrecks": tally.wrecks[cell]}
            for cell, count in sorted(
                tally.crashes.items(), key=lambda item: (-item[1], square(item[0]))
            )
        ],
    }


def _corner(track: Track, tally: Tally, corner: int | None, tr: Translator) -> dict[str, Any]:
    lanes = sorted({lane for (checked, lane), _ in tally.corner_checks if checked == corner})
    return {
        "number": None if corner is None else track.corner_numbers[corner],
        "name": tr(track.corner_name(corner)),
        "lanes": [_lane(tally, (corner, lane)) for lane in lanes],
    }


def _lane(tally: Tally, place: CornerLane) -> dict[str, Any]:
    outcomes = {outcome: tally.corner_checks[place, outcome] for outcome in OUTCOMES}
    checks = sum(outcomes.values())
    return {
        "lane": place[1],
        "checks": checks,
        "partial": outcomes["partial"],
        "total": outcomes["total"],
        "failure_rate": round(1 - outcomes["pass"] / checks, 4),
    }


def _wins(tally: Tally, group: Group, member: str | int) -> dict[str, Any]:
    key = group, str(member)
    return {group: member, "starts": tally.entries[key], "wins": tally.wins[key]}


def heading(found: dict[str, Any], tr: Translator) -> str:
    races = nmsg("{n} race", "{n} races", found["races"])
    cars = nmsg("{n} car", "{n} cars", found["cars"])
    laps = nmsg("{n} lap", "{n} laps", found["laps"])
    return f"{found['track']}: {tr(races)}, {tr(cars)}, {tr(laps)}"


def report(found: dict[str, Any], tr: Translator) -> Iterator[str]:
    starts = found["races"] * found["cars"]
    yield heading(found, tr)
    totals = [
        [tr("Turns per lap"), f"{found['turns_per_lap']:.1f}" if found["turns_per_lap"] else "-"],
        [tr("Turns per race"), f"{found['turns_per_race']:.1f}"],
        [tr("Finishers"), _share(found["finishers"], starts)],
        [tr("Wrecks"), _share(found["wrecks"], starts)],
        [tr("Stuck on the road"), _share(found["stuck"], starts)],
    ]
    yield from _table(totals)
    if any(corner["lanes"] for corner in found["corners"]):
        yield from ("", tr("Failed corner checks, by lane from the outside"))
        yield from _table(_corner_rows(found["corners"]))
    if lines := list(usage_lines(found)):
        yield from ("", tr("Forks, pits, hazards and cover"))
        yield from (f"  {tr(line)}" for line in lines)
    styles: dict[str, str] = {style: tr(name) for style, name in STYLE_NAMES.items()}
    for group, title in (
        ("slot", msg("Wins by grid slot")),
        ("design", msg("Wins by design")),
        ("style", msg("Wins by driving style")),
    ):
        if len(found[f"{group}s"]) == 1:
            continue
        yield from ("", tr(title))
        labels = styles if group == "style" else {}
        yield from _table(
            [
                [labels.get(row[group], str(row[group])), _share(row["wins"], found["races"])]
                for row in found[f"{group}s"]
            ]
        )
    if worst := found["crashes"][:_WORST_CELLS]:
        yield from ("", tr("Cells with the most collisions"))
        yield from _table([[str(tuple(row["cell"])), str(row["collisions"])] for row in worst])


def _corner_rows(corners: list[dict[str, Any]]) -> list[list[str]]:
    lanes = sorted({row["lane"] for corner in corners for row in corner["lanes"]})
    rows = [["", *map(str, lanes)]]
    for corner in corners:
        cells = {row["lane"]: _failures(row) for row in corner["lanes"]}
        rows.append([corner["name"], *(cells.get(lane, "-") for lane in lanes)])
    return rows


def _failures(lane: dict[str, Any]) -> str:
    return f"{lane['partial'] + lane['total']}/{lane['checks']} {lane['failure_rate']:4.0%}"


def _share(count: int, whole: int) -> str:
    return f"{count} {count / whole:5.0%}"


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *values in rows:
        cells = (value.rjust(width) for value, width in zip(values, widths[1:], strict=True))
        yield "   ".join(["  " + label.ljust(widths[0]), *cells])
