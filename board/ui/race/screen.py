"""The GM's race screen: the board, the bars round it and the side panel."""

from functools import partial

from board.base.message import Message
from board.race.race import Race
from board.track.terms import Cell
from board.ui.common.opening import save_race_as
from board.ui.common.seasons import season_menu
from board.ui.kit.area import Area
from board.ui.kit.records import Action, MenuItem
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.autoplay import Autoplay
from board.ui.race.board.view import BoardView
from board.ui.race.editing.edit_side import EditSide
from board.ui.race.editing.house_rules import house_rules_menu
from board.ui.race.history.history_side import HistorySide
from board.ui.race.history.unfit_edits_dialog import UnfitEditsDialog
from board.ui.race.layers import Layers
from board.ui.race.orders.orders_side import draw_orders_side
from board.ui.race.orders.replace_dialog import ReplacePlayerDialog
from board.ui.race.panels import bottom_bar, stream_view, tool_bar
from board.ui.race.panels.alerts import draw_alerts
from board.ui.race.panels.help import HelpDialog
from board.ui.race.panels.results import ResultsDialog, draw_results_side
from board.ui.race.panels.top_bar import draw_top_bar
from board.ui.race.parts.car_list import CarList
from board.ui.race.parts.log_list import LogList
from board.ui.race.play_out import ask_to_play_out
from board.ui.race.review.review_side import ReviewSide
from board.ui.race.session import RaceSession
from board.ui.share.share_dialog import ShareDialog
from board.ui.share.sharing import Sharing
from board.ui.shell.dialogs import Button, Notice
from board.ui.shell.host import Host
from board.ui.shell.problem_report import ProblemDialog
from board.ui.shell.screen import LANGUAGE_SWITCH, TOP_BAR, Screen
from board.ui.stream.desk import Desk

_SIDE_SHARE, _SIDE_LEAST, _SIDE_MOST = 0.26, 364, 420
_FILE_CHECKED_EVERY = 3  # seconds


