"""The widgets. Each takes an id that stays the same from frame to frame, an area and a handler."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, TypeVar

import pygame

from board.render.paint import shapes
from board.render.paint.theme import THEME, Colour, mix
from board.ui.kit.area import Area
from board.ui.kit.entry import draw_entry, draw_text_area
from board.ui.kit.frame import BODY, RADIUS, SMALL, Align, UiFrame
from board.ui.kit.keys import key_label
from board.ui.kit.records import Action, Field, Menu, MenuItem, Pointer, Region

T = TypeVar("T")
Kind = Literal["plain", "primary", "danger", "quiet"]
ROW = 32  # the usual height of a control

_FILLS = {"plain": THEME.control, "primary": THEME.accent, "danger": THEME.danger, "quiet": None}
_ICON, _ICON_GAP = 17, 7


class Ui(UiFrame):
    def clickable(
        self,
        id: str,
        area: Area,
        on_click: Action,
        fill: Colour | None = THEME.card,
        *,
        selected: bool = False,
        enabled: bool = True,
        tip: str = "",
        radius: float = RADIUS,
    ) -> None:
        """The ground of a button, list row or card, to be drawn over."""
        fill = THEME.selected if selected else fill
        if enabled and self.hovered(id):
            toward = THEME.backdrop if self.widgets.pressed == id else THEME.text
            fill = mix(fill, toward, 0.1) if fill else THEME.control
        self.box(area, fill, radius)
        region = Region(id, area.rect, lambda _: on_click(), tip=tip, enabled=enabled)
        region.cursor = pygame.SYSTEM_CURSOR_HAND if enabled else region.cursor
        self.add(region)

    def button_width(self, words: str, icon: str = "") -> float:
        return self.measure(words, bold=True) + 28 + (_ICON + _ICON_GAP if icon else 0)

    def button(
        self,
        id: str,
        area: Area,
        words: str,
        on_click: Action,
        *,
        kind: Kind = "plain",
        icon: str = "",
        key: str = "",
        tip: str = "",
        enabled: bool = True,
        selected: bool = False,
        elastic: bool = False,
        size: float = BODY,
    ) -> None:
        """Draws a button.

        `key` is its hotkey, which the tooltip names. With no words it is an icon button.
        """
        if key:
            tip = f"{tip or words}  ({key_label(key)})"
            if enabled:
                self.hotkey(key, on_click)
        fill = THEME.accent if selected else _FILLS[kind]
        if fill and not enabled:
            fill = mix(fill, THEME.panel, 0.6)
        self.clickable(id, area, on_click, fill, enabled=enabled, tip=tip)
        colour = THEME.text if enabled else THEME.faint
        bold = selected or kind in ("primary", "danger")
        room = area.inset(3, 0)
        if icon and not words:
            self.icon(area, icon, colour)
            return
        beside = _ICON + _ICON_GAP if icon else 0
        # A slightly smaller word reads better than a cut one.
        while size > SMALL - 1 and self.measure(words, size, bold) + beside > room.width:
            size -= 1
        if icon:
            room = room.centred(min(room.width, self.measure(words, size, bold) + beside + 1))
            self.icon(room.cut_left(_ICON, _ICON_GAP), icon, colour, _ICON)
        self.label(room, words, colour, size, bold, "centre", elastic)

    def choice(
        self,
        id: str,
        area: Area,
        options: Mapping[T, str],
        value: T | None,
        on_choose: Callable[[T], object],
        *,
        enabled: bool = True,
        gap: float = 4,
    ) -> None:
        """A row of buttons with one lit. Each has the id "<id>.<option>"."""
        needs = [self.measure(words, bold=True) + 10 for words in options.values()]
        equal = (max(needs, default=0) + gap) * len(needs) <= area.width
        cells = area.columns(len(needs) if equal else needs, gap)
        for cell, (option, words) in zip(cells, options.items(), strict=True):
            choose, lit = partial(on_choose, option), option == value
            self.button(f"{id}.{option}", cell, words, choose, selected=lit, enabled=enabled)

    def dropdown(
        self,
        id: str,
        area: Area,
        options: Mapping[T, str],
        value: T | None,
        on_choose: Callable[[T], object],
        *,
        placeholder: str = "",
        enabled: bool = True,
        tip: str = "",
    ) -> None:
        """Opens a menu whose items have the ids "<id>.<option>"."""

        def drop() -> None:
            items = [
                MenuItem(f"{id}.{key}", words, partial(on_choose, key), checked=key == value)
                for key, words in options.items()
            ]
            self.widgets.menu = Menu(area.rect, items)

        chosen = next((words for key, words in options.items() if key == value), placeholder)
        self.picker(id, area, chosen, drop, enabled=enabled, tip=tip)

    def picker(
        self, id: str, area: Area, words: str, on_click: Action, enabled: bool = True, tip: str = ""
    ) -> None:
        """Shows what is chosen; the click offers the rest."""
        self.clickable(id, area, on_click, THEME.control, enabled=enabled, tip=tip)
        room = area.inset(10, 0)
        self.icon(room.cut_right(14, 4), "down", THEME.muted, 16)
        self.label(room, words, THEME.text if enabled else THEME.faint, elastic=True)

    def toggle(
        self,
        id: str,
        area: Area,
        words: str,
        value: bool,
        on_change: Callable[[bool], object],
        *,
        enabled: bool = True,
        tip: str = "",
    ) -> None:
        self.clickable(id, area, lambda: on_change(not value), None, enabled=enabled, tip=tip)
        room = area.inset(2, 0)
        switch = room.cut_left(34, 9).centred(height=18)
        self.box(switch, THEME.accent if value and enabled else THEME.line, 9)
        knob = (switch.cut_right if value else switch.cut_left)(18)
        colour = THEME.text if enabled else THEME.faint
        self.box(knob.inset(2), colour, 9)
        self.label(room, words, colour)

    def entry(
        self,
        id: str,
        area: Area,
        value: str,
        on_change: Callable[[str], object] | None = None,
        *,
        on_done: Callable[[str], object] | None = None,
        placeholder: str = "",
        limit: int = 500,
        align: Align = "left",
        invalid: bool = False,
        submits: bool = True,
        guarded: bool = True,
        autosaves: bool = False,
        on_paste: Callable[[str], bool] | None = None,
    ) -> None:
        """Draws a box for one line of text.

        `on_change` hears each key; `on_done` hears Enter, Tab or a click elsewhere.
        """
        field = Field(
            id, value, limit, on_change, on_done, submits, False, guarded, autosaves, on_paste
        )
        draw_entry(self, area, field, placeholder, align, invalid)

    def text_area(
        self,
        id: str,
        area: Area,
        value: str,
        on_change: Callable[[str], object] | None = None,
        *,
        on_done: Callable[[str], object] | None = None,
        placeholder: str = "",
        limit: int = 200_000,
        invalid: bool = False,
        autosaves: bool = False,
        on_paste: Callable[[str], bool] | None = None,
    ) -> None:
        """An entry that wraps and scrolls. Enter breaks the line, and Ctrl+Enter ends the edit."""
        field = Field(
            id,
            value,
            limit,
            on_change,
            on_done,
            True,
            multiline=True,
            autosaves=autosaves,
            on_paste=on_paste,
        )
        draw_text_area(self, area, field, placeholder, invalid)

    def stepper(
        self,
        id: str,
        area: Area,
        value: int,
        on_change: Callable[[int], object],
        low: int = 0,
        high: int = 9999,
        step: int = 1,
    ) -> None:
        """A number to type over, between the buttons "<id>.less" and "<id>.more"."""

        def change(number: int) -> None:
            on_change(min(max(number, low), high))

        def typed(words: str) -> None:
            if (number := _whole_number(words)) is not None and number != value:
                change(number)

        def typing(words: str) -> None:
            if (number := _whole_number(words)) is not None and low <= number <= high:
                typed(words)

        room, side = area.inset(0), min(area.height, area.width / 3.4)
        less, more = partial(change, value - step), partial(change, value + step)
        left, right = room.cut_left(side, 3), room.cut_right(side, 3)
        self.button(f"{id}.less", left, "", less, icon="minus", enabled=value > low)
        self.button(f"{id}.more", right, "", more, icon="plus", enabled=value < high)
        # A dialog follows each key. On a screen, each would be a step to undo.
        follow = typing if self.modal else None
        self.entry(
            id, room, str(value), follow, on_done=typed, limit=9, align="centre", guarded=False
        )

    def slider(
        self, id: str, area: Area, share: float, on_change: Callable[[float], object]
    ) -> None:
        """Draws a slider. `share` runs from 0 to 1."""
        groove = area.inset(8, 0).centred(height=6).rect

        def slide(pointer: Pointer) -> None:
            on_change(min(max((pointer.pos[0] - groove.x) / max(1, groove.w), 0), 1))

        shapes.bar(self.surface, groove, share, THEME.accent)
        knob = groove.x + groove.w * min(max(share, 0), 1), groove.centery
        shapes.disc(self.surface, knob, self.px(8 if self.hovered(id) else 7), THEME.text)
        hand = pygame.SYSTEM_CURSOR_HAND
        self.add(Region(id, area.rect, on_press=slide, on_drag=slide, cursor=hand))

    def bar(self, area: Area, share: float, colour: Colour | None = None) -> None:
        """Fills the area; coloured as health unless told otherwise."""
        shapes.bar(self.surface, area.rect, share, colour)

    def badge(self, area: Area, words: str, colour: Colour, size: float = 22) -> None:
        """A disc with a car's number."""
        disc = area.centred(size, size)
        shapes.disc(self.surface, disc.rect.center, disc.rect.w / 2, colour)
        self.label(disc, words, THEME.text_on(colour), size * 0.56, True, "centre")

    def captioned(self, area: Area, words: str, height: float = ROW, gap: float = 10) -> Area:
        """Cuts a caption and the room for its control off the top of `area`."""
        self.label(area.cut_top(18, 3), words, THEME.muted, SMALL)
        return area.cut_top(height, gap)


def _whole_number(words: str) -> int | None:
    try:
        return int(words.replace("−", "-"))
    except ValueError:
        return None
