"""Sets up a race: its track, title, laps, house rules and drivers, saved as they change."""

from functools import partial
from pathlib import Path

from board.base.message import Message, nmsg
from board.race.file.steps import MAX_TITLE
from board.render.paint.theme import THEME
from board.rules.model.drivers import LONGEST_TYPED
from board.rules.model.kinds import MAX_CARS, MAX_LAPS
from board.rules.public.filter import public_view
from board.tiled.load import find_track
from board.ui.common.calendar import CalendarDialog, track_title
from board.ui.common.drivers import LookDialog, copy_verdict, draw_design_button
from board.ui.common.house_choice import HouseChoice
from board.ui.common.portraits import draw_portrait
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import ROW, Ui
from board.ui.screens.new_race.rivals_menu import character_menu, rivals_menu
from board.ui.screens.new_race.roster import RosterDialog
from board.ui.screens.new_race.track_choice import TrackChoice
from board.ui.share.parts_dialog import copy_post
from board.ui.shell.host import Host
from board.ui.shell.screen import Screen
from board.workflow.designs import budget_warning, buildable
from board.workflow.exports.recruiting import signup_post
from board.workflow.preferences import Preferences
from board.workflow.rivals import SKILLS, TEMPERS
from board.workflow.rosters import RosterFile
from board.workflow.season.calendar import USUAL_RACES, usual_legs
from board.workflow.season.starting import start_season
from board.workflow.setup import Entrant, Setup
from board.workflow.signup import is_list
from board.workflow.weather import WEATHER_CHOICES

_FIRST_ROWS = 4
_LONG_RACE = 35


