"""Copies one event of a published turn as an explanation for the thread."""

from collections.abc import Sequence
from functools import partial

from board.render.paint.theme import THEME
from board.report.post.dialects import Markup
from board.report.post.markup import write
from board.rules.model.events import Event
from board.text.explanation import has_roll, is_secret
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.session import RaceSession
from board.ui.share import clipboard
from board.ui.shell.dialogs import Button, Dialog
from board.workflow.exports.explanation import explanation_post
from board.workflow.preferences import Preferences


class ExplanationDialog(Dialog):
    width = 560

    def __init__(self, session: RaceSession, turn: int, events: Sequence[Event]) -> None:
        super().__init__(session.app, session.tr("Explain it to the players"))
        self._race, self._turn, self._events = session.race, turn, events
        self._preferences = Preferences(session.app.settings, session.race.id)
        self._with_roll = False

    def body(self, ui: Ui, area: Area) -> None:
        tr, text = self.tr, self._text("text").strip()
        card = area.cut_top(ui.paragraph_height(text, area.width - 24) + 20, 10)
        ui.box(card)
        ui.paragraph(card.inset(12, 10), text)
        if any(map(has_roll, self._events)):
            show = partial(setattr, self, "_with_roll")
            ui.toggle(
                "explain.roll", area.cut_top(ROW, 6), tr("Show the roll"), self._with_roll, show
            )
        if any(map(is_secret, self._events)):
            warning = tr(
                "This shot was secret. The text does not name the shooter, but its figures may "
                "give the car away."
            )
            ui.paragraph(area, warning, THEME.warning, gap=6)
        note = tr("A formula may give away a car's modules. If so, send it to that player alone.")
        ui.paragraph(area, note, THEME.muted, SMALL)

    def buttons(self) -> Sequence[Button]:
        return [self.cancel_button(), Button("copy", self.tr("Copy"), self._copy, "primary")]

    def _text(self, markup: Markup) -> str:
        tr = self._preferences.tr
        post = explanation_post(self._race, self._turn, self._events, tr, self._with_roll)
        return "\n".join(part.text for part in write(post, markup))

    def _copy(self) -> None:
        clipboard.copy_text(self._text(self._preferences.markup))
        self.app.toast(self.tr("The text is copied."))
