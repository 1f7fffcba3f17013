"""The race's name and turn, the three steps of a turn, undo, and the ways to share it."""

from functools import partial

from board.base.message import pmsg
from board.render.paint import shapes
from board.render.paint.theme import THEME
from board.report.conditions import conditions_in_brief
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL, TITLE
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.race.orders.orders_side import ask_to_resolve
from board.ui.race.session import RaceSession
from board.ui.share.share_dialog import ShareDialog
from board.ui.share.sharing import Sharing

_ROOMY = 1250  # units of bar in which the buttons have their full names


def draw_top_bar(ui: Ui, bar: Area, session: RaceSession, sharing: Sharing) -> None:
    _draw_sharing(ui, bar, session, sharing)
    tr, race = ui.tr, session.race
    bar.cut_right(8)
    redo, undo = race.redo_label, race.undo_label
    tip = tr("Redo: {step}", step=redo) if redo else tr("Nothing to redo")
    room = bar.cut_right(36, 4)
    ui.button(
        "redo", room, "", session.redo, icon="redo", key="ctrl+y", tip=tip, enabled=bool(redo)
    )
    ui.hotkey("ctrl+shift+z", session.redo)
    tip = tr("Undo: {step}", step=undo) if undo else tr("Nothing to undo")
    room = bar.cut_right(36, 16)
    ui.button(
        "undo", room, "", session.undo, icon="undo", key="ctrl+z", tip=tip, enabled=bool(undo)
    )
    _draw_steps(ui, bar, session)
    _draw_title(ui, bar, session)


def _draw_title(ui: Ui, bar: Area, session: RaceSession) -> None:
    state, title = session.state, session.race.title
    laps = state.position.laps
    lap = min(laps, 1 + max((car.progress.laps for car in state.cars), default=0))
    words = ui.tr(
        "Lap {lap} of {laps} · Turn {turn}", lap=lap, laps=laps, turn=session.race.published + 1
    )
    if more := conditions_in_brief(state.house, state.position.weather, state.position.turn + 1):
        words += f" · {ui.tr(more)}"
    words = ui.tr("The race is over") if state.over else words
    width = ui.measure(title, TITLE, True)
    if width + 14 + ui.measure(words) < bar.width:
        ui.label(bar.cut_left(width, 14), title, size=TITLE, bold=True)
        ui.label(bar, words, THEME.muted)
    else:
        upper, lower = bar.centred(height=38).rows(2, 0)
        ui.label(upper, title, size=15, bold=True, elastic=True)
        ui.label(lower, words, THEME.muted, SMALL, elastic=True)


def _draw_steps(ui: Ui, bar: Area, session: RaceSession) -> None:
    tr, mode = ui.tr, session.mode
    steps: dict[str, tuple[str, Action, bool]] = {
        "publish": (f"3  {tr('Publish')}", session.publish, mode == "review"),
        "review": (
            f"2  {tr('Review')}",
            partial(ask_to_resolve, session),
            bool(session.state.racing),
        ),
        "orders": (f"1  {tr('Orders')}", session.reopen, True),
    }
    for step, (words, action, enabled) in steps.items():
        room = bar.cut_right(ui.measure(words, bold=True) + 22, 4)
        ui.button(f"step.{step}", room, words, action, selected=step == mode, enabled=enabled)
    bar.cut_right(8)


def _draw_sharing(ui: Ui, bar: Area, session: RaceSession, sharing: Sharing) -> None:
    tr, turn, roomy = ui.tr, session.past, bar.width > _ROOMY
    status, on = tr(sharing.stream.status()), sharing.stream.is_on
    room = bar.cut_right(ui.measure(status) + 36, 4)
    tip = tr("The stream for your audience. It shows published turns only.")
    ui.clickable("stream", room, sharing.open_stream_dialog, THEME.control, tip=tip)
    light = room.cut_left(25).rect.move(ui.px(2), 0)
    shapes.disc(ui.surface, light.center, ui.px(4.5), THEME.bad if on else THEME.faint)
    ui.label(room, status)
    export, tip = partial(ShareDialog.open, sharing, turn), tr("Export…")
    if (exporting := sharing.exporting) and exporting.running:
        room = bar.cut_right(48, 4)
        ui.button("export", room, f"{exporting.share:.0%}", export, tip=tip)
        ui.bar(room.inset(5, 3).cut_bottom(3), exporting.share, THEME.accent)
    else:
        ui.button("export", bar.cut_right(36, 4), "", export, icon="film", tip=tip)
    save, tip = partial(sharing.save_picture, turn), tr("Save picture")
    ui.button("save_picture", bar.cut_right(36, 4), "", save, icon="save", tip=tip)
    for id, name, short, copy, key in (
        ("post", tr("Copy post"), pmsg("copy", "Post"), sharing.copy_post, "ctrl+shift+c"),
        ("picture", tr("Copy picture"), pmsg("copy", "Picture"), sharing.copy_picture, "ctrl+c"),
    ):
        words = name if roomy and ui.measure(name) < 110 else tr(short)
        room = bar.cut_right(ui.button_width(words, "copy") - 12, 4)
        ui.button(f"copy_{id}", room, words, partial(copy, turn), icon="copy", key=key, tip=name)
        # From publishing until the next order, an outline marks what is still to be posted.
        if session.mode == "orders" and not session.orders and not sharing.is_copied(id):
            ui.box(room, None, border=THEME.link)
