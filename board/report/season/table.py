"""A season's table in a post, with who can still win the title and the races to come."""

from collections.abc import Iterator

from board.base.language import Translator
from board.base.message import Message, joined, msg, nmsg, pmsg
from board.base.short_names import short_names
from board.report.post.blocks import Block, Bullets, Heading, Paragraph, Table
from board.report.post.league import season_rules
from board.report.title_race import points_left, season_stage, title_race
from board.report.wording import listed
from board.rules.public.scoring import season_now
from board.rules.public.season import Adjustment, Result, Round, SeasonView
from board.rules.public.view import PublicView
from board.text.track_names import track_name
from board.text.words import WEATHER

_PLACES_SHOWN = 6
"""The places of so many of the last races fit a phone."""


def season_table(season: SeasonView, tr: Translator) -> Iterator[Block]:
    """Yields the table as a post of its own."""
    yield Heading(f"{season.title} — {tr(season_stage(season))}")
    yield from _table(season, tr)
    yield from _last_bonuses(season, tr)
    yield from _rulings(season, 0, tr)
    yield from _title_and_calendar(season, tr)


def season_in_report(view: PublicView, tr: Translator) -> Iterator[Block]:
    """Yields what a race's first and last posts say of its season."""
    if not (season := season_now(view)) or (view.turn and not view.over):
        return
    races = len(season.rounds)
    if view.turn:
        yield Heading(tr("The season after race {n} of {races}", n=season.number, races=races))
        yield from _table(season, tr)
        yield from _last_bonuses(season, tr)
        yield from _rulings(season, season.number, tr)
        yield from _title_and_calendar(season, tr)
        return
    yield Heading(tr("The season: race {n} of {races}", n=season.number, races=races))
    if season.races_run:
        yield from _table(season, tr)
        yield from _rulings(season, season.number - 1, tr)
        yield Paragraph(tr(title_line(season)))
    elif view.house:
        yield Bullets([tr(rule) for rule in season_rules(view.house)])


def title_line(season: SeasonView) -> Message:
    """Names the champion, or all who can still win the title."""
    if season.champion:
        return title_race(season)
    return joined(" ", [title_race(season, most_named=len(season.drivers)), points_left(season)])


def adjustment_line(season: SeasonView, made: Adjustment) -> Message:
    return msg(
        "By the GM's ruling, {name}: {points}. Reason: {reason}",
        name=season.driver(made.driver).name,
        points=f"{made.points:+}".replace("-", "−"),
        reason=made.reason,
    )


def place_mark(result: Result | None) -> str:
    """A place in one race: × for a car that did not finish, and a dash for a missed race."""
    return "–" if not result else str(result.place) if result.finished else "×"


def round_facts(race: Round, tr: Translator) -> str:
    """Such as "Frost Pass, 2 laps, Rain". Dry weather goes unsaid."""
    weather = WEATHER[race.weather] if race.weather else pmsg("weather", "Changeable")
    facts = [track_name(tr, race.track), tr(nmsg("{n} lap", "{n} laps", race.laps))]
    return ", ".join(facts if race.weather == "dry" else [*facts, tr(weather).lower()])


def short_names_of(season: SeasonView) -> dict[str, str]:
    """By the driver's id."""
    short = short_names(tuple(sorted(driver.name for driver in season.drivers)))
    return {driver.id: short[driver.name] for driver in season.drivers}


def _table(season: SeasonView, tr: Translator) -> Iterator[Block]:
    run = [n for n, race in enumerate(season.rounds, 1) if race.results is not None]
    head = ["", tr(pmsg("column", "Driver")), tr(pmsg("column", "Pts"))]
    head += [tr(pmsg("column", "R{n}", n=n)) for n in run[-_PLACES_SHOWN:]]
    names, rows = short_names_of(season), []
    for row in season.table():
        marks = [place_mark(result) for result in row.results[-_PLACES_SHOWN:]]
        rows.append([f"{row.place}.", names[row.driver.id], str(row.points), *marks])
    yield Table([head, *rows], "><" + ">" * (len(head) - 2))
    legend = {"×": msg("× did not finish"), "–": msg("– did not start")}
    if used := [words for mark, words in legend.items() if any(mark in row[3:] for row in rows)]:
        yield Paragraph(tr(joined(", ", used)))


def _last_bonuses(season: SeasonView, tr: Translator) -> Iterator[Block]:
    """Yields the bonuses of the last race that is over."""
    results = next((race.results for race in reversed(season.rounds) if race.results), ())
    lines = []
    for result in results:
        name = season.driver(result.driver).name
        if result.best_lap and season.rules.best_lap:
            lines.append(tr("Bonus for the best lap: {name}.", name=name))
        if result.wrecked and season.rules.wreck and season.rules.wrecks_counted:
            victims = listed([season.driver(id).name for id in result.wrecked])
            lines.append(tr("Bonus for a wreck: {name} ({victims}).", name=name, victims=victims))
    yield from [Bullets(lines)] if lines else ()


def _rulings(season: SeasonView, since: int, tr: Translator) -> Iterator[Block]:
    """Yields the points that the GM has added or taken, from the start of race `since` on."""
    made = (each for each in season.counted_adjustments if each.after >= since)
    lines = [tr(adjustment_line(season, each)) for each in made]
    yield from [Bullets(lines)] if lines else ()


def _title_and_calendar(season: SeasonView, tr: Translator) -> Iterator[Block]:
    if season.races_run and season.drivers:
        yield Paragraph(tr(title_line(season)))
    to_come = [
        tr("Race {n}: {about}.", n=number, about=round_facts(race, tr))
        for number, race in enumerate(season.rounds, 1)
        if race.results is None
    ]
    if to_come:
        yield from (Heading(tr("Still to be raced")), Bullets(to_come))
