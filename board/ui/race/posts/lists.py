"""The two lists of the posts dialog: every post in the thread's order, and the trusted orders."""

from collections.abc import Callable, Sequence
from functools import partial

from board.base.message import joined
from board.reading.summary import summary
from board.render.paint.theme import THEME, rgba
from board.rules.model.state import State
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.parts.marked_text import SIZES, draw_line, marked
from board.ui.race.posts.notes import held_back, notes, status
from board.workflow.inbox import Entry, Inbox

Show = Callable[[Entry | None], object]
THREAD_SCROLL = "posts.thread"
_ROW, _LINE = 32, 21
_NAME, _GRADE = 150, 70
_LONGEST_LINE = 200


def draw_author(ui: Ui, row: Area, state: State, entry: Entry, size: float = 14) -> None:
    post = entry.post
    car = next((car for car in state.cars if car.name == post.driver), None)
    number, colour = (str(car.number), rgba(car.colour)) if car else ("?", THEME.line)
    ui.badge(row.cut_left(size + 7, 7), number, colour, size + 7)
    name = post.driver or post.author or ui.tr("No author")
    tint = THEME.muted if post.state == "left_out" else THEME.text
    room = row.cut_left(min(row.width, ui.measure(name, size, True)), 10)
    ui.label(room, name, tint, size, bold=True, elastic=True)


def draw_thread(
    ui: Ui, area: Area, inbox: Inbox, shown: Entry | None, show: Show, reveal: bool
) -> None:
    """Draws the list of posts.

    A row keeps its place whatever is done with its post. `reveal` scrolls to the shown one.
    """
    row = area.cut_top(_ROW + 2, 6)
    ui.clickable("posts.overview", row, partial(show, None), selected=shown is None)
    row, trusted = row.inset(8, 0), len(inbox.trusted)
    ui.icon(row.cut_left(21, 7), "list", THEME.link, 17)
    words = ui.tr("Trusted: {n}", n=trusted) if trusted else ui.tr("Accepted orders")
    ui.label(row, words, bold=True, elastic=True)
    with ui.scroll(THREAD_SCROLL, area) as rows:
        for number, entry in enumerate(inbox.entries):
            row = rows.cut_top(_ROW, 2)
            if entry is shown and reveal:
                ui.reveal(THREAD_SCROLL, row)
            if not row.rect.colliderect(ui.surface.get_clip()):
                continue
            note = status(entry)
            tip, select = ui.tr(note.words), partial(show, entry)
            ui.clickable(f"post.{number}", row, select, None, selected=entry is shown, tip=tip)
            row = row.inset(8, 0)
            ui.icon(row.cut_right(18, 4), note.icon, note.colour, 17)
            if inbox.is_late(entry.post):
                ui.icon(row.cut_right(18, 4), "clock", THEME.warning, 16)
            draw_author(ui, row, inbox.race.state, entry)


def draw_orders(ui: Ui, area: Area, inbox: Inbox, entries: Sequence[Entry], show: Show) -> None:
    """Each order above the words that gave it."""
    with ui.scroll("posts.orders", area) as rows:
        for number, entry in enumerate(entries):
            told = [*notes(inbox, entry), *held_back(entry)]
            order = ui.tr(joined("; ", (words for _, words in summary(entry.proposal))))
            height = ui.paragraph_height(order, rows.width - _NAME - _GRADE - 20, bold=True)
            card = rows.cut_top(height + _LINE * (1 + len(told)) + 15, 4)
            if not card.rect.colliderect(ui.surface.get_clip()):
                continue
            ui.clickable(f"posts.order.{number}", card, partial(show, entry))
            card = card.inset(10, 6)
            _draw_order(ui, card.cut_top(height, 3), inbox, entry, order)
            _draw_words(ui, card.cut_top(_LINE), entry)
            for note in told:
                row = card.cut_top(_LINE)
                ui.icon(row.cut_left(21, 7), note.icon, note.colour, 15)
                ui.label(row, ui.tr(note.words), note.colour, SMALL, elastic=True)


def _draw_order(ui: Ui, row: Area, inbox: Inbox, entry: Entry, order: str) -> None:
    note, grade = status(entry), row.cut_right(_GRADE).cut_top(20)
    ui.label(grade, ui.tr(note.words), note.colour, SMALL, align="right")
    draw_author(ui, row.cut_left(_NAME).cut_top(20), inbox.race.state, entry)
    ui.paragraph(row, order, bold=True)


def _draw_words(ui: Ui, row: Area, entry: Entry) -> None:
    """One line of the post, from the paragraph that has its first marked word."""
    post = marked(entry.post.text, entry.proposal.marks)
    row.cut_left(28)
    start = post.words.rfind("\n", 0, post.first_mark) + 1
    end = min(len(post.words), start + _LONGEST_LINE)
    draw_line(ui, row, post._replace(words=post.words.replace("\n", " ")), (start, end), SIZES[-1])
