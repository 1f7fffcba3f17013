"""What a GM can do about one of a season's drivers, and the dialogs for it."""

from collections.abc import Callable, Sequence
from functools import partial

from board.render.paint.theme import THEME
from board.rules.model.design import Design
from board.rules.model.drivers import MAX_NAME
from board.rules.model.house import HouseRules
from board.season.record import SeasonDriver
from board.ui.common.drivers import DesignDialog, LookDialog
from board.ui.kit.area import Area
from board.ui.kit.records import MenuItem
from board.ui.kit.widgets import Ui
from board.ui.screens.season.garage import CarHistoryDialog
from board.ui.screens.season.session import SeasonSession
from board.ui.shell.dialogs import Button, Dialog, Prompt
from board.ui.shell.host import Host
from board.workflow.preferences import Preferences
from board.workflow.rivals import SKILLS
from board.workflow.season import drivers
from board.workflow.season.garage import house_for, set_cars
from board.workflow.season.rulings import MAX_POINTS, MAX_REASON, adjust_points
from board.workflow.setup import Entrant


def ask_to_join(session: SeasonSession) -> None:
    app, tr, join = session.app, session.app.tr, session.handler(drivers.join)
    hint = tr("The name on the forum. The driver starts in the next race, with no points.")
    app.open(Prompt(app, tr("Add a driver"), "", join, hint, MAX_NAME))


def offer_rivals(session: SeasonSession) -> None:
    app, players_tr = session.app, Preferences(session.app.settings).tr
    add = partial(session.handler(drivers.add_rival), tr=players_tr)
    app.menu([MenuItem(f"rival.{s}", app.tr(name), partial(add, s)) for s, name in SKILLS.items()])


def offer_actions(session: SeasonSession, driver: SeasonDriver) -> None:
    app, tr, id = session.app, session.app.tr, driver.id

    def opens(key: str, words: str, dialog: Callable[[], Dialog]) -> MenuItem:
        return MenuItem(f"driver.{key}", words, lambda: app.open(dialog()))

    rename, replace = (
        partial(session.handler(do), id) for do in (drivers.rename, drivers.replace_player)
    )
    hint = tr("The new player's name. The car, the budget and the points pass to them.")
    presence = [
        ("back", tr("Races again"), drivers.come_back, not driver.starts_next),
        ("miss", tr("Misses the next race"), drivers.miss_next, driver.starts_next),
        ("leave", tr("Leaves the season"), drivers.leave, driver.left is None),
    ]
    app.menu(
        [
            opens("points", tr("Add or take points…"), partial(PointsDialog, session, driver)),
            opens("history", tr("The car's history…"), partial(CarHistoryDialog, session, driver)),
            opens("look", tr("Portrait and colour…"), partial(_LookDialog, session, driver)),
            opens("rename", tr("Rename…"), partial(Prompt, app, tr("Name"), driver.name, rename)),
            None,
            *(
                MenuItem(f"driver.{key}", words, partial(session.handler(action), id))
                for key, words, action, offered in presence
                if offered
            ),
            opens(
                "replace",
                tr("Replace a player…"),
                partial(Prompt, app, driver.name, "", replace, hint),
            ),
        ]
    )


def choose_car(session: SeasonSession, driver: SeasonDriver) -> None:
    def take(design: Design) -> None:
        session.handler(set_cars)({driver.id: design})

    house = house_for(session.season, driver)
    session.app.open(_CarDialog(session.app, _as_entrant(driver), house, take))


class PointsDialog(Dialog):
    focus = "points.reason"

    def __init__(self, session: SeasonSession, driver: SeasonDriver) -> None:
        super().__init__(session.app, driver.name)
        self._session, self._driver = session, driver
        self._points, self._reason = 0, ""

    def body(self, ui: Ui, area: Area) -> None:
        tr, set_points = self.tr, partial(setattr, self, "_points")
        room = ui.captioned(area, tr("Points: below zero takes them away")).cut_left(150)
        ui.stepper("points.number", room, self._points, set_points, -MAX_POINTS, MAX_POINTS)
        room, set_reason = ui.captioned(area, tr("The reason")), partial(setattr, self, "_reason")
        ui.entry("points.reason", room, self._reason, set_reason, limit=MAX_REASON)
        ui.paragraph(area, tr("The reason is printed under the table."), THEME.muted)

    def buttons(self) -> Sequence[Button]:
        def done() -> None:
            self._session.handler(adjust_points)(self._driver.id, self._points, self._reason)

        return [self.cancel_button(), Button("ok", self.tr("OK"), done, "primary")]


class _CarDialog(DesignDialog):
    def __init__(
        self, app: Host, entrant: Entrant, house: HouseRules, take: Callable[[Design], object]
    ) -> None:
        super().__init__(app, entrant, house)
        self._take = take

    def _choose(self, design: Design) -> None:
        self._take(design)
        super()._choose(design)


class _LookDialog(LookDialog):
    def __init__(self, session: SeasonSession, driver: SeasonDriver) -> None:
        super().__init__(session.app, _as_entrant(driver))
        self._save = partial(session.handler(drivers.set_look), driver.id)

    def close(self) -> None:
        super().close()
        self._save(colour=self._entrant.colour, portrait=self._entrant.portrait)


def _as_entrant(driver: SeasonDriver) -> Entrant:
    return Entrant(driver.name, driver.colour, driver.design, driver.portrait)