class RaceScreen(Screen):
    opaque = True

    def __init__(self, app: Host, race: Race, lesson: bool = False) -> None:
        super().__init__(app)
        self.race, self.session = race, RaceSession(app, race)
        renderer = self.session.renderer
        self.sharing = Sharing(app, race, renderer)
        self.sharing.stream.follow(self.session.camera)
        self.autoplay = Autoplay(self.session)
        self.stream_view = stream_view.StreamView(app, self.sharing)
        self._desk = Desk(self.sharing.stream)
        self.log = LogList(self.session)
        self._layers, self._cars = Layers(app.settings), CarList(self.session)
        self.board = BoardView(self.session, self._layers, renderer)
        self._sides = {
            "review": ReviewSide(self.session, self._cars, self.log, renderer).draw,
            "edit": EditSide(self.session, self._cars).draw,
            "history": HistorySide(self.session, self._cars, self.log, self.sharing, renderer).draw,
        }
        self.lesson = None
        if lesson:
            from board.ui.race.lesson.lesson import Lesson  # It imports the reader of posts.

            self.lesson = Lesson(self.session, self.sharing)
        self.race_content = race.content
        self._told_trouble: Message | None = None
        self._told_conflict: Message | None = None
        self._told_results = False
        self._announced_turn = race.published
        self._opened_at = race.revision
        app.every(_FILE_CHECKED_EVERY, self._check_file, self)

    def title(self) -> str:
        return self.race.title

    def subject(self) -> str:
        return f"{self.race.id} {self.race.published + 1}"

    def keeps_typed_text(self) -> bool:
        return self.race.saved or not self.race.trouble

    def unsaved(self) -> bool:
        """Says whether leaving would lose work. An untouched demo or scenario does not count."""
        self._check_file()
        touched = self.race.revision != self._opened_at and not self.autoplay.on
        return not self.race.saved and (touched or self.race.trouble is not None)

    def confirm_leaving(self, then: Action) -> None:
        if not self._tell_of_conflict(then):
            then()

    def save_as(self, then: Action) -> None:
        save_race_as(self.app, self.race, then)

    def close(self) -> None:
        self.session.racers.stop()
        self.sharing.stream.close()
        self.race.close()

    def cell_centre(self, cell: Cell) -> tuple[int, int]:
        return self.session.camera.cell_rect(cell).center

    def draw(self, ui: Ui) -> None:
        if self.stream_view.on:
            self.stream_view.draw(ui)
            return
        if self.lesson:
            self.lesson.draw(ui)
        session, window = self.session, ui.whole()
        session.refresh()
        self._bind_keys(ui)
        top = window.cut_top(TOP_BAR)
        side = window.cut_right(min(max(window.width * _SIDE_SHARE, _SIDE_LEAST), _SIDE_MOST))
        tools, bottom = window.cut_top(tool_bar.HEIGHT), window.cut_bottom(bottom_bar.HEIGHT)
        ui.moving(partial(self._draw_board, window, bottom))
        self._draw_top(ui, top)
        tool_bar.draw_tool_bar(ui, tools, session, self._layers, self.autoplay, self._desk)
        self._draw_side(ui, side)
        self.autoplay.tick(ui)
        self._announce()

    def _check_file(self) -> None:
        if self.race.saved:
            self.race.check_file()
            if not self.race.saved or self.race.conflict != self._told_conflict:
                self.app.redraw()

    def _tell_of_conflict(self, then: Action | None = None) -> bool:
        """Says, once, that the race has moved to a new file. Returns whether it had to."""
        app, tr, race = self.app, self.tr, self.race
        if not (race.conflict and race.path) or race.conflict == self._told_conflict:
            return False
        self._told_conflict = race.conflict
        app.settings.remember_race(race.path)
        title, agree = (
            tr("The race's file was overwritten"),
            Button("ok", tr("OK"), then, "primary"),
        )
        app.open(Notice(app, title, tr(race.conflict), [agree], "warning"))
        return True

    def _bind_keys(self, ui: Ui) -> None:
        ui.hotkey("escape", self._escape)
        ui.hotkey("enter", self.session.player.skip)
        ui.hotkey("p", partial(self.sharing.save_png, self.session.past))
        ui.hotkey("ctrl+shift+s", partial(save_race_as, self.app, self.race))
        ui.hotkey(stream_view.KEY, self.stream_view.enter)

    def _escape(self) -> None:
        session = self.session
        if session.player.playing:
            session.player.skip()
        elif session.mode == "edit":
            session.toggle_editing()
        elif session.mode == "history":
            session.browse(None)
        else:
            session.selected = session.picked = None

    def _draw_board(self, board: Area, bar: Area, ui: Ui) -> None:
        self.board.draw(ui, board)
        bottom_bar.draw_bottom_bar(ui, ui.area(bar.rect), self.session, self.log)

    def _draw_top(self, ui: Ui, bar: Area) -> None:
        tr = self.tr
        ui.panel(bar)
        bar = bar.inset(10, 0).centred(height=ROW)
        ui.button("menu", bar.cut_left(36, 12), "", self._open_menu, icon="menu", tip=tr("Menu"))
        self.language_switch(ui, bar.cut_right(LANGUAGE_SWITCH, 4))
        room = bar.cut_right(32, 6)
        ui.button("help", room, "", self._help, kind="quiet", icon="help", tip=tr("Help"), key="f1")
        draw_top_bar(ui, bar, self.session, self.sharing)

    def _draw_side(self, ui: Ui, side: Area) -> None:
        ui.panel(side)
        room = side.inset(10, 0)
        room.cut_top(2)
        room.cut_bottom(8)
        draw_alerts(ui, room, self.session)
        if draw := self._sides.get(self.session.mode):
            draw(ui, room)
        elif self.race.over:
            draw_results_side(ui, room, self.session, self._cars, self.sharing)
        else:
            draw_orders_side(ui, room, self.session, self._cars)

    def _open_menu(self) -> None:
        app, tr, sharing, turn = self.app, self.tr, self.sharing, self.session.past
        save_as, png = partial(save_race_as, app, self.race), partial(sharing.save_png, turn)
        stream, key = tr("Stream view in this window"), stream_view.KEY
        learn = partial(app.leave, partial(app.routes.demo, lesson=True))
        app.menu(
            [
                MenuItem("menu.home", tr("Back to the start screen"), app.go_home, "home"),
                *season_menu(app, self.race),
                MenuItem("menu.save_as", tr("Save as…"), save_as, "save", "ctrl+shift+s"),
                None,
                MenuItem("menu.png", tr("Save a PNG of the public board"), png, "picture", "p"),
                MenuItem(
                    "menu.export", tr("Export…"), partial(ShareDialog.open, sharing, turn), "film"
                ),
                MenuItem("menu.stream_view", stream, self.stream_view.offer, "screen", key),
                None,
                *house_rules_menu(self.session),
                MenuItem(
                    "menu.replace",
                    tr("Replace a player…"),
                    self._offer_replacing,
                    "edit",
                    enabled=bool(self.race.state.cars),
                ),
                MenuItem(
                    "menu.play_out",
                    tr("Play out the rest…"),
                    partial(ask_to_play_out, self.session),
                    "skip",
                    enabled=bool(self.race.state.racing),
                ),
                None,
                MenuItem("menu.help", tr("Help"), self._help, "help", "f1"),
                MenuItem("menu.lesson", tr("Learn to run a turn"), learn, "flag"),
                MenuItem("menu.problem", tr("Report a problem…"), self._report_problem, "warning"),
            ]
        )

    def _offer_replacing(self) -> None:
        def ask(name: str) -> None:
            self.app.open(ReplacePlayerDialog(self.session, name))

        names = [car.name for car in self.race.state.cars]
        self.app.menu([MenuItem(f"replace.{name}", name, partial(ask, name)) for name in names])

    def _help(self) -> None:
        self.app.open(HelpDialog(self.app, self.tr("Mouse and keys")))

    def _report_problem(self) -> None:
        self.app.open(ProblemDialog(self.app, self.race_content))

    def _announce(self) -> None:
        """Tells the GM, once each, of trouble with the file, unfit edits and the race's end."""
        app, race = self.app, self.race
        trouble = None if race.saved else race.trouble
        if trouble and not self._told_trouble:
            app.call_soon(partial(self._tell_trouble, trouble))
        self._told_trouble = trouble
        if race.conflict != self._told_conflict:
            app.call_soon(self._tell_of_conflict)
        published, self._announced_turn = race.published > self._announced_turn, race.published
        if published and any(saved.turn > race.published for saved in race.unfit_edits):
            app.call_soon(lambda: app.open(UnfitEditsDialog(self.session)))
        if not race.over:
            self._told_results = False
        elif not self._told_results and self.session.mode == "orders" and self.session.player.ended:
            self._told_results = True
            app.call_soon(lambda: app.open(ResultsDialog(self.session, self.sharing)))

    def _tell_trouble(self, trouble: Message) -> None:
        app, tr = self.app, self.tr
        save = Button("save", tr("Save as…"), partial(save_race_as, app, self.race), "primary")
        buttons = [Button("later", tr("Later")), save]
        app.open(Notice(app, tr("The race is not saved"), tr(trouble), buttons, "bad"))
