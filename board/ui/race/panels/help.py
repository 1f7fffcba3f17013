"""The race screen's mouse moves and keys, in one dialog."""

from board.base.message import Message, msg, pmsg
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.keys import key_label
from board.ui.kit.widgets import Ui
from board.ui.shell.dialogs import Dialog

_Section = tuple[Message, tuple[tuple[str | Message, Message], ...]]
_MOUSE: _Section = (
    msg("Mouse on the board"),
    (
        (msg("lit cell"), msg("Drive there; the figure is its % safe")),
        (msg("another car"), msg("Ram, block, match, tail or fire")),
        (msg("right click"), msg("Select a car")),
        (msg("drag"), msg("Pan; when editing, move a car")),
        (msg("wheel"), msg("Zoom at the pointer")),
    ),
)
_ORDERS: _Section = (
    msg("Orders"),
    (
        ("ctrl+v", msg("Read the copied posts")),
        ("tab", msg("Next car")),
        ("up down", msg("Faster, slower")),
        ("left right", msg("A lane to the driver's left, right")),
        ("s a x", msg("Safe speed, autopilot, afterburner")),
        ("r b m t", msg("Ram, block, match, tail")),
        ("g y", msg("Fire, radio")),
        ("i k o", msg("If, reaction, full order")),
        ("d n", msg("Standing orders, GM's note")),
        ("delete", msg("Clear the order")),
        ("enter", msg("Resolve the turn")),
    ),
)
_REVIEW: _Section = (
    msg("Review"),
    (
        ("space", msg("Play, pause")),
        ("home end", msg("Replay, skip to the end")),
        ("left right", msg("Previous, next event")),
        ("k", msg("Stunt")),
        ("ctrl+enter", msg("Publish")),
    ),
)
_BOARD: _Section = (
    pmsg("help", "The board"),
    (
        ("f c", msg("Fit the track, follow a car")),
        ("+ -", msg("Zoom in, out")),
        ("v", msg("Foresight")),
        ("e", msg("Edit the board")),
        ("l", msg("Log and history")),
        ("pageup pagedown", msg("Earlier, later turn of the history")),
    ),
)
_ALWAYS: _Section = (
    msg("At any time"),
    (
        ("ctrl+z ctrl+y", msg("Undo, redo")),
        ("p", msg("Save a PNG of the public board")),
        ("ctrl+c", msg("Copy picture")),
        ("ctrl+shift+c", msg("Copy post")),
        ("f9", msg("Stream view in this window")),
        ("escape", msg("Deselect, or leave a mode")),
    ),
)
_ARROWS = ("up", "down", "left", "right")
_ROW, _KEYS = 24, 132


class HelpDialog(Dialog):
    width = 940

    def body(self, ui: Ui, area: Area) -> None:
        ui.hotkey("f1", self.close)
        columns, heights = area.columns(2, 24), []
        for column, sections in zip(
            columns, ((_MOUSE, _ORDERS), (_REVIEW, _BOARD, _ALWAYS)), strict=True
        ):
            for title, rows in sections:
                ui.label(column.cut_top(24), ui.tr(title), THEME.link, bold=True)
                for keys, words in rows:
                    row = column.cut_top(_ROW)
                    _draw_keys(ui, row.cut_left(_KEYS, 8), keys)
                    ui.label(row, ui.tr(words), size=13)
                column.cut_top(8)
            heights.append(column.rect.y - area.rect.y)
        area.cut_top(max(heights) / ui.scale)


def _draw_keys(ui: Ui, area: Area, keys: str | Message) -> None:
    if isinstance(keys, Message):
        ui.label(area, ui.tr(keys), THEME.muted, SMALL)
        return
    for key in keys.split():
        width = 24 if key in _ARROWS else max(24, ui.measure(key_label(key), SMALL) + 14)
        cap = area.cut_left(width, 4).centred(height=21)
        ui.box(cap, THEME.control, 5)
        if key in _ARROWS:
            ui.icon(cap, key, size=14)
        else:
            ui.label(cap, key_label(key), size=SMALL, align="centre")
