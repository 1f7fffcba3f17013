"""Teaching the reader: drivers' nicknames and account names, and the GM's own vocabulary."""

from collections.abc import Callable, Sequence
from functools import partial

from board.race.vocabulary import own_vocabulary, own_vocabulary_path, save_own_vocabulary
from board.render.paint.theme import THEME, rgba
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog, Prompt


class NicknamesDialog(Dialog):
    width = 820

    def __init__(self, session: RaceSession, then: Callable[[], object]) -> None:
        super().__init__(session.app, session.tr("Nicknames"))
        self._race, self._then = session.race, then
        names, race = [car.name for car in session.state.cars], session.race
        self._nicknames = {name: ", ".join(race.nicknames.get(name, ())) for name in names}
        self._accounts = {name: ", ".join(self._tied_to(name)) for name in names}

    def _tied_to(self, name: str) -> list[str]:
        return [account for account, driver in self._race.accounts.items() if driver == name]

    def body(self, ui: Ui, area: Area) -> None:
        about = self.tr("Put commas between names. Cases, pet forms and typos need no entry.")
        ui.paragraph(area, about, THEME.muted, gap=10)
        head = area.cut_top(18, 3)
        head.cut_left(210)
        titles = self.tr("What players call the driver"), self.tr("The player posts as")
        for cell, title in zip(head.columns(2), titles, strict=True):
            ui.label(cell, title, THEME.muted, SMALL)
        for car in self._race.state.cars:
            row = area.cut_top(ROW, 5)
            ui.badge(row.cut_left(24, 8), str(car.number), rgba(car.colour))
            ui.label(row.cut_left(170, 8), car.name, bold=True, elastic=True)
            fields = {"nicknames": self._nicknames, "accounts": self._accounts}
            for cell, (id, typed) in zip(row.columns(2), fields.items(), strict=True):
                change = partial(typed.__setitem__, car.name)
                ui.entry(f"{id}.{car.name}", cell, typed[car.name], change)

    def buttons(self) -> Sequence[Button]:
        return [self.cancel_button(), Button("ok", self.tr("OK"), self._enter, "primary")]

    def _enter(self) -> None:
        for name, words in self._nicknames.items():
            self._race.set_nicknames(name, words.split(","))
        accounts = dict(self._race.accounts)
        for name, words in self._accounts.items():
            # An account's own name may have a comma, so an untouched field is left alone.
            if words != ", ".join(old := self._tied_to(name)):
                accounts = {a: d for a, d in accounts.items() if a not in old or d != name}
                accounts |= dict.fromkeys(filter(None, map(str.strip, words.split(","))), name)
        self._race.set_accounts(accounts)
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
