"""The standings, with each car's speed, health and order."""

from functools import partial

from board.base.message import msg
from board.orders.order_words import STYLE_NAMES, describe_order
from board.render.paint.theme import THEME, Colour, rgba
from board.rules.public.view import CarView
from board.text.words import STATUSES
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.session import RaceSession

_ROW, _GAP = 25, 2


class CarList:
    def __init__(self, session: RaceSession) -> None:
        self.session = session
        self._revealed: str | None = None

    def cut(self, ui: Ui, area: Area) -> None:
        """Takes a third of `area` at most, and scrolls if the cars need more."""
        pitch = (ui.px(_ROW) + ui.px(_GAP)) / ui.scale
        rows = min(len(self.session.player.view.cars), max(8, int(area.height / 3 / pitch)))
        self.draw(ui, area.cut_top(rows * pitch, 6))

    def draw(self, ui: Ui, area: Area) -> None:
        cars = self.session.player.view.cars
        longest = max((car.short_name for car in cars), key=len, default="")
        names = min(ui.measure(longest, bold=True) + 12, area.width * 0.31)
        with ui.scroll("cars", area) as rows:
            for car in cars:
                row = rows.cut_top(_ROW, _GAP)
                if car.name == self.session.selected != self._revealed:
                    self._revealed = car.name
                    ui.reveal("cars", row)
                if row.rect.colliderect(area.rect):
                    self._draw_row(ui, row, car, max(names, 56))

    def _draw_row(self, ui: Ui, row: Area, car: CarView, names: float) -> None:
        session, tr = self.session, ui.tr
        select, selected = partial(session.select, car.name), car.name == session.selected
        ui.clickable(f"car.{car.name}", row, select, selected=selected, radius=6)
        row = row.inset(6, 0)
        ui.label(row.cut_left(17, 5), str(car.place), THEME.muted, SMALL, align="centre")
        ui.badge(row.cut_left(20, 7), str(car.number), rgba(car.colour), 20)
        racing = car.status == "racing"
        name_colour = THEME.text if racing else THEME.muted
        ui.label(row.cut_left(names, 4), car.short_name, name_colour, bold=True, elastic=True)
        speed = row.cut_left(32, 2)
        if racing:
            ui.label(speed, f"v{car.speed}", THEME.muted, SMALL)
        if car.status != "wrecked":
            health = row.cut_left(44, 8)
            ui.bar(health.centred(height=6), car.hp / max(1, car.full_hp))
            ui.tip(health, tr("{hp} of {full} HP", hp=car.hp, full=car.full_hp))
        words, colour = self._remark(car)
        ui.label(row, words, colour, SMALL, align="right", elastic=True)

    def _remark(self, car: CarView) -> tuple[str, Colour]:
        session, tr = self.session, self.session.tr
        if car.status != "racing":
            return tr(STATUSES[car.status]), THEME.good if car.status == "finished" else THEME.muted
        if session.mode != "orders":
            return tr("Lap {lap}", lap=car.laps + 1), THEME.muted
        if car.name in session.race.deadline_set.asked:
            return tr("asked a question"), THEME.link
        if order := session.orders.get(car.name):
            if not order.drives:
                return tr("no driving order"), THEME.warning
            return tr(describe_order(order)), THEME.text
        standing = session.state.car(car.name).standing
        if standing.absent != "hold":
            words = STYLE_NAMES[standing.absent] if standing.rival else msg("no order: auto")
            if standing.rival and standing.absent == "racer":
                words = msg("autopilot")
            return tr(words), THEME.link
        return tr("no order yet"), THEME.warning
