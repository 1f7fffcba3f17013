"""Sets up a race: its track, title, laps, house rules and drivers."""

import random
from functools import partial
from itertools import cycle
from pathlib import Path

from board.base.message import Message, RefusedError, nmsg
from board.orders.order_words import STYLE_NAMES
from board.race.content.designs import bundled_designs
from board.race.file.steps import MAX_TITLE
from board.race.race import Race
from board.race.simulation.estimate import estimated_turns
from board.render.paint.theme import THEME
from board.rules.model.drivers import MAX_NAME, free_colour
from board.rules.model.edits import add_car, new_race, set_standing
from board.rules.model.kinds import MAX_CARS, MAX_LAPS
from board.rules.model.orders import StandingOrders
from board.rules.model.state import State
from board.rules.public.filter import public_view
from board.ui.common.drivers import (
    Entrant,
    LookDialog,
    budget_warning,
    buildable,
    draw_design_button,
    first_design,
)
from board.ui.common.house_choice import HouseChoice
from board.ui.common.portraits import draw_portrait
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import ROW, Ui
from board.ui.screens.new_race.rivals import rivals_menu
from board.ui.screens.new_race.roster import ask_roster
from board.ui.screens.new_race.track_choice import TrackChoice
from board.ui.shell.host import Host
from board.ui.shell.screen import Screen

_FIRST_ROWS = 4
_LONG_RACE = 35


