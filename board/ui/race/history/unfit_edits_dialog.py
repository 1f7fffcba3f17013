"""Lists the edits that a correction could not make again, for the GM to apply or drop."""

from collections.abc import Callable
from functools import partial

from board.race.file.steps import SavedEdit
from board.race.race import Race
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Dialog
from board.workflow.corrections import apply_unfit_edit, drop_unfit_edit, why_refused, why_unfit

_BUTTONS = 230


class UnfitEditsDialog(Dialog):
    width = 720

    def __init__(self, session: RaceSession) -> None:
        super().__init__(session.app, session.tr("Edits that no longer fit"))
        self._race = session.race

    def body(self, ui: Ui, area: Area) -> None:
        words = self.tr(
            "You made these edits after a turn that you have since corrected. Each stays here "
            "until you apply it or drop it. The correction's post names those that do not stand."
        )
        ui.paragraph(area, words, gap=10)
        for number, saved in enumerate(self._race.unfit_edits):
            self._draw_edit(ui, area, f"unfit.{number}", saved)

    def _draw_edit(self, ui: Ui, area: Area, id: str, saved: SavedEdit) -> None:
        tr, race, width = self.tr, self._race, area.width - _BUTTONS - 32
        what = tr("Before turn {turn}: {edit}", turn=saved.turn, edit=saved.edit.message)
        cause = tr(why_unfit(race, saved))
        height = ui.paragraph_height(what, width) + ui.paragraph_height(cause, width, SMALL)
        row = area.cut_top(height + 16, 6)
        ui.box(row)
        row = row.inset(10, 8)
        left, right = row.cut_right(_BUTTONS, 10).centred(height=30).columns(2)
        apply, drop = (
            partial(self._settle, way, saved) for way in (apply_unfit_edit, drop_unfit_edit)
        )
        ui.button(f"{id}.apply", left, tr("Apply"), apply, enabled=not why_refused(race, saved))
        ui.button(f"{id}.drop", right, tr("Drop it"), drop)
        ui.paragraph(row, what)
        ui.paragraph(row, cause, THEME.warning, SMALL)

    def _settle(self, way: Callable[[Race, SavedEdit], None], saved: SavedEdit) -> None:
        way(self._race, saved)
        if not self._race.unfit_edits:
            self.close()
