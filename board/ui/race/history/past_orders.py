"""A published turn's posts, each with the order that was taken from it."""

from functools import partial

from board.base.message import msg
from board.orders.order_in_full import order_in_full
from board.race.file.history import PublishedTurn
from board.reading.record import PlayerPost
from board.render.paint.theme import THEME
from board.text.log import describe_ruling
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.workflow.players import is_late

_SHOWN_AT_FIRST = 240  # characters of a post


class PastOrders:
    def __init__(self) -> None:
        self._unfolded: set[str] = set()

    def draw(self, ui: Ui, area: Area, turn: PublishedTurn) -> None:
        tr, racing = ui.tr, [car.name for car in turn.before.racing]
        with ui.scroll("history.orders", area) as rows:
            for name in racing:
                self._draw_driver(ui, rows, turn, name)
            if others := [post for post in turn.posts.values() if post.driver not in racing]:
                ui.label(rows.cut_top(20, 2), tr("Other posts"), bold=True)
            for post in others:
                self._draw_post(ui, rows, turn, post)
            for ruling in turn.rulings:
                words = tr("GM: {edit}", edit=describe_ruling(ruling))
                ui.paragraph(rows, words, THEME.link, SMALL, gap=4)

    def _draw_driver(self, ui: Ui, rows: Area, turn: PublishedTurn, name: str) -> None:
        tr, order = ui.tr, turn.orders.get(name)
        ui.label(rows.cut_top(20, 2), name, bold=True, elastic=True)
        posts = [post for post in turn.posts.values() if post.driver == name]
        for post in posts:
            self._draw_post(ui, rows, turn, post)
        lines = [tr(line) for line in (order_in_full(order) if order else [msg("no order")])]
        if posts and order:
            lines[0] = tr("Taken as: {order}", order=lines[0])
        ui.paragraph(rows, "\n".join(lines), size=SMALL)
        if note := turn.notes.get(name):
            ui.paragraph(rows, tr("Note: {note}", note=note), THEME.muted, SMALL)
        rows.cut_top(8)

    def _draw_post(self, ui: Ui, rows: Area, turn: PublishedTurn, post: PlayerPost) -> None:
        tr, text = ui.tr, post.text.strip()
        long = len(text) > _SHOWN_AT_FIRST
        if long and post.key not in self._unfolded:
            # The order is often at the end of a long story.
            half = _SHOWN_AT_FIRST // 2
            text = f"{text[:half].rstrip()} […] {text[-half:].lstrip()}"
        marks = {
            tr("late"): is_late(turn, post),
            tr("edited"): post.edited,
            tr("not taken"): post.state != "taken",
        }
        marked = [mark for mark, holds in marks.items() if holds]
        card = rows.cut_top(ui.paragraph_height(text, rows.width - 18, SMALL) + 30, 4)
        tip = tr("Click to show or hide the rest") if long else ""
        ui.clickable(f"post.{post.key}", card, partial(self._fold, post.key), enabled=long, tip=tip)
        card = card.inset(8, 6)
        head = card.cut_top(18)
        if marked:
            words = ", ".join(marked)
            ui.label(head.cut_right(ui.measure(words, SMALL), 6), words, THEME.warning, SMALL)
        signed = " · ".join(filter(None, (post.author, post.account, post.stamp)))
        ui.label(head, signed, THEME.muted, SMALL, elastic=True)
        ui.paragraph(card, text, size=SMALL)

    def _fold(self, key: str) -> None:
        self._unfolded ^= {key}
