"""The garage between races: the players' changed cars, judged against their own budgets."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from board.base.language import Translator
from board.base.message import Message, joined
from board.race.content.toml_file import read_text
from board.reading.thread.html import MAX_HTML
from board.report.season.garage import car_changes
from board.rules.model.design import Design, check_design, price
from board.rules.model.house import HouseRules
from board.season.budgets import speed_problem, with_budget
from board.season.record import SeasonDriver, SeasonRecord
from board.season.season import Season
from board.workflow.designs import Verdict, judge_design
from board.workflow.posted_cars import UnreadPost, read_posted_cars


class Refit(NamedTuple):
    """A car that a driver asks for."""

    driver: SeasonDriver
    verdict: Verdict
    budget: int
    changes: Message
    """From the car that the driver has."""

    def reply(self, tr: Translator) -> str:
        return f"{self.driver.name}\n{self.verdict.reply(tr)}"


class GarageThread(NamedTuple):
    refits: list[Refit]
    """Those that differ from the drivers' present cars."""
    unread: list[UnreadPost]

    @property
    def legal(self) -> dict[str, Design]:
        """By the driver's id."""
        return {r.driver.id: r.verdict.design for r in self.refits if not r.verdict.problems}


def house_for(season: Season, driver: SeasonDriver) -> HouseRules:
    """The house rules with this driver's budget in them."""
    return with_budget(season.record.house, season.budgets[driver.id])


def judge_car(season: Season, driver: SeasonDriver, design: Design) -> Verdict:
    verdict = judge_design(design, house_for(season, driver))
    if not verdict.problems and (problem := speed_problem(design, season.record.house)):
        return verdict._replace(problems=[problem])
    return verdict


def car_warning(season: Season, driver: SeasonDriver) -> Message | None:
    """Why a driver's car is not legal: the GM has let it in, or a correction has cut the budget."""
    problems = judge_car(season, driver, driver.design).problems
    return joined("; ", problems) if problems else None


def read_garage_thread(season: Season, text: str, html: str = "") -> GarageThread:
    """Reads each driver's last posted car. One that is posted with no name keeps the old one."""
    house = season.record.house
    drivers = {d.name: d for d in season.record.drivers if d.left is None}
    known_as = {name: [*driver.nicknames, *driver.accounts] for name, driver in drivers.items()}
    posted, refits = read_posted_cars(text, house, known_as, html), []
    for name, design in posted.cars.items():
        old = drivers[name].design
        if design.name in ("", old.name, old.name_ru):
            design = design.but(name=old.name, name_ru=old.name_ru)
        if (design.name, design.layout, design.overrides) != (old.name, old.layout, old.overrides):
            verdict = judge_car(season, drivers[name], design)
            budget = season.budgets[drivers[name].id]
            refits.append(Refit(drivers[name], verdict, budget, car_changes(old, design, house)))
    return GarageThread(refits, list(posted.unread))


def read_garage_file(season: Season, path: Path) -> GarageThread:
    """A file whose name ends in .html is read as the clipboard's HTML is."""
    if path.suffix.lower() in (".html", ".htm"):
        return read_garage_thread(season, "", read_text(path, MAX_HTML))
    return read_garage_thread(season, read_text(path))


def car_history(season: Season, driver: SeasonDriver, tr: Translator) -> list[tuple[Design, str]]:
    """Each car that a driver has had, with its first race, its price and what changed."""
    house, history = season.record.house, list[tuple[Design, str]]()
    for number, design in sorted(driver.cars.items()):
        name = design.name_in(tr.language) or tr("New car")
        lines = [tr("From race {n}: {name}", n=number, name=name)]
        lines[0] += f" ({price(design, house)})" if house.car.budget else ""
        lines += [tr(car_changes(history[-1][0], design, house))] if history else []
        history.append((design, "\n".join(lines)))
    return history


def set_cars(season: Season, designs: Mapping[str, Design]) -> Season:
    """Gives drivers, by id, their cars from the next race on. Any that can be built is taken."""

    def change(now: Season) -> SeasonRecord:
        record, number = now.record, now.next_number
        for id, design in designs.items():
            check_design(design, record.house)
            driver = record.driver(id)
            cars = {first: car for first, car in driver.cars.items() if first < number}
            if not cars or cars[max(cars)] != design:
                cars[number] = design
            record = record.with_driver(driver.but(cars=cars))
        return record

    return season.change(change)
