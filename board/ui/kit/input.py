"""Takes the mouse and the keys to what the last frame recorded."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import pygame

from board.ui.kit.frame import UiFrame
from board.ui.kit.keys import command_held, key_name
from board.ui.kit.records import Field, Handler, Pointer, Region, WidgetState

Pixel = tuple[int, int]

DOUBLE_CLICK = 0.4  # seconds
_DRAG_AFTER = 5  # units that a click may slip by


@dataclass
class _Grip:
    """A mouse button that is down."""

    region: Region
    pointer: Pointer
    dragging: bool = False


class Input:
    """Calls `changed` before anything that may alter what is shown."""

    def __init__(self, frame: UiFrame, widgets: WidgetState, changed: Callable[[], None]) -> None:
        self.frame, self.widgets, self._changed = frame, widgets, changed
        self.tipped: Region | None = None
        self.cursor = pygame.SYSTEM_CURSOR_ARROW
        self.last_clicked = pygame.Rect()
        self._grip: _Grip | None = None
        self._last_press = (-math.inf, Pointer((0, 0)))
        self._mute_text = False
        self._ended_edit: pygame.Event | None = None

    def handle(self, event: pygame.Event, pixels: Callable[[Pixel], Pixel], now: float) -> None:
        """Takes every event but a key press, which goes to `key`."""
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(pixels(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._press(pixels(event.pos), event.button, now)
            case pygame.MOUSEBUTTONUP:
                self._release(pixels(event.pos), event.button)
            case pygame.MOUSEWHEEL:
                self._wheel(getattr(event, "precise_y", event.y))
            case pygame.WINDOWLEAVE:
                self._move(None)
            case pygame.KEYUP:
                self._mute_text, self._ended_edit = False, None
            case pygame.TEXTINPUT if self.widgets.focus and not self._mute_text:
                self._changed()
                self.widgets.amend(lambda: self.widgets.editor.type(event.text))

    def look(self) -> None:
        """Finds what is under the mouse, after it has moved or the frame has changed."""
        region = self._top(lambda r: r.takes_mouse)
        # A tip would hide what a click has just brought up.
        clicked_here = self._grip or self.widgets.mouse == self._last_press[1].pos
        self.tipped = None if clicked_here else self._top(lambda r: bool(r.tip))
        self.cursor = region.cursor if region else pygame.SYSTEM_CURSOR_ARROW
        if (hovered := region.id if region else None) != self.widgets.hovered:
            self.widgets.hovered = hovered
            self._changed()

    def _move(self, pos: Pixel | None) -> None:
        self.widgets.mouse = pos
        self.look()
        if pos is None:
            return
        if grip := self._grip:
            slipped = math.dist(pos, grip.pointer.start) > self.frame.px(_DRAG_AFTER)
            region = self._current(grip.region)
            if region.on_drag and (grip.dragging or slipped):
                moved = pos[0] - grip.pointer.pos[0], pos[1] - grip.pointer.pos[1]
                grip.dragging, grip.pointer = True, replace(grip.pointer, pos=pos, moved=moved)
                self._call(region.on_drag, grip.pointer, region.moving)
        elif (under := self._top(lambda r: r.takes_mouse)) and under.on_move:
            under.on_move(Pointer(pos))

    def _press(self, pos: Pixel, button: int, now: float) -> None:
        self.widgets.mouse, self._grip = pos, None
        self._changed()
        then, before = self._last_press
        again = now - then < DOUBLE_CLICK and math.dist(pos, before.pos) < self.frame.px(5)
        pointer = Pointer(pos, button, clicks=before.clicks + 1 if again else 1, start=pos)
        self._last_press = now, pointer
        region = self._top(lambda r: r.takes_mouse)
        if self.widgets.focus and (not region or region.id != self.widgets.focus.id):
            self.widgets.stop_editing()
        if region and region.enabled:
            self._grip, self.widgets.pressed = _Grip(region, pointer), region.id
            self._call(region.on_press, pointer)

    def _release(self, pos: Pixel, button: int) -> None:
        grip = self._grip
        if not grip or grip.pointer.button != button:
            return
        self._grip = self.widgets.pressed = None
        self.widgets.mouse = pos
        self._changed()
        pointer = replace(grip.pointer, pos=pos)
        region = self._top(lambda r: r.takes_mouse)
        if grip.dragging:
            self._call(self._current(grip.region).on_drop, pointer)
        elif region and region.id == grip.region.id and region.enabled:
            self.last_clicked = region.rect
            handlers = {pygame.BUTTON_LEFT: region.on_click}
            handlers[pygame.BUTTON_RIGHT] = region.on_right_click
            self._call(handlers.get(button), pointer)

    def let_go(self) -> None:
        """Forgets a drag, as when its screen goes away."""
        self._grip = self.widgets.pressed = None

    def _wheel(self, notches: float) -> None:
        if self.widgets.mouse and (region := self._top(lambda r: r.on_wheel is not None)):
            self._call(region.on_wheel, Pointer(self.widgets.mouse, wheel=notches), region.moving)

    def key(self, event: pygame.Event) -> bool:
        """Returns True if the key ended an edit and must be offered again to a fresh frame."""
        # A slow handler leaves time for the key that called it to repeat, as a hotkey.
        if (held := self._ended_edit) and held is not event and held.key == event.key:
            return False
        name = key_name(event)
        # Ctrl+V on a Russian layout would also type "м", and a hotkey into the entry it opens.
        self._mute_text = command_held(event.mod)
        if self.widgets.focus and not self.widgets.menu:
            self._changed()
            return self._edit(self.widgets.focus, name, event)
        if action := self.frame.hotkeys.get(name):
            self._mute_text = True
            self._changed()
            action()
        return False

    def _edit(self, focus: Field, name: str, event: pygame.Event) -> bool:
        widgets = self.widgets
        if name in ("tab", "shift+tab"):
            fields = self.frame.fields
            at = next(n for n, field in enumerate(fields) if field.id == focus.id)
            widgets.stop_editing()
            widgets.start_editing(fields[(at + (1 if name == "tab" else -1)) % len(fields)])
            return False
        if name in ("ctrl+enter" if focus.multiline else "enter", "escape"):
            self._ended_edit = event
            widgets.stop_editing(keep=name != "escape")
            # In a dialog these go on to its buttons; on the board, Enter would resolve a turn.
            return self.frame.modal and focus.submits
        if not widgets.editor.takes(name) and name in self.frame.hotkeys:
            widgets.stop_editing()
            return True
        widgets.press(name)
        return False

    def _top(self, wanted: Callable[[Region], bool]) -> Region | None:
        if self.widgets.mouse:
            for region in reversed(self.frame.regions):
                if region.rect.collidepoint(self.widgets.mouse):
                    if wanted(region):
                        return region
                    if region.solid:
                        break
        return None

    def _current(self, region: Region) -> Region:
        return next((r for r in self.frame.regions if r.id == region.id), region)

    def _call(self, handler: Handler | None, pointer: Pointer, moving: bool = False) -> None:
        if handler:
            if moving:
                self.frame.in_motion = True
            else:
                self._changed()
            handler(pointer)
