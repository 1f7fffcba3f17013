"""Shows what a house-rules file will change, before it is taken."""

from collections.abc import Sequence

from board.base.message import Message
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.host import Host


class HouseChangesDialog(Dialog):
    width = 640

    def __init__(
        self, app: Host, rules: Sequence[str], cars: Sequence[Message], take: Action
    ) -> None:
        super().__init__(app, app.tr("What this file changes"))
        self._rules, self._cars, self._take = rules, cars, take

    def body(self, ui: Ui, area: Area) -> None:
        if self._cars:
            ui.label(area.cut_top(22, 4), self.tr("In the cars"), bold=True)
            for car in self._cars:
                ui.paragraph(area, self.tr(car), THEME.warning, gap=4)
            area.cut_top(8)
        ui.label(area.cut_top(22, 4), self.tr("In the rules"), bold=True)
        for line in self._rules:
            ui.label(area.cut_top(20), line, size=SMALL, elastic=True)

    def buttons(self) -> Sequence[Button]:
        take = Button("ok", self.tr("Use these rules"), self._take, "primary")
        return [self.cancel_button(), take]
