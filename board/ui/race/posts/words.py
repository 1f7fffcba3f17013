"""Teaching the reader: drivers' nicknames, and the GM's own vocabulary."""

from collections.abc import Callable, Sequence
from functools import partial

from board.race.vocabulary import own_vocabulary, own_vocabulary_path, save_own_vocabulary
from board.render.paint.theme import THEME, rgba
from board.ui.kit.area import Area
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog, Prompt


class NicknamesDialog(Dialog):
    width = 680

    def __init__(self, session: RaceSession, then: Callable[[], object]) -> None:
        super().__init__(session.app, session.tr("Nicknames"))
        self._race, self._then = session.race, then
        known = session.race.nicknames
        self._typed = {car.name: ", ".join(known.get(car.name, ())) for car in session.state.cars}

    def body(self, ui: Ui, area: Area) -> None:
        about = self.tr(
            "What else players call a driver, and the name under which the player posts, with "
            "commas between them. Cases, pet forms and typos need no entry."
        )
        ui.paragraph(area, about, THEME.muted, gap=10)
        for car in self._race.state.cars:
            row = area.cut_top(ROW, 5)
            ui.badge(row.cut_left(24, 8), str(car.number), rgba(car.colour))
            ui.label(row.cut_left(170, 8), car.name, bold=True, elastic=True)
            typed = partial(self._typed.__setitem__, car.name)
            ui.entry(f"nicknames.{car.name}", row, self._typed[car.name], typed)

    def buttons(self) -> Sequence[Button]:
        return [self.cancel_button(), Button("ok", self.tr("OK"), self._enter, "primary")]

    def _enter(self) -> None:
        for name, words in self._typed.items():
            self._race.set_nicknames(name, words.split(","))
        self._then()


def edit_vocabulary(session: RaceSession, then: Callable[[], object]) -> None:
    def save(content: str) -> None:
        save_own_vocabulary(content)
        then()

    app, tr = session.app, session.tr
    hint = tr(
        "Put your words between the quotes of the sense that they have, with commas between them. "
        "A dictionary form stands for all its forms, and «бортан*» for any word that begins so. "
        "The file is {file}",
        file=own_vocabulary_path(),
    )
    dialog = Prompt(app, tr("Vocabulary"), own_vocabulary(), save, hint, 200_000, lines=20)
    dialog.width = 860
    app.open(dialog)
