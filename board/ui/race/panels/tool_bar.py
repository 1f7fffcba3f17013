"""The strip over the board: what it shows, the ways to look at it, and the side panel's modes."""

from functools import partial

from board.base.message import pmsg
from board.render.paint.theme import THEME, Colour
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.race.autoplay import Autoplay
from board.ui.race.board.input import ZOOM_STEP
from board.ui.race.layers import Layers
from board.ui.race.session import RaceSession
from board.ui.stream.desk import Desk

HEIGHT = 36
_TEXT = 13


def draw_tool_bar(
    ui: Ui, bar: Area, session: RaceSession, layers: Layers, autoplay: Autoplay, desk: Desk
) -> None:
    tr, camera_controller = ui.tr, session.camera_controller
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

    waiting = sum(post.state == "waiting" for post in session.race.posts.values())
    posts = tr("Posts: {n} waiting", n=waiting) if waiting else tr("Posts")
    show_posts = partial(_open_posts, session)
    worded("posts", posts, "copy", partial(show_posts, paste=False), "ctrl+v", False)
    ui.hotkey("ctrl+v", partial(show_posts, paste=True))
    desk.draw_strip(ui, bar)
    browsing = session.mode == "history"
    browse = partial(session.browse, None if browsing else session.race.published)
    worded(
        "edit", tr("Edit the board"), "wrench", session.toggle_editing, "e", session.mode == "edit"
    )
    worded("history", tr("Log and history"), "clock", browse, "l", browsing)
    if autoplay.offered:
        words = tr("Take over") if autoplay.on else tr("Play by itself")
        worded(
            "autoplay", words, "pause" if autoplay.on else "play", autoplay.toggle, "", autoplay.on
        )
    small(
        "layers", tr("What the board shows"), "list", lambda: session.app.menu(layers.menu(tr)), ""
    )
    foresight = partial(layers.toggle, "foresight")
    small("foresight", tr("Foresight"), "eye", foresight, "v", "foresight" in layers)
    following = camera_controller.following is not None
    small(
        "follow", tr("Follow the selected car"), "target", partial(_follow, session), "c", following
    )
    small("fit", tr("Fit the whole track"), "fit", camera_controller.fit, "f")
    zoom = camera_controller.zoom
    small("zoom.in", tr("Zoom in"), "plus", partial(zoom, ZOOM_STEP), "+")
    small("zoom.out", tr("Zoom out"), "minus", partial(zoom, 1 / ZOOM_STEP), "-")
    words, colour = _caption(session)
    ui.label(bar.inset(6, 0), words, colour, SMALL, True, "right", elastic=True)


def _follow(session: RaceSession) -> None:
    cars = [token.car.name for token in session.player.moment.tokens]
    wanted = session.selected if session.selected in cars else next(iter(cars), None)
    session.camera_controller.following = None if session.camera_controller.following else wanted


def _caption(session: RaceSession) -> tuple[str, Colour]:
    if session.mode == "review":
        return session.tr(pmsg("caption", "Draft: only you see it")), THEME.warning
    if session.mode == "history":
        return session.tr("The past: turn {turn}", turn=session.past), THEME.link
    if kept := len(session.race.rulings):
        return session.tr("Rulings kept for this turn: {n}", n=kept), THEME.link
    return "", THEME.muted


def _open_posts(session: RaceSession, paste: bool) -> None:
    from board.ui.race.posts.dialog import open_posts  # The reader would slow the launch.

    open_posts(session, paste)
