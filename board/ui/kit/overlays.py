"""What floats over everything else: a menu, toasts and a tooltip."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pygame import Rect

from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.keys import key_label
from board.ui.kit.records import Menu, MenuItem, Region
from board.ui.kit.widgets import Ui

Mood = Literal["info", "good", "warning", "bad"]
MOODS = {
    "info": ("info", THEME.link),
    "good": ("check", THEME.good),
    "warning": ("warning", THEME.warning),
    "bad": ("error", THEME.bad),
}
_ITEM, _DIVIDER, _PADDING = 30, 9, 5
_TOOLTIP_DELAY = 0.5
_CLEARED = 60  # a tip keeps clear of a widget up to this tall


@dataclass(frozen=True)
class Toast:
    text: str
    mood: Mood
    until: float


class Tooltip:
    """Shows the tip of a region once the mouse has rested on it."""

    def __init__(self) -> None:
        self._id: str | None = None
        self._due = math.inf
        self.shown = False

    def changes(self, region: Region | None, now: float) -> bool:
        """True if it has to be drawn or wiped."""
        if (id := region.id if region else None) != self._id:
            self._id, self._due = id, now + _TOOLTIP_DELAY if id else math.inf
        return self.shown != (self._due <= now)

    def draw(self, ui: Ui, region: Region | None, now: float) -> None:
        self.changes(region, now)
        self.shown = self._due <= now
        if self.shown and region and ui.widgets.mouse:
            near = Rect(ui.widgets.mouse, (0, ui.px(16)))
            if region.rect.h <= ui.px(_CLEARED):
                near.y, near.h = region.rect.y, region.rect.h
            _draw_tip(ui, region.tip, near)


def draw_card(ui: Ui, area: Area, radius: float = 9) -> None:
    """A box that is seen to lie above what is under it."""
    ui.box(area.inset(-3), None, radius + 3, (0, 0, 0, 70), 4)
    ui.box(area, THEME.card, radius, THEME.line)


def draw_menu(ui: Ui, menu: Menu) -> None:
    def close() -> None:
        ui.widgets.menu = None
        ui.widgets.scrolls.pop("menu.items", None)

    def choose(item: MenuItem) -> None:
        close()
        item.action()

    ui.cover()
    ui.add(Region("menu.outside", ui.whole().rect, on_press=lambda _: close(), solid=True))
    ui.hotkey("escape", close)
    items = [item for item in menu.items if item]
    widest = max((ui.measure(i.text) + _key_width(ui, i) for i in items), default=0)
    width = max(min(ui.px(widest + 76), ui.px(520)), min(menu.anchor.w, ui.px(520)))
    height = sum(ui.px(_ITEM if item else _DIVIDER) for item in menu.items) + 2 * ui.px(_PADDING)
    area = _beside(ui, menu.anchor, width, min(height, ui.whole().inset(8).rect.h))
    draw_card(ui, area)
    ui.add(Region("menu.card", area.rect, solid=True))
    with ui.scroll("menu.items", area.inset(_PADDING)) as rows:
        for item in menu.items:
            if item is None:
                ui.divider(rows.cut_top(_DIVIDER))
                continue
            row = rows.cut_top(_ITEM)
            ui.clickable(item.id, row, partial(choose, item), None, enabled=item.enabled, radius=5)
            row, colour = row.inset(8, 0), THEME.text if item.enabled else THEME.faint
            mark = row.cut_left(18, 8)
            if item.checked or item.icon:
                tint = THEME.link if item.checked else THEME.muted if item.enabled else colour
                ui.icon(mark, "check" if item.checked else item.icon, tint, 16)
            keys = row.cut_right(_key_width(ui, item))
            ui.label(keys, key_label(item.key), THEME.muted, SMALL, align="right")
            ui.label(row, item.text, colour, elastic=True)


def draw_toasts(ui: Ui, toasts: list[Toast]) -> None:
    room = ui.whole()
    room.cut_bottom(56)
    recorded = len(ui.captions)
    for toast in reversed(toasts):
        width = min(ui.measure(toast.text), 620)
        height = ui.paragraph_height(toast.text, width)
        area = room.cut_bottom(height + 20, 8).centred(width + 58)
        draw_card(ui, area)
        area = area.inset(14, 10)
        ui.icon(area.cut_left(18, 10), *MOODS[toast.mood])
        ui.paragraph(area, toast.text)
    # They pass over other text on purpose.
    del ui.captions[recorded:]


def _draw_tip(ui: Ui, words: str, near: Rect) -> None:
    words = words[:1000]
    width = min(max(ui.measure(line, SMALL) for line in words.splitlines()), 380)
    height = ui.paragraph_height(words, width, SMALL)
    area = _beside(ui, near, ui.px(width) + 2 * ui.px(9), ui.px(height + 12))
    ui.box(area, THEME.tag, 6, THEME.line)
    recorded = len(ui.captions)
    ui.paragraph(area.inset(9, 6), words, size=SMALL)
    del ui.captions[recorded:]


def _key_width(ui: Ui, item: MenuItem) -> float:
    return ui.measure(key_label(item.key), SMALL) + 20 if item.key else 0


def _beside(ui: Ui, anchor: Rect, width: int, height: int) -> Area:
    """Under the anchor, or over it if there is no room, and always inside the window."""
    window = ui.whole().inset(8).rect
    rect = Rect(anchor.x, anchor.bottom + ui.px(4), width, height)
    if rect.bottom > window.bottom and anchor.top - height > window.top:
        rect.bottom = anchor.top - ui.px(4)
    return ui.area(rect.clamp(window))
