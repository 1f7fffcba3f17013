"""Adding a check of the GM's own to the draft, or changing one."""

from collections.abc import Sequence

from board.base.message import RefusedError, msg, pmsg
from board.rules.model.rulings import CustomCheck
from board.ui.kit.area import Area
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog


class CustomCheckDialog(Dialog):
    width = 600
    focus = "custom.label"

    def __init__(self, session: RaceSession, old: CustomCheck | None = None) -> None:
        super().__init__(session.app, session.tr("GM's check"))
        self.session, self._old = session, old
        # A scenario can go on after the finish, and so leave a draft in which nobody races.
        self._cars = {car.name: car.name for car in session.state.racing or session.state.cars}
        car = session.selected if session.selected in self._cars else next(iter(self._cars), None)
        moment = round(session.player.turn_time, 2)
        self.check = old or CustomCheck(car=car or "", label="", difficulty=50, time=moment)

    def body(self, ui: Ui, area: Area) -> None:
        tr, check, change = self.tr, self.check, self._change
        room = ui.captioned(area, tr("What is checked"))
        ui.entry("custom.label", room, check.label, lambda s: change(label=s), limit=200)
        left, right = area.cut_top(ROW + 21, 10).columns(2, 12)
        room = ui.captioned(left, tr("Who rolls"))
        ui.dropdown("custom.car", room, self._cars, check.car, lambda car: change(car=car))
        room, number = ui.captioned(right, tr("Difficulty")), round(check.difficulty)
        ui.stepper("custom.difficulty", room, number, lambda n: change(difficulty=n), -999, 999, 5)
        room = ui.captioned(area, tr("When: {n}% into the turn", n=round(100 * check.time)), 24)
        ui.slider("custom.time", room, check.time, lambda share: change(time=round(share, 2)))
        slides = {
            None: tr(pmsg("on failure", "nothing by itself")),
            "left": tr(pmsg("on failure", "slides left")),
            "right": tr(pmsg("on failure", "slides right")),
        }
        room = ui.captioned(area, tr("On a failure"), gap=0)
        ui.choice("custom.slide", room, slides, check.slide, lambda side: change(slide=side))

    def buttons(self) -> Sequence[Button]:
        return [self.cancel_button(), Button("ok", self.tr("OK"), self._enter, "primary")]

    def _change(self, **changes: object) -> None:
        self.check, self.refusal = self.check.but(**changes), None

    def _enter(self) -> None:
        if not self.check.label.strip():
            raise RefusedError(msg("Say what is checked: the log names the check by it."))
        self.session.rule(self._old, self.check.but(label=self.check.label.strip()))
