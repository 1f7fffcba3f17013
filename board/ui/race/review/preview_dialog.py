"""The draft's post and picture before they are published, and the GM's own words in them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from board.base.message import msg, pmsg
from board.publish.picture.turn import draw_picture
from board.race.file.steps import MAX_NOTE
from board.render.board import BoardRenderer
from board.render.paint.theme import THEME
from board.report.commentary import CommentaryLine, own_lines
from board.report.post.blocks import Post
from board.report.post.report import turn_post
from board.ui.kit.area import Area
from board.ui.kit.frame import BODY, SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.session import RaceSession
from board.ui.share.phone_view import PhoneView
from board.ui.share.post_view import draw_post
from board.ui.shell.dialogs import Button, Dialog
from board.workflow.exports.odds import outlook_after, with_odds
from board.workflow.preferences import Preferences

_SHOWN = {"post": pmsg("share", "Post"), "picture": pmsg("share", "Picture")}
_PHONE = 414
_AROUND = 164  # the dialog's head, foot and margins


class PreviewDialog(Dialog):
    """Shows the draft, or a `published` turn. What is typed is kept however it is closed."""

    width = 1080

    def __init__(
        self, session: RaceSession, renderer: BoardRenderer, published: int | None = None
    ) -> None:
        race = session.race
        self._view, reports = race.report_of(published) if published else race.preview()
        self._reports = with_odds(reports, outlook_after(race, self._view.turn))
        title = msg("Preview of turn {turn}", turn=self._view.turn)
        if published:
            title = msg("The words of turn {turn}", turn=published)
        super().__init__(session.app, session.tr(title))
        self._session, self._published = session, published
        self._narrated = race.turn(published).narrated if published else race.narrated
        preferences = Preferences(session.app.settings, race.id)
        self._players_tr, self._venue = preferences.tr, preferences.venue
        self._lines = own_lines(self._view, self._players_tr)
        self._renderer, self._phone = renderer, PhoneView("preview.picture")
        self._post = self._written()
        self._private, self._shown = False, "post"
        self._reader = self._reports[0].car if self._reports else ""

    def body(self, ui: Ui, area: Area) -> None:
        room = area.cut_top(min(ui.whole().height - _AROUND, 860))
        self._draw_phone(ui, room.cut_left(_PHONE, 18))
        tabs = {False: self.tr("To everyone"), True: self.tr("To one driver")}
        choose = partial(setattr, self, "_private")
        if self._reports:  # A field of rivals has nobody to write to.
            ui.choice("preview.private", room.cut_top(ROW, 10), tabs, self._private, choose)
        if self._private:
            self._draw_letter(ui, room)
        else:
            with ui.scroll("preview.words", room) as rows:
                self._draw_prose(ui, rows)

    def buttons(self) -> Sequence[Button]:
        if self._published:
            return super().buttons()
        publish = self.tr("Publish turn {turn}", turn=self._view.turn)
        back = Button("back", self.tr("Back to the draft"))
        return [back, Button("publish", publish, self._publish, "primary")]

    def close(self) -> None:
        self._keep()
        super().close()

    def _draw_phone(self, ui: Ui, area: Area) -> None:
        shown = "letter" if self._private else self._shown
        if not self._private:
            tabs = {name: self.tr(words) for name, words in _SHOWN.items()}
            choose = partial(setattr, self, "_shown")
            ui.choice("preview.shown", area.cut_top(ROW, 10), tabs, shown, choose)
        if shown == "picture":
            picture = partial(draw_picture, self._renderer, self._view, self._players_tr)
            self._phone.draw(ui, area, shown, picture)
        else:
            blocks = self._post.private[self._reader] if self._private else self._post.public
            draw_post(ui, area, f"preview.{shown}", blocks)

    def _draw_prose(self, ui: Ui, area: Area) -> None:
        tr, public = self.tr, self._narrated.public
        if self._view.correction:
            ui.entry(
                "preview.reason",
                ui.captioned(area, tr("The reason for the correction")),
                public.reason,
                lambda reason: self._write(public=self._narrated.public.but(reason=reason)),
                on_done=self._keep,
                submits=False,
                autosaves=True,
            )
        ui.text_area(
            "preview.prose",
            ui.captioned(area, tr("Your story of the turn"), 110),
            public.prose,
            lambda prose: self._write(public=self._narrated.public.but(prose=prose)),
            on_done=self._keep,
            autosaves=True,
            placeholder=tr("It opens the post, and goes on the stream."),
            limit=MAX_NOTE,
        )
        hint = tr("Reword any line, add to it, or clear it to leave it out.")
        ui.paragraph(area, hint, THEME.muted, SMALL, gap=6)
        for number, line in enumerate(self._lines):
            self._draw_line(ui, area, f"preview.line.{number}", line)

    def _draw_line(self, ui: Ui, area: Area, id: str, line: CommentaryLine) -> None:
        public = self._narrated.public
        words = public.reworded.get(line.key, line.text)
        row = area.cut_top(ui.paragraph_height(words or " ", area.width - 70, BODY) + 18, 3)
        reword, own = partial(self._reword, line), self.tr("Bring back the board's wording")
        room, changed = row.cut_right(30, 4).cut_top(30), line.key in public.reworded
        restore = partial(reword, line.text)
        ui.button(f"{id}.own", room, "", restore, icon="undo", tip=own, enabled=changed)
        ui.text_area(id, row, words, reword, on_done=self._keep, autosaves=True, limit=MAX_NOTE)
        more = area.cut_top(28, 10)
        more.cut_left(24), more.cut_right(34)
        ui.entry(
            f"{id}.add",
            more,
            public.added.get(line.key, ""),
            partial(self._add, line),
            on_done=self._keep,
            autosaves=True,
            placeholder=self.tr("Add to this line…"),
            limit=MAX_NOTE,
            submits=False,
        )

    def _draw_letter(self, ui: Ui, area: Area) -> None:
        letters = self._narrated.letters
        names = {r.car: f"{r.car} •" if r.car in letters else r.car for r in self._reports}
        choose = partial(setattr, self, "_reader")
        ui.dropdown("preview.reader", area.cut_top(ROW, 10), names, self._reader, choose)
        ui.text_area(
            f"preview.letter.{self._reader}",
            area,
            letters.get(self._reader, ""),
            partial(self._letter, self._reader),
            on_done=self._keep,
            autosaves=True,
            placeholder=self.tr("It goes into this driver's private block, and nowhere else."),
            limit=MAX_NOTE,
        )

    def _reword(self, line: CommentaryLine, words: str) -> None:
        public = self._narrated.public
        self._write(public=public.but(reworded=_with(public.reworded, line.key, words, line.text)))

    def _add(self, line: CommentaryLine, words: str) -> None:
        public = self._narrated.public
        self._write(public=public.but(added=_with(public.added, line.key, words)))

    def _letter(self, name: str, words: str) -> None:
        self._write(letters=_with(self._narrated.letters, name, words))

    def _write(self, **changes: object) -> None:
        self._narrated = self._narrated.but(**changes)
        self._post = self._written()

    def _written(self) -> Post:
        view, letters = replace(self._view, narration=self._narrated.public), self._narrated.letters
        reports = [replace(report, letter=letters.get(report.car, "")) for report in self._reports]
        return turn_post(view, reports, self._players_tr, self._venue)

    def _keep(self, _: str = "") -> None:
        if self._published:
            self._session.race.reword(self._published, self._narrated)
        elif self._session.race.published < self._view.turn:
            self._session.race.set_narrated(self._narrated)

    def _publish(self) -> None:
        self._keep()
        self._session.publish()


def _with(texts: dict[str, str], key: str, words: str, usual: str = "") -> dict[str, str]:
    others = {other: text for other, text in texts.items() if other != key}
    return others if words == usual else others | {key: words}
