"""The GM's log of the turn on the board. A click on a line goes to its moment."""

from functools import partial

from board.render.paint.theme import THEME, Colour, mix
from board.rules.model.events import Drop, Lapsed, Rulable, Throttle
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.parts.explanation_dialog import ExplanationDialog
from board.ui.race.parts.log_lines import LogLine, log_lines
from board.ui.race.session import RaceSession

_HEAD, _DETAIL = 19, 12
_EXPLAIN = 28  # the room for a button on each line of a published turn
_LIT_EVERY = 0.25  # seconds: lines light up as the turn plays


class LogList:
    def __init__(self, session: RaceSession) -> None:
        self.session = session
        self._lines: list[LogLine] = []
        self._made_for: tuple[object, ...] = ()
        self._revealed: object = None
        self.unfolded = False
        """Checks that cannot fail are shown too."""

    @property
    def lines(self) -> list[LogLine]:
        session = self.session
        key = session.race.revision, session.mode, session.past, session.tr.language
        if key != self._made_for:
            self._made_for = key
            self._lines = log_lines(session.tr, session.race.track, session.events, session.player)
        if self.unfolded:
            return self._lines
        picked = self.picked
        return [line for line in self._lines if not line.certain or line.event is picked]

    @property
    def picked(self) -> Rulable | None:
        if not self.session.picked:
            return None
        events = (event for event in self.session.events if isinstance(event, Rulable))
        return next((event for event in events if event.key == self.session.picked), None)

    def pick(self, line: LogLine) -> None:
        session, event = self.session, line.event
        session.player.seek(line.seconds)
        session.picked = event.key if isinstance(event, Rulable) else None
        if isinstance(event, Rulable):
            session.camera_controller.show(
                lambda: list(event.cells) if isinstance(event, Drop) else [event.cell]
            )

    def step(self, way: int) -> None:
        """Goes to the next check, collision or volley, or with -1 to the one before."""
        session = self.session
        stops = [line for line in self.lines if isinstance(line.event, Rulable)][::way]
        events, picked = [line.event for line in stops], self.picked
        if (
            picked in events
            and abs(session.player.seconds_of(picked) - session.player.seconds) < 0.1
        ):
            ahead = stops[events.index(picked) + 1 :]
        elif session.player.ended and way > 0:
            ahead = stops
        else:
            ahead = [line for line in stops if (line.seconds - session.player.seconds) * way > 0]
        if ahead:
            self.pick(ahead[0])
        else:
            session.picked = None
            session.player.seek(session.player.playback.duration * (way > 0))

    def draw(self, ui: Ui, area: Area) -> None:
        session, picked = self.session, self.picked
        if session.player.playing:
            ui.animate(_LIT_EVERY)
        with ui.scroll("log", area) as rows:
            for edit in self._edits():
                ui.paragraph(rows, ui.tr("GM: {edit}", edit=edit), THEME.link, SMALL, gap=4)
            width = rows.width - 21 - (_EXPLAIN if session.past else 0)
            for index, line in enumerate(self.lines):
                height = ui.paragraph_height(line.detail, width, _DETAIL)
                row = rows.cut_top(height + 8 + _HEAD * bool(line.title), 2)
                if line.event is picked and self._revealed != (session.picked, area.rect.h):
                    self._revealed = session.picked, area.rect.h
                    ui.reveal("log", row)
                if row.rect.colliderect(area.rect):
                    self._draw_line(ui, row, index, line, line.event is picked)
            if certain := sum(line.certain for line in self._lines):
                words = ui.tr("Checks that cannot fail: {n}", n=certain)
                fold = partial(setattr, self, "unfolded")
                ui.toggle("log.unfold", rows.cut_top(28), words, self.unfolded, fold)
            elif not self._lines:
                ui.paragraph(rows, ui.tr("Nothing to report in this turn."), THEME.muted)

    def _explain(self, line: LogLine) -> None:
        session, events = self.session, [line.event]
        if isinstance(line.event, Throttle):
            # The changes of speed share a line, so they are explained together.
            events = [event for event in session.events if isinstance(event, Throttle)]
        session.app.open(ExplanationDialog(session, session.past or 0, events))

    def _edits(self) -> list[str]:
        session = self.session
        if session.past is None:
            return [session.tr(edit) for edit in session.race.edits]
        return (
            [session.tr(edit) for edit in session.race.turn(session.past).edits]
            if session.past
            else []
        )

    def _draw_line(self, ui: Ui, row: Area, index: int, line: LogLine, picked: bool) -> None:
        event = line.event
        ui.clickable(f"log.{index}", row, partial(self.pick, line), selected=picked, radius=5)
        if isinstance(event, Rulable) and event.ruled:
            ui.box(row, None, 5, THEME.link)
        room = row.inset(0, 4)
        ui.box(room.cut_left(12).centred(width=3), line.stripe, 1.5)
        room.cut_right(8)
        if self.session.past:
            button = room.cut_right(_EXPLAIN - 4, 4).cut_top(_HEAD)
            explain, tip = partial(self._explain, line), ui.tr("Explain it to the players")
            ui.button(
                f"log.{index}.explain", button, "", explain, kind="quiet", icon="copy", tip=tip
            )
        player = self.session.player
        to_come = not (picked or player.ended or line.seconds <= player.seconds + 0.05)

        def shade(colour: Colour) -> Colour:
            return mix(colour, THEME.card, 0.55 * to_come)

        if line.title:
            head = room.cut_top(_HEAD)
            verdict = head.cut_right(ui.measure(line.verdict, SMALL, True), 8)
            ui.label(verdict, line.verdict, shade(line.stripe), SMALL, True)
            ui.label(head, line.title, shade(THEME.text), 13, True, elastic=True)
        quiet = line.title or line.stripe == THEME.line
        colour = (
            THEME.warning if isinstance(event, Lapsed) else THEME.muted if quiet else THEME.text
        )
        ui.paragraph(room, line.detail, shade(colour), _DETAIL)
