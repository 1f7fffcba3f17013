"""The parts of a post that must be sent one by one."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from board.render.paint.theme import THEME
from board.report.post.blocks import Post
from board.report.post.markup import PostPart, write
from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui
from board.ui.share import clipboard
from board.ui.share.venue_dialog import VenueDialog
from board.ui.shell.dialogs import Dialog
from board.ui.shell.host import Host
from board.workflow.preferences import Preferences


def copy_post(app: Host, post: Post, done: str) -> None:
    """Copies a post in the venue's markup, and says `done` or else offers its other parts.

    If the GM has never said where they play, it asks that first.
    """
    preferences = Preferences(app.settings)
    if not preferences.venue_name:
        app.open(VenueDialog(app, preferences, partial(copy_post, app, post, done)))
        return
    parts = write(post, preferences.markup)
    clipboard.copy_text(parts[0].text)
    if len(parts) > 1:
        app.open(PartsDialog(app, parts))
    else:
        app.toast(done, "good")


class PartsDialog(Dialog):
    """Lists the parts, to be copied one by one. The first is on the clipboard already."""

    width = 560

    def __init__(self, app: Host, parts: Sequence[PostPart]) -> None:
        super().__init__(app, app.tr("Send the post in parts"))
        self._parts = parts
        self._counts = Counter(part.reader for part in parts)
        self._copied = [0]

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        advice = tr("Click a part to copy it. Send each private part to its driver alone.")
        ui.paragraph(area, advice, THEME.muted, gap=8)
        for index, part in enumerate(self._parts):
            row, current = area.cut_top(34, 4), index == self._copied[-1]
            ui.clickable(f"part.{index}", row, partial(self._copy, index), selected=current)
            mark = ("lock", THEME.warning) if part.reader else ("globe", THEME.link)
            ui.icon(row.cut_left(38), *mark)
            done = index in self._copied
            ui.icon(row.cut_right(38), *(("check", THEME.good) if done else ("copy", THEME.muted)))
            if current:
                words = tr("on the clipboard")
                ui.label(row.cut_right(ui.measure(words), 8), words, THEME.muted)
            ui.label(row, self._name(part), elastic=True)

    def _name(self, part: PostPart) -> str:
        tr, count = self.tr, self._counts[part.reader]
        name = tr("Private: {car}", car=part.reader) if part.reader else tr("For everyone")
        return f"{name} ({part.number}/{count})" if count > 1 else name

    def _copy(self, index: int) -> None:
        clipboard.copy_text(self._parts[index].text)
        self._copied.append(index)
