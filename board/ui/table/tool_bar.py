"""The strip over the board: what it shows, the ways to look at it, and the side panel's modes."""

from functools import partial

from board.message import pmsg
from board.render.theme import THEME, Colour
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.table.autoplay import Autoplay
from board.ui.table.board_input import ZOOM_STEP
from board.ui.table.desk import Desk
from board.ui.table.layers import Layers

HEIGHT = 36
_TEXT = 13


def draw_tool_bar(ui: Ui, bar: Area, desk: Desk, layers: Layers, autoplay: Autoplay) -> None:
    tr, lens = ui.tr, desk.lens
    ui.panel(bar)
    bar = bar.inset(8, 0).cut_top(30)

    def worded(id: str, words: str, icon: str, action: Action, key: str, lit: bool) -> None:
        room = bar.cut_left(ui.measure(words, _TEXT, True) + 44, 4)
        ui.button(
            id, room, words, action, kind="quiet", icon=icon, key=key, selected=lit, size=_TEXT
        )

    def small(id: str, tip: str, icon: str, action: Action, key: str, lit: bool = False) -> None:
        room = bar.cut_right(32, 2)
        ui.button(id, room, "", action, kind="quiet", icon=icon, key=key, tip=tip, selected=lit)

    browsing = desk.mode == "history"
    browse = partial(desk.browse, None if browsing else desk.race.published)
    worded("edit", tr("Edit the board"), "wrench", desk.toggle_editing, "e", desk.mode == "edit")
    worded("history", tr("Log and history"), "clock", browse, "l", browsing)
    if autoplay.offered:
        words = tr("Take over") if autoplay.on else tr("Play by itself")
        worded(
            "autoplay", words, "pause" if autoplay.on else "play", autoplay.toggle, "", autoplay.on
        )
    small("layers", tr("What the board shows"), "list", lambda: desk.app.menu(layers.menu(tr)), "")
    foresight = partial(layers.toggle, "foresight")
    small("foresight", tr("Foresight"), "eye", foresight, "v", "foresight" in layers)
    following = lens.following is not None
    small("follow", tr("Follow the selected car"), "target", partial(_follow, desk), "c", following)
    small("fit", tr("Fit the whole track"), "fit", lens.fit, "f")
    zoom = partial(lens.camera.zoom, glide=True)
    small("zoom.in", tr("Zoom in"), "plus", partial(zoom, ZOOM_STEP), "+")
    small("zoom.out", tr("Zoom out"), "minus", partial(zoom, 1 / ZOOM_STEP), "-")
    words, colour = _caption(desk)
    ui.label(bar.inset(6, 0), words, colour, SMALL, True, "right", elastic=True)


def _follow(desk: Desk) -> None:
    cars = [token.car.name for token in desk.projector.moment.tokens]
    wanted = desk.selected if desk.selected in cars else next(iter(cars), None)
    desk.lens.following = None if desk.lens.following else wanted


def _caption(desk: Desk) -> tuple[str, Colour]:
    if desk.mode == "review":
        return desk.tr(pmsg("caption", "Draft: only you see it")), THEME.warning
    if desk.mode == "history":
        return desk.tr("The past: turn {turn}", turn=desk.past), THEME.link
    if kept := len(desk.race.rulings):
        return desk.tr("Rulings kept for this turn: {n}", n=kept), THEME.link
    return "", THEME.muted
