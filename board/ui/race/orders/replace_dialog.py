"""Hands a car to another player."""

from collections.abc import Sequence
from functools import partial

from board.render.paint.theme import THEME
from board.rules.model.drivers import LONGEST_TYPED
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog
from board.workflow.players import former_accounts, replace_player


class ReplacePlayerDialog(Dialog):
    width = 560
    focus = "replace.name"

    def __init__(self, session: RaceSession, name: str) -> None:
        super().__init__(session.app, f"{name} · {session.tr('Replace the player')}")
        self._session, self._old, self._name, self._account = session, name, name, ""
        self._former = former_accounts(session.race, name)

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        words = tr(
            "The car keeps its place and its damage. The former player's order for this turn and "
            "standing orders are cleared."
        )
        ui.paragraph(area, words, gap=12)
        room = ui.captioned(area, tr("The driver's name from now on"))
        ui.entry(
            "replace.name", room, self._name, partial(setattr, self, "_name"), limit=LONGEST_TYPED
        )
        room = ui.captioned(area, tr("The new player's account, if it has another name"))
        typed = partial(setattr, self, "_account")
        ui.entry("replace.account", room, self._account, typed, limit=100)
        renamed = self._name.strip() != self._old
        if barred := [*([self._old] if renamed else []), *self._former]:
            words = tr("These names will no longer drive the car: {names}", names=", ".join(barred))
            ui.paragraph(area, words, THEME.muted, SMALL, gap=4)
        if not renamed:
            words = tr(
                "Posts that are signed only “{name}” will wait for your check.", name=self._old
            )
            ui.paragraph(area, words, THEME.muted, SMALL)

    def buttons(self) -> Sequence[Button]:
        return [self.cancel_button(), Button("ok", self.tr("Replace"), self._replace, "primary")]

    def _replace(self) -> None:
        session = self._session
        number = session.state.car(self._old).number
        replace_player(session.race, self._old, self._name, self._account)
        session.refresh()
        session.select(next(car.name for car in session.state.cars if car.number == number))
