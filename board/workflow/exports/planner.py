"""The planner: its page for a host, the drivers' links to it, and the file that holds a turn."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from board.base.files import write_whole
from board.base.language import Translator
from board.base.message import RefusedError, msg
from board.publish.planner.link import driver_link, link_text
from board.publish.planner.page import planner_page
from board.publish.planner.plan import plan_data
from board.race.race import Race
from board.report.post.venues import Venue
from board.rules.public.private_report import PrivateReport
from board.workflow.exports.odds import outlook_after


def with_links(
    reports: Iterable[PrivateReport],
    race: Race,
    turn: int,
    tr: Translator,
    venue: Venue,
    address: str,
) -> list[PrivateReport]:
    """The private reports of a turn, each racing driver's with the link that plans the next."""
    view, outlook, found = race.public_view(turn), outlook_after(race, turn), []
    for report in reports:
        choices = outlook.of(report.car)
        link = choices and driver_link(address, view, view.car(report.car), choices, venue, tr)
        found.append(replace(report, choices=choices, planner_link=link or ""))
    return found


def sample_link(race: Race, tr: Translator, venue: Venue, address: str) -> str:
    """The leader's link. If the race is over, it is the one from its grid."""
    for turn in (race.published, 0):
        view = race.public_view(turn)
        for car in view.cars:
            if choices := outlook_after(race, turn).of(car.name):
                return driver_link(address, view, car, choices, venue, tr)
    raise RefusedError(msg("No car is racing, so there is no move to plan."))


def save_page(path: Path, tr: Translator) -> None:
    """Saves the page that the GM puts on a host. It holds no race."""
    write_whole(path, planner_page(tr.language).encode())


def save_turn_file(race: Race, turn: int, tr: Translator, venue: Venue, path: Path) -> None:
    """Saves the page with every racing driver's next turn inside it."""
    view, choices = race.public_view(turn), outlook_after(race, turn).of_all()
    if not choices:
        raise RefusedError(msg("No car is racing, so there is no move to plan."))
    cars = sorted((car for car in view.cars if car.name in choices), key=lambda car: car.number)
    texts = [link_text(plan_data(view, car, choices[car.name], venue, tr)) for car in cars]
    write_whole(path, planner_page(tr.language, texts).encode())