class NewRaceScreen(Screen):
    def __init__(self, app: Host, track: Path | None = None, roster: Path | None = None) -> None:
        super().__init__(app)
        self._file = RosterFile(roster)
        if roster:
            self._setup, lost = self._file.load()
            self._tracks = TrackChoice(app, find_track(self._setup.track_ref))
            self._house = HouseChoice(app, self._setup.house, self._setup.house_file)
            if lost:
                app.toast(app.tr("Choose the track again. {cause}", cause=lost), "warning")
        else:
            self._tracks, self._house = TrackChoice(app, track), HouseChoice(app)
            self._setup = Setup(self._tracks.loaded, self._house.rules)
        while len(self._setup.entrants) < _FIRST_ROWS:
            self._setup.add()
        self._reveal_last = False

    def title(self) -> str:
        return self.tr("New season") if self._setup.later else self.tr("New race")

    def plan_season(self) -> None:
        """Fills the calendar with a usual season's races."""
        self._setup.later = usual_legs(USUAL_RACES - 1, [self._tracks.loaded.track.plan.title])

    def keeps_typed_text(self) -> bool:
        return self._file.saved

    def confirm_leaving(self, then: Action) -> None:
        self._save()
        if not self._file.trouble:
            then()
            return
        app, tr = self.app, self.tr
        title = tr("Leave this race unstarted?")
        cost = tr("The roster is not saved. {cause}", cause=self._file.trouble)
        app.dialogs = [dialog for dialog in app.dialogs if dialog.title != title]
        app.confirm(title, cost, tr("Leave"), then, True)

    def _save(self) -> None:
        """Brings the choices of track and rules into the roster, and saves what has changed."""
        setup = self._setup
        setup.track, setup.track_ref = self._tracks.loaded, self._tracks.ref
        setup.set_house(self._house.rules)
        setup.house_file = str(self._house.path or "")
        self._file.save(setup)

    def draw(self, ui: Ui) -> None:
        tr, window = self.tr, ui.whole()
        setup = self._setup
        # Every change is followed by a frame, whichever dialog or menu has made it.
        self._save()
        self._draw_saving(ui, self.top_bar(ui, window, self.title()))
        state, refusals = setup.line_up()
        side = window.cut_right(470)
        self._tracks.draw(ui, window.inset(16), public_view(state, state))
        ui.panel(side)
        side = side.inset(16)
        start, ready = side.cut_bottom(46, 12), bool(state.cars) and not refusals
        tip = "" if ready else tr("Name at least one driver, and mend what is shown in red.")
        words = tr("Start race {n}", n=1) if setup.later else tr("Start the race")
        ui.button(
            "start", start, words, self._start, kind="primary", icon="flag", enabled=ready, tip=tip
        )
        row = side.cut_top(53, 10)
        laps = ui.captioned(row.cut_right(116, 10), tr("Laps"))
        ui.stepper("laps", laps, state.position.laps, partial(setattr, setup, "laps"), 1, MAX_LAPS)
        title, retitle = ui.captioned(row, tr("Title")), partial(setattr, setup, "title")
        usual = self._usual_title()
        ui.entry("title", title, setup.title, retitle, placeholder=usual, limit=MAX_TITLE)
        row = side.cut_top(53, 18)
        self._draw_length(ui, ui.captioned(row.cut_right(126, 10), tr("Length of the race")))
        choices = {choice: tr(name) for choice, name in WEATHER_CHOICES.items()}
        room = ui.captioned(row.cut_right(150, 10), tr("Weather"))
        ui.dropdown("weather", room, choices, setup.weather, partial(setattr, setup, "weather"))
        self._house.draw(ui, ui.captioned(row, tr("House rules")))
        if setup.later:
            self._draw_calendar(ui, ui.captioned(side, tr("The races after this one"), gap=18))
        self._draw_drivers(ui, side, refusals)

    def _draw_calendar(self, ui: Ui, area: Area) -> None:
        def edit() -> None:
            first, done = [setup.track.track.plan.title], partial(setattr, setup, "later")
            self.app.open(CalendarDialog(self.app, first, setup.later, done))

        setup = self._setup
        tracks = ", ".join(track_title(self.tr, leg.track) for leg in setup.later)
        ui.picker("calendar", area, tracks, edit, tip=tracks)

    def _draw_saving(self, ui: Ui, bar: Area) -> None:
        tr, trouble = self.tr, self._file.trouble
        if trouble:
            words = tr("The roster is not saved. {cause}", cause=trouble)
            ui.tip(bar, words)
            ui.label(bar, words, THEME.bad, elastic=True)
        elif self._file.saved:
            words = tr("The roster is saved, and waits on the start screen.")
            ui.label(bar, words, THEME.muted, SMALL)

    def _draw_length(self, ui: Ui, area: Area) -> None:
        turns = self._setup.expected_turns()
        words = self.tr(nmsg("about {n} turn", "about {n} turns", turns)) if turns else "—"
        ui.tip(area, self.tr("Until the last of eight cars is home, by an autopilot's trial run"))
        ui.label(
            area, words, THEME.warning if turns and turns > _LONG_RACE else THEME.text, bold=True
        )

    def _draw_drivers(self, ui: Ui, area: Area, refusals: dict[Entrant, Message]) -> None:
        tr, head = self.tr, area.cut_top(ROW, 8)
        tip = tr("Draw lots for the grid")
        ui.button("shuffle", head.cut_right(36, 6), "", self._setup.draw_lots, icon="dice", tip=tip)
        ui.button(
            "garage", head.cut_right(36, 6), "", self._garage, icon="wrench", tip=tr("Garage")
        )
        ui.label(head, tr("Drivers, in grid order"), size=HEADING, bold=True)
        post, paste = area.cut_top(ROW, 10).columns(2, 6)
        tip = tr("Copy the calendar, the rules in brief, the price list and the form of an entry")
        ui.button("recruit", post, tr("Recruiting post"), self._recruit, icon="copy", tip=tip)
        words, tip = tr("Paste the entries"), tr("Sign-up thread, or a list of drivers")
        ui.button("roster", paste, words, self._paste, icon="list", tip=tip, key="ctrl+v")
        number = 0
        with ui.scroll("drivers", area) as rows:
            for index, entrant in enumerate(self._setup.entrants):
                number += bool(entrant.name.strip())
                row = rows.cut_top(34, 6)
                self._draw_row(ui, row.inset(0), f"driver.{index}", entrant, number, refusals)
                self._draw_remarks(ui, rows, f"driver.{index}", entrant, refusals.get(entrant))
            add, rivals = rows.cut_top(34).columns(2, 6)
            room, words = len(self._setup.entrants) < MAX_CARS, tr("Autopilot rivals…")
            ui.button("rivals", rivals, words, self._offer_rivals, icon="car")
            ui.button("add", add, tr("Add a driver"), self._add_and_edit, icon="plus", enabled=room)
            if self._reveal_last:
                self._reveal_last = False
                ui.reveal("drivers", add)

    def _draw_remarks(
        self, ui: Ui, rows: Area, id: str, entrant: Entrant, refusal: Message | None
    ) -> None:
        tr, warning = self.tr, budget_warning(entrant.design, self._house.rules)
        unfit = not buildable(entrant.design, self._house.rules)
        if refusal and refusal != warning:
            ui.paragraph(rows, tr(refusal), THEME.bad, SMALL, gap=6)
            if '"' in entrant.name:
                self._draw_quotes(ui, rows, id, entrant)
            elif unfit:
                self._draw_reply(ui, rows.cut_top(26, 6), id, entrant)
        elif warning:
            allowed = entrant.allowed == entrant.design
            ui.paragraph(rows, tr(warning), THEME.warning if allowed else THEME.bad, SMALL, gap=2)
            row = rows.cut_top(26, 6)
            allow = partial(setattr, entrant, "allowed", None if allowed else entrant.design)
            ui.toggle(f"{id}.allow", row.cut_right(174), tr("Allow it"), allowed, lambda _: allow())
            self._draw_reply(ui, row, id, entrant)

    def _draw_reply(self, ui: Ui, row: Area, id: str, entrant: Entrant) -> None:
        words = self.tr("Copy a reply")
        reply = partial(copy_verdict, self.app, entrant.design, self._house.rules)
        room = row.cut_left(ui.button_width(words, "copy"))
        ui.button(f"{id}.reply", room, words, reply, icon="copy", size=SMALL)

    def _draw_quotes(self, ui: Ui, rows: Area, id: str, entrant: Entrant) -> None:
        tr, words = self.tr, self.tr("Change the quotes to « »")
        advice = tr("The player must rename the character on the forum in the same way.")
        room = rows.cut_top(26, 2).cut_left(ui.button_width(words))
        ui.button(f"{id}.quotes", room, words, entrant.change_quotes, size=SMALL)
        ui.paragraph(rows, advice, THEME.muted, SMALL, gap=6)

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
        cross, remove = row.cut_right(28, 4), partial(self._setup.entrants.remove, entrant)
        ui.button(f"{id}.remove", cross, "", remove, kind="quiet", icon="close", tip=tr("Remove"))
        draw_design_button(
            app,
            ui,
            f"{id}.design",
            row.cut_right(108 if entrant.rival else 140, 6),
            entrant,
            self._house.rules,
        )
        if rival := entrant.rival:
            offer = partial(app.menu, character_menu(tr, entrant, rival))
            skill, temper = tr(SKILLS[rival.skill]), tr(TEMPERS[rival.temper])
            ui.picker(f"{id}.skill", row.cut_right(108, 6), skill, offer, tip=f"{skill}, {temper}")
        ui.entry(
            f"{id}.name",
            row,
            entrant.name,
            entrant.rename,
            placeholder=tr("Name"),
            limit=LONGEST_TYPED,
            invalid=entrant in refusals,
            on_paste=self._paste_into_name,
        )

    def _recruit(self) -> None:
        post = signup_post(self._setup, Preferences(self.app.settings).tr)
        copy_post(self.app, post, self.tr("The recruiting post is copied."))
        self._setup.announced = True

    def _paste(self) -> None:
        self.app.open(RosterDialog(self.app, self._setup))

    def _paste_into_name(self, text: str) -> bool:
        if many := is_list(text, self._setup):
            self._paste()
        return many

    def _offer_rivals(self) -> None:
        self.app.menu(rivals_menu(self.tr, self._setup))

    def _add_and_edit(self) -> None:
        self._setup.add()
        self._reveal_last = True
        self.app.edit(f"driver.{len(self._setup.entrants) - 1}.name")

    def _garage(self) -> None:
        self.app.routes.garage(house=self._house)

    def _usual_title(self) -> str:
        return self.tr("Championship") if self._setup.later else self._tracks.title()

    def _start(self) -> None:
        setup, players_tr = self._setup, Preferences(self.app.settings).tr
        title = setup.title.strip() or self._usual_title()
        race = start_season(setup, title, players_tr) if setup.later else setup.start(title)
        self.app.routes.race(race)
        if race.saved:
            self._file.discard()
