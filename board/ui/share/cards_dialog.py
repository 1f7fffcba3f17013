"""The drivers' cards: a click copies one."""

from functools import partial

from board.render.actors.cars import colour_of
from board.render.paint.theme import THEME
from board.rules.public.view import CarView
from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui
from board.ui.share.phone_view import PhoneView
from board.ui.share.sharing import Sharing
from board.ui.shell.dialogs import Button, Dialog


class CardsDialog(Dialog):
    width = 780

    def __init__(self, sharing: Sharing, turn: int | None = None) -> None:
        super().__init__(sharing.app, sharing.app.tr("Drivers' cards"))
        self._sharing, self._view = sharing, sharing.race.public_view(turn)
        self._pictures = sharing.pictures(turn)
        self._copied: list[CarView] = []
        self._preview = PhoneView("cards.preview")

    def body(self, ui: Ui, area: Area) -> None:
        tr, area, view = self.tr, area.cut_top(520), self._view
        preview = area.cut_left(392, 16)
        for car in self._copied[-1:] or view.cars[:1]:
            draw = partial(self._pictures.draw_card, car.name)
            self._preview.draw(ui, preview, car.name, draw)
        advice = tr("Click a driver to copy the card. It holds no secret, so anyone may see it.")
        ui.paragraph(area, advice, THEME.muted, gap=8)
        with ui.scroll("cards.list", area) as rows:
            for car in view.cars:
                row, current = rows.cut_top(34, 4), car in self._copied[-1:]
                ui.clickable(f"cards.{car.name}", row, partial(self._copy, car), selected=current)
                ui.badge(row.cut_left(38), str(car.number), colour_of(car.colour))
                mark = ("check", THEME.good) if car in self._copied else ("copy", THEME.muted)
                ui.icon(row.cut_right(38), *mark)
                if current:
                    words = tr("on the clipboard")
                    ui.label(row.cut_right(ui.measure(words), 8), words, THEME.muted)
                ui.label(row, car.name, elastic=True)

    def buttons(self) -> list[Button]:
        save = partial(self._sharing.save_cards, self._view.turn)
        return [Button("save_all", self.tr("Save all…"), save, closes=False), *super().buttons()]

    def _copy(self, car: CarView) -> None:
        self._sharing.copy_card(self._view.turn, car.name)
        self._copied.append(car)