class NewRaceScreen(Screen):
    """A row that is left without a name is no driver."""

    def __init__(self, app: Host, track: Path | None = None) -> None:
        super().__init__(app)
        self._tracks = TrackChoice(app, track)
        self._house = HouseChoice(app)
        self._dealt_for = self._house.rules
        self._title = ""
        self._laps: int | None = None
        self._entrants: list[Entrant] = []
        for _ in range(_FIRST_ROWS):
            self._add_row()
        self._reveal_last = False

    def title(self) -> str:
        return self.tr("New race")

    def confirm_leaving(self, then: Action) -> None:
        if not any(entrant.name.strip() for entrant in self._entrants):
            then()
            return
        app, tr = self.app, self.tr
        title = tr("Leave this race unstarted?")
        cost = tr("The drivers that you have entered will be forgotten.")
        app.dialogs = [dialog for dialog in app.dialogs if dialog.title != title]
        app.confirm(title, cost, tr("Leave"), then, True)

    def draw(self, ui: Ui) -> None:
        tr, window = self.tr, ui.whole()
        self.top_bar(ui, window, self.title())
        self._follow_house()
        state, refusals = self._line_up()
        side = window.cut_right(470)
        self._tracks.draw(ui, window.inset(16), public_view(state, state))
        ui.panel(side)
        side = side.inset(16)
        start, ready = side.cut_bottom(46, 12), bool(state.cars) and not refusals
        tip = "" if ready else tr("Name at least one driver, and mend what is shown in red.")
        words = tr("Start the race")
        ui.button(
            "start", start, words, self._start, kind="primary", icon="flag", enabled=ready, tip=tip
        )
        row = side.cut_top(53, 10)
        laps = ui.captioned(row.cut_right(116, 10), tr("Laps"))
        ui.stepper("laps", laps, state.position.laps, partial(setattr, self, "_laps"), 1, MAX_LAPS)
        title, retitle = ui.captioned(row, tr("Title")), partial(setattr, self, "_title")
        usual = self._tracks.title()
        ui.entry("title", title, self._title, retitle, placeholder=usual, limit=MAX_TITLE)
        row = side.cut_top(53, 18)
        self._draw_length(ui, ui.captioned(row.cut_right(170, 10), tr("Length of the race")), state)
        self._house.draw(ui, ui.captioned(row, tr("House rules")))
        self._draw_drivers(ui, side, refusals)

    def _draw_length(self, ui: Ui, area: Area, state: State) -> None:
        design, turns = first_design(state.house), None
        if buildable(design, state.house) and state.track.course.grid:
            turns = estimated_turns(state.track, state.house, design, state.position.laps)
        words = self.tr(nmsg("about {n} turn", "about {n} turns", turns)) if turns else "—"
        ui.tip(area, self.tr("Until the last of eight cars is home, by an autopilot's trial run"))
        ui.label(
            area, words, THEME.warning if turns and turns > _LONG_RACE else THEME.text, bold=True
        )

    def _draw_drivers(self, ui: Ui, area: Area, refusals: dict[Entrant, Message]) -> None:
        tr, head = self.tr, area.cut_top(ROW, 8)
        tip = tr("Draw lots for the grid")
        ui.button("shuffle", head.cut_right(36, 6), "", self._shuffle, icon="dice", tip=tip)
        ui.button(
            "garage", head.cut_right(36, 6), "", self._garage, icon="wrench", tip=tr("Garage")
        )
        roster = partial(ask_roster, self.app, self._house.rules, self._entrants, self._take_roster)
        cell, tip = head.cut_right(36, 6), tr("Paste a list of drivers")
        ui.button("roster", cell, "", roster, icon="list", tip=tip, key="ctrl+v")
        ui.label(head, tr("Drivers, in grid order"), size=HEADING, bold=True)
        number = 0
        with ui.scroll("drivers", area) as rows:
            for index, entrant in enumerate(self._entrants):
                number += bool(entrant.name.strip())
                row = rows.cut_top(34, 6)
                self._draw_row(ui, row.inset(0), f"driver.{index}", entrant, number, refusals)
                self._draw_remarks(ui, rows, f"driver.{index}", entrant, refusals.get(entrant))
            add, rivals = rows.cut_top(34).columns(2, 6)
            room, words = len(self._entrants) < MAX_CARS, tr("Autopilot rivals…")
            ui.button("rivals", rivals, words, self._offer_rivals, icon="car")
            ui.button("add", add, tr("Add a driver"), self._add_and_edit, icon="plus", enabled=room)
            if self._reveal_last:
                self._reveal_last = False
                ui.reveal("drivers", add)

    def _draw_remarks(
        self, ui: Ui, rows: Area, id: str, entrant: Entrant, refusal: Message | None
    ) -> None:
        tr, warning = self.tr, budget_warning(entrant.design, self._house.rules)
        if refusal and refusal != warning:
            ui.paragraph(rows, tr(refusal), THEME.bad, SMALL, gap=6)
        elif warning:
            row, allowed = rows.cut_top(26, 6), entrant.allowed == entrant.design
            allow = partial(setattr, entrant, "allowed", None if allowed else entrant.design)
            ui.toggle(f"{id}.allow", row.cut_right(174), tr("Allow it"), allowed, lambda _: allow())
            row.cut_left(60)
            ui.label(row, tr(warning), THEME.warning if allowed else THEME.bad, SMALL)

    def _draw_row(
        self,
        ui: Ui,
        row: Area,
        id: str,
        entrant: Entrant,
        number: int,
        refusals: dict[Entrant, Message],
    ) -> None:
        app, tr = self.app, self.tr
        place = str(number) if entrant.name.strip() else ""
        ui.label(row.cut_left(18, 2), place, THEME.muted, SMALL, align="centre")
        swatch = row.cut_left(34, 6)

        def paint() -> None:
            app.open(LookDialog(app, entrant))

        ui.clickable(f"{id}.colour", swatch, paint, THEME.control, tip=tr("Portrait and colour"))
        draw_portrait(ui, swatch.inset(1), entrant.portrait, entrant.colour)
        cross, remove = row.cut_right(28, 4), partial(self._entrants.remove, entrant)
        ui.button(f"{id}.remove", cross, "", remove, kind="quiet", icon="close", tip=tr("Remove"))
        draw_design_button(
            app,
            ui,
            f"{id}.design",
            row.cut_right(108 if entrant.autopilot else 140, 6),
            entrant,
            self._house.rules,
        )
        if entrant.autopilot:
            styles = {style: tr(name) for style, name in STYLE_NAMES.items()}
            cell, restyle = row.cut_right(108, 6), partial(setattr, entrant, "autopilot")
            ui.dropdown(
                f"{id}.style", cell, styles, entrant.autopilot, restyle, tip=tr("Autopilot")
            )
        ui.entry(
            f"{id}.name",
            row,
            entrant.name,
            entrant.rename,
            placeholder=tr("Name"),
            limit=MAX_NAME,
            invalid=entrant in refusals,
        )

    def _line_up(self) -> tuple[State, dict[Entrant, Message]]:
        """The grid as far as it can be filled, and why each other driver is refused."""
        state, refusals = new_race(self._tracks.loaded.track, self._house.rules, self._laps), {}
        for entrant in self._entrants:
            try:
                if entrant.name.strip():
                    state = self._entered(state, entrant)
            except RefusedError as error:
                refusals[entrant] = error.message
        return state, refusals

    def _entered(self, state: State, entrant: Entrant) -> State:
        state = add_car(state, entrant.name, entrant.design, entrant.colour)
        warning = budget_warning(entrant.design, state.house)
        if warning and entrant.allowed != entrant.design:
            raise RefusedError(warning)
        if entrant.autopilot:
            standing = StandingOrders(absent=entrant.autopilot, rival=True)
            state = set_standing(state, state.cars[-1].name, standing)
        return state

    def _follow_house(self) -> None:
        """Swaps the bundled designs for those of newly chosen house rules."""
        old, new = self._dealt_for, self._house.rules
        if old.base != new.base:
            before, after = (bundled_designs(house.base).values() for house in (old, new))
            swaps = dict(zip(before, cycle(after))) | {first_design(old): first_design(new)}
            for entrant in self._entrants:
                entrant.design = swaps.get(entrant.design, entrant.design)
        self._dealt_for = new

    def _offer_rivals(self) -> None:
        drivers = [entrant for entrant in self._entrants if entrant.name.strip()]
        slots = min(MAX_CARS, len(self._tracks.loaded.track.course.grid))
        self.app.menu(rivals_menu(self.tr, self._house.rules, drivers, slots, self._take_roster))

    def _add_row(self) -> None:
        colour = free_colour(entrant.colour for entrant in self._entrants)
        self._entrants.append(Entrant("", colour, first_design(self._house.rules)))

    def _add_and_edit(self) -> None:
        self._add_row()
        self._reveal_last = True
        self.app.edit(f"driver.{len(self._entrants) - 1}.name")

    def _take_roster(self, entrants: list[Entrant]) -> None:
        self._entrants = entrants or self._entrants

    def _shuffle(self) -> None:
        random.shuffle(self._entrants)
        self._entrants.sort(key=lambda entrant: not entrant.name.strip())

    def _garage(self) -> None:
        self.app.routes.garage(house=self._house)

    def _start(self) -> None:
        title = self._title.strip() or self._tracks.title()
        race = Race.create(title, self._line_up()[0], self._tracks.loaded.art)
        named = (entrant for entrant in self._entrants if entrant.name.strip())
        for car, entrant in zip(race.state.cars, named, strict=False):
            race.set_portrait(car.name, entrant.portrait)
        self.app.routes.race(race)
