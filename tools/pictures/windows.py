"""Pictures of the window, which is worked by the tests' driver."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pygame

from board.base.language import Language
from board.publish.picture.images import as_image
from board.race.race import Race
from board.rules.model.events import Check
from board.rules.model.orders import Order
from tests.ui.driver import Driver
from tests.ui.race.gm import Gm
from tools.pictures.race import fight, played
from tools.pictures.season import after_two_races

_STORY = {
    "en": "The cockpit smells of burnt rubber, and the corner is coming up fast.\n"
    "I speed up to {speed} and fire at {rival}. Then I jump over two kerbs.\nRadio: Make way!",
    "ru": "Трибуны ревут, солнце слепит глаза.\nРазгоняюсь до {speed}, "
    "цель: {rival}. Потом прыгаю через бордюр.\nРация: Дорогу!",
}


@contextmanager
def _window(language: Language, path: Path) -> Iterator[Driver]:
    with closing(Driver(language=language)) as driver:
        yield driver
        # The ground is baked between frames.
        driver.wait(0.5, frames=120)
        as_image(driver.app.ui.surface).save(path, quality=80)


def _before_the_fight(language: Language) -> Race:
    """With the orders in."""
    race = fight(language)
    race.undo()
    race.back_to_orders()
    return race


def roster(language: Language, path: Path) -> None:
    with _window(language, path) as driver:
        driver.app.routes.new_season()
        driver.step()
        cars = played(language, attempt=0, turns=0).state.cars[:5]
        pygame.scrap.put_text("\n".join(f"{car.name}, {car.design.name}" for car in cars))
        driver.click("roster")
        driver.click("dialog.ok")
        driver.hover((0, 0))


def posts(language: Language, path: Path) -> None:
    with _window(language, path) as driver:
        race = played(language, attempt=0, turns=4)
        cars = race.state.standings()[:5]
        second, last = cars[-2:]
        story = _STORY[language].format(speed=last.speed + 1, rival=second.name)
        lines = [f"{car.name}: {car.speed}" for car in cars if car is not last]
        gm = Gm(driver, race)
        pygame.scrap.put_text("\n".join([*lines, f"{last.name}: {story}"]))
        gm.key("ctrl+v")
        gm.key("enter")


def orders(language: Language, path: Path) -> None:
    with _window(language, path) as driver:
        race = _before_the_fight(language)
        race.set_orders(dict.fromkeys(race.orders))
        gm = Gm(driver, race)
        gm.settle()
        reach = gm.session.forecast.reach(gm.session.selected)
        seen = (cell for cell in reach if gm.session.camera.sees(cell))
        gm.hover(gm.at(max(seen, key=lambda c: (reach[c].order.lanes == 1, reach[c].order.speed))))


def foresight(language: Language, path: Path) -> None:
    with _window(language, path) as driver:
        race = _before_the_fight(language)
        race.resolve()
        assert race.draft
        ram = next(e for e in race.draft.events if isinstance(e, Check) and e.kind == "side_ram")
        race.back_to_orders()
        # One fight is easier to read than seven cars' worth.
        others = (name for name in race.orders if name not in (ram.car, ram.opponent))
        race.set_orders(dict.fromkeys(others, Order(speed="min")))
        Gm(driver, race).settle()


def review(language: Language, path: Path) -> None:
    with _window(language, path) as driver:
        gm = Gm(driver, _before_the_fight(language))
        gm.resolve()
        gm.pick(gm.event(Check, kind="side_ram"))
        gm.enter("rule.roll", "85")
        gm.settle()
        gm.hover((0, 0))


def export(language: Language, path: Path) -> None:
    with _window(language, path) as driver:
        Gm(driver, fight(language)).click("export")


def garage(language: Language, path: Path) -> None:
    with _window(language, path) as driver:
        driver.app.routes.garage()


def season(language: Language, path: Path) -> None:
    with _window(language, path) as driver:
        driver.app.routes.season(after_two_races(language).folder)
