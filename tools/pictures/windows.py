"""Pictures of the window, which is worked by the tests' driver."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from board.base.language import Language
from board.publish.picture.images import as_image
from board.race.race import Race
from board.rules.model.events import Check
from tests.ui.driver import Driver
from tests.ui.race.gm import Gm
from tools.pictures.race import fight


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
        Gm(driver, _before_the_fight(language)).settle()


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
