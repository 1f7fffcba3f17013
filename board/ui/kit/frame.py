"""One frame: text and boxes drawn in areas, and a record of what may be clicked or pressed."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, Self

import pygame
from pygame import Rect

from board.base.language import Translator
from board.render.paint import shapes, text
from board.render.paint.theme import THEME, Colour
from board.ui.kit.area import Area, scale_for
from board.ui.kit.icons import icon_image
from board.ui.kit.records import Action, Caption, Field, Pointer, Region, Scroll, WidgetState

Align = Literal["left", "centre", "right"]
SMALL, BODY, HEADING, TITLE = 12.5, 14, 16, 20
RADIUS = 7
_LINE_SPACING = 1.4
_ENDLESS = 1_000_000
_WHEEL_STEP = 56


class UiFrame:
    """Lengths and text sizes are in units. Drawing changes nothing: handlers do, afterwards."""

    def __init__(
        self,
        surface: pygame.Surface,
        tr: Translator,
        widgets: WidgetState,
        display_scale: float = 1,
    ) -> None:
        self.surface, self.tr, self.widgets = surface, tr, widgets
        self.scale = scale_for(surface.get_size(), display_scale)
        self.regions: list[Region] = []
        self.hotkeys: dict[str, Action] = {}
        self.captions: list[Caption] = []
        self.fields: list[Field] = []
        self.modal = False
        self.settled = True  # False if something was measured, and must be laid out again
        self.next_in = math.inf
        self.tasks: list[Callable[[], bool]] = []
        self.moving_part: Callable[[Any], None] | None = None
        self.in_motion = False  # whether that part is to be drawn again at once
        self.on_top: Action | None = None  # a part of the screen that is drawn over its dialogs
        self._window = surface.get_rect()
        self._moving_records = 0, 0  # how many of the first regions and captions are its own

    def whole(self) -> Area:
        return self.area(self._window)

    def reserve_bottom(self, height: float) -> Area:
        """Takes a strip out of `whole`, so that screens, dialogs and menus keep off it."""
        rest = self.whole()
        strip = rest.cut_bottom(height)
        self._window = rest.rect
        return strip

    def area(self, rect: Rect) -> Area:
        return Area(Rect(rect), self.scale)

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def animate(self, after: float = 0) -> None:
        """Asks for another frame, at once or after so many seconds."""
        self.next_in = min(self.next_in, after)

    def moving(self, draw: Callable[[Self], None]) -> None:
        """Draws a screen's first part, such as the board, which alone is redrawn while it moves.

        Any click or key draws the whole screen, and so does the end of the motion.
        """
        rest, self.next_in = self.next_in, math.inf
        draw(self)
        self.moving_part, self.in_motion = draw, self.next_in == 0
        self.next_in = rest if self.in_motion else min(rest, self.next_in)
        self._moving_records = len(self.regions), len(self.captions)

    def move_on(self) -> None:
        """Draws the moving part again, and leaves the rest as it is."""
        assert self.moving_part
        regions = self.regions[self._moving_records[0] :]
        captions = self.captions[self._moving_records[1] :]
        self.regions, self.captions, self.tasks = [], [], []
        self.moving(self.moving_part)
        self.regions += regions
        self.captions += captions

    def meanwhile(self, task: Callable[[], bool]) -> None:
        """Repeats a little work in the time left until the next frame, while it returns True."""
        self.tasks.append(task)

    def add(self, region: Region) -> None:
        region.rect = region.rect.clip(self.surface.get_clip())
        if region.rect:
            self.regions.append(region)

    def hovered(self, id: str) -> bool:
        return self.widgets.hovered == id and self.widgets.pressed in (None, id)

    def hotkey(self, key: str, action: Action) -> None:
        """Binds a key for this frame.

        Keys are named as "f", "ctrl+shift+z", "enter", "f1", "space", "+".
        """
        self.hotkeys[key] = action

    def cover(self) -> None:
        """Puts all that has been drawn so far out of reach, under a dialog or a menu."""
        self.regions, self.hotkeys, self.captions, self.fields = [], {}, [], []
        self.modal = True

    def box(
        self,
        area: Area,
        fill: Colour | None = THEME.card,
        radius: float = RADIUS,
        border: Colour | None = None,
        thickness: float = 1,
    ) -> None:
        shapes.box(self.surface, area.rect, fill, self.px(radius), border, self.px(thickness))

    def panel(self, area: Area, fill: Colour = THEME.panel, radius: float = 0) -> None:
        """A box that the mouse does not reach through."""
        self.box(area, fill, radius)
        self.add(Region(f"panel@{area.rect}", area.rect, solid=True))

    def divider(self, area: Area) -> None:
        self.box(area.centred(height=1), THEME.line, 0)

    def icon(self, area: Area, name: str, colour: Colour = THEME.text, size: float = 18) -> None:
        image = icon_image(name, self.px(size), colour)
        self.surface.blit(image, image.get_rect(center=area.rect.center))

    def tip(self, area: Area, words: str) -> None:
        self.add(Region(f"tip@{area.rect}", area.rect, tip=words))

    def measure(self, words: str, size: float = BODY, bold: bool = False) -> float:
        """A width, in units, that the words are sure to fit in."""
        return (text.width(words, self.px(size), bold) + 1) / self.scale

    def label(
        self,
        area: Area,
        words: str,
        colour: Colour = THEME.text,
        size: float = BODY,
        bold: bool = False,
        align: Align = "left",
        elastic: bool = False,
    ) -> Rect:
        """One line. If it is too long it is cut, and a tooltip shows all of it.

        Pass `elastic` for a user's text: the tests forbid cutting any other.
        """
        if not area.rect.colliderect(self.surface.get_clip()):
            return Rect(area.rect.topleft, (0, 0))
        shown = text.fit(words, self.px(size), area.rect.w, bold)
        anchor = {"left": "midleft", "centre": "center", "right": "midright"}[align]
        at = getattr(area.rect, anchor)
        rect = text.draw(self.surface, shown, at, self.px(size), colour, bold, anchor)
        seen = rect.clip(self.surface.get_clip())
        self.captions.append(Caption(words, seen, shown != words, elastic))
        if shown != words:
            self.tip(area, words)
        return rect

    def paragraph_height(
        self, words: str, width: float, size: float = BODY, bold: bool = False
    ) -> float:
        lines = text.wrap(words, self.px(size), self.px(width), bold)
        return len(lines) * self.px(size * _LINE_SPACING) / self.scale

    def paragraph(
        self,
        area: Area,
        words: str,
        colour: Colour = THEME.text,
        size: float = BODY,
        bold: bool = False,
        align: Align = "left",
        gap: float = 0,
    ) -> None:
        """Wrapped text, which cuts the room that it takes off the top of `area`."""
        for line in text.wrap(words, self.px(size), area.rect.w, bold):
            self.label(area.cut_top(size * _LINE_SPACING), line, colour, size, bold, align)
        area.cut_top(gap)

    @contextmanager
    def clipped(self, area: Area) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(area.rect))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @contextmanager
    def scroll(self, id: str, area: Area) -> Iterator[Area]:
        """Yields an endless area: what is cut off its top is the content."""
        view = Rect(area.rect)
        state = self.widgets.scrolls.setdefault(id, Scroll())
        spare = max(0, state.content - view.h)
        state.offset = min(max(state.offset, 0), spare)

        def wheel(pointer: Pointer) -> None:
            state.offset -= pointer.wheel * self.px(_WHEEL_STEP)

        self.add(Region(id, view, on_wheel=wheel))
        top = view.y - round(state.offset)
        inner = self.area(Rect(view.x, top, view.w - (self.px(12) if spare else 0), _ENDLESS))
        with self.clipped(area):
            yield inner
        if spare:
            self._scroll_bar(id, view, state)
        if state.content != inner.rect.y - top:
            state.content, self.settled = inner.rect.y - top, False

    def reveal(self, id: str, area: Area, within: Area | None = None) -> bool:
        """Inside the scroll `id`, brings `area` into view. Returns True if it had to move."""
        view = within.rect if within else self.surface.get_clip()
        shift = min(area.rect.top - view.top, max(0, area.rect.bottom - view.bottom))
        if shift:
            self.widgets.scrolls[id].offset += shift
            self.settled = False
        return bool(shift)

    def _scroll_bar(self, id: str, view: Rect, state: Scroll) -> None:
        groove = self.area(view).cut_right(10)
        length = max(self.px(28), view.h * view.h // state.content)
        travel, spare = max(1, view.h - length), state.content - view.h
        thumb = groove.centred(width=5).rect
        thumb.y, thumb.h = view.y + round(travel * state.offset / spare), length

        def press(pointer: Pointer) -> None:
            if not thumb.top <= pointer.pos[1] < thumb.bottom:
                state.offset = (pointer.pos[1] - view.y - length / 2) * spare / travel

        def drag(pointer: Pointer) -> None:
            state.offset += pointer.moved[1] * spare / travel

        self.box(self.area(thumb), THEME.muted if self.hovered(f"{id}.bar") else THEME.line, 3)
        self.add(Region(f"{id}.bar", groove.rect, on_press=press, on_drag=drag))
