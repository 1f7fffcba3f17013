"""A driver's posts, beside a dialog that changes the driver's order."""

from functools import partial

from board.race.race import Race
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui
from board.ui.race.parts.marked_text import (
    SIZES,
    MarkedText,
    draw_marked,
    fitting_size,
    marked,
)
from board.ui.shell.dialogs import Aside


def posts_aside(race: Race, name: str) -> Aside | None:
    """All that a driver has posted for the open turn, if anything."""
    posts = [p.text for p in race.posts.values() if p.driver == name and p.state != "left_out"]
    return post_aside(name, marked("\n———\n".join(posts))) if posts else None


def post_aside(name: str, post: MarkedText) -> Aside:
    return partial(_draw, name, post)


def _draw(name: str, post: MarkedText, ui: Ui, area: Area) -> None:
    title = ui.tr("The post by {name}", name=name)
    ui.label(area.cut_top(28, 8), title, THEME.muted, bold=True, elastic=True)
    size = fitting_size(ui, area, post, SIZES[1:])
    with ui.scroll("dialog.aside", area) as inner:
        draw_marked(ui, inner, post, size)
