"""A driver's record in the season, as a strip of figures."""

from board.base.message import pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.graphic import GOLD, SOFT
from board.render.paint.theme import THEME
from board.rules.public.season import TableRow


def paint_record(row: TableRow | None, placed: bool, canvas: Canvas) -> None:
    """Paints the points, wins, podiums and open wrecks; if `placed`, the place comes first."""
    whole, tr = graphic.panel(canvas), canvas.tr
    if not row or not row.starts:
        words = tr(pmsg("title race", "First start of the season")).upper()
        canvas.write(words, whole.center, 18, GOLD, True, "center", whole.w - 20)
        return
    figures = [(pmsg("record", "in the table"), row.place)] * placed + [
        (pmsg("record", "points"), row.points),
        (pmsg("record", "wins"), row.wins),
        (pmsg("record", "podiums"), row.podiums),
        (pmsg("record", "wrecks dealt"), row.wrecks_dealt),
    ]
    figures = figures[: int(whole.w // 72)]
    width = whole.w / len(figures)
    for index, (title, figure) in enumerate(figures):
        x, ink = (index + 0.5) * width, THEME.text if index else GOLD
        canvas.write(str(figure), (x, whole.h * 0.35), whole.h * 0.45, ink, True, "center")
        at, size = (x, whole.h * 0.76), whole.h * 0.23
        canvas.write(tr(title), at, size, SOFT, anchor="center", room=width - 6)
        if index:
            canvas.box((index * width, whole.h * 0.2, 1, whole.h * 0.6), THEME.line)
