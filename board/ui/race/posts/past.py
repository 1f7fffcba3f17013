"""The posts of a published turn."""

from board.base.message import pmsg
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.parts.marked_text import draw_marked, marked
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Dialog


class PastPostsDialog(Dialog):
    width = 900

    def __init__(self, session: RaceSession, turn: int) -> None:
        super().__init__(session.app, session.tr("Posts for turn {turn}", turn=turn))
        self._posts = list(session.race.turn(turn).posts.values()) if turn else []

    def body(self, ui: Ui, area: Area) -> None:
        if not self._posts:
            ui.paragraph(area, self.tr("No post was pasted for this turn."), THEME.muted)
        for post in self._posts:
            row = area.cut_top(24)
            unused = "" if post.state == "taken" else self.tr(pmsg("post", "not accepted"))
            ui.label(
                row.cut_right(320), f"{unused}  {post.stamp}", THEME.muted, SMALL, align="right"
            )
            ui.label(row, post.driver or post.author, bold=True, elastic=True)
            draw_marked(ui, area, marked(post.text))
            ui.divider(area.cut_top(15))
