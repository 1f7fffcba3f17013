"""Drives the application in this process, with made-up events and a made-up clock."""

import itertools
import time

import pygame

from board.ui.router import Router
from board.ui.shell.app import App
from board.ui.shell.faults import FaultDialog

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
KEYS = {"enter": pygame.K_RETURN, "pageup": pygame.K_PAGEUP, "pagedown": pygame.K_PAGEDOWN}


class Driver:
    """A target is a widget's id or a point in pixels. An unexpected exception fails the test."""

    def __init__(self, size=(1280, 720), language=None):
        self.app = App(Router, size)
        if language:
            self.app.set_language(language)
        self.faults_expected = False
        self.clicks = 0

    def close(self):
        self.app.close()

    def show(self, screen):
        self.app.show(screen)
        self.step()
        return screen

    def step(self, *events, seconds=0.0):
        pygame.event.clear()
        self.app.step(self.app.now + seconds, events)
        self.app.step(self.app.now, [])
        for dialog in self.app.dialogs:
            assert self.faults_expected or not isinstance(dialog, FaultDialog), dialog.details

    def send(self, kind, **values):
        self.step(pygame.Event(kind, window=self.app.main.window, **values))

    @property
    def stream_window(self):
        return self.app.screen.sharing.stream.window._process

    def send_to_stream(self, kind):
        self.stream_window.display.handle(pygame.Event(kind))
        self.wait(0.1)

    def wait(self, seconds, frames=1):
        """Moves the made-up clock on."""
        for _ in range(frames):
            self.step(seconds=seconds / frames)

    def until(self, condition, patience=30):
        """Waits, by both clocks, for a background job or an animation."""
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, f"still waiting; shown: {self.texts()}"
            time.sleep(0.005)
            self.step(seconds=0.25)

    def rest(self):
        """Waits until no more frames are due, and no idle work is left that could bring one."""
        app = self.app
        self.until(lambda: not (app.ui.tasks or app.step(app.now, [])) and app.ui.next_in > 60)

    def ids(self):
        return [region.id for region in self.app.ui.regions if "@" not in region.id]

    def has(self, id):
        return id in self.ids()

    def region(self, id):
        found = [region for region in self.app.ui.regions if region.id == id]
        assert found, f"no widget {id!r} among {self.ids()}"
        return found[-1]

    def texts(self):
        """What can be read on the top layer, and the toasts."""
        captions = [caption.text for caption in self.app.ui.captions if caption.text]
        return captions + [toast.text for toast in self.app.toasts]

    def sees(self, words):
        """Wherever the lines were broken."""
        return "".join(words.split()) in "".join("".join(self.texts()).split())

    def point(self, target):
        if isinstance(target, str):
            return self.region(target).rect.center
        return round(target[0]), round(target[1])

    def hover(self, target):
        self.send(pygame.MOUSEMOTION, pos=self.point(target))
        # A lit cell's odds are worked out over several passes.
        while getattr(getattr(self.app.screen, "board", None), "awaits_odds", False):
            self.step()

    def click(self, target, button=1, pause=0.5):
        """With no pause, a second click makes a double click."""
        self.wait(pause)
        pos = self.point(target)
        self.hover(pos)
        if isinstance(target, str):
            assert self.app.widgets.hovered == target, (
                f"{target} is under {self.app.widgets.hovered}"
            )
            assert self.region(target).enabled, f"{target} is disabled"
        self.clicks += 1
        self.send(pygame.MOUSEBUTTONDOWN, pos=pos, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=pos, button=button)

    def drag(self, *targets, button=1):
        first, *rest = [self.point(target) for target in targets]
        self.hover(first)
        self.send(pygame.MOUSEBUTTONDOWN, pos=first, button=button)
        for pos in rest:
            self.hover(pos)
        self.send(pygame.MOUSEBUTTONUP, pos=rest[-1], button=button)

    def wheel(self, target, notches):
        self.hover(target)
        self.send(pygame.MOUSEWHEEL, y=notches)

    def key(self, name):
        *held, last = name.split("+") if name != "+" else ["="]
        key = KEYS.get(last) or pygame.key.key_code(last)
        mod = sum(MODIFIERS[modifier] for modifier in held)
        self.send(pygame.KEYDOWN, key=key, mod=mod, scancode=0)
        self.send(pygame.KEYUP, key=key, mod=mod, scancode=0)

    def type(self, words):
        self.send(pygame.TEXTINPUT, text=words)

    def fill(self, id, words):
        """Replaces an entry's text, and leaves the keyboard there."""
        self.click(id)
        self.key("ctrl+a")
        self.key("backspace")
        self.type(words)

    def blemishes(self):
        """Text that is cut, off the window or over other text, and ids used twice."""
        ui = self.app.ui
        captions = [caption for caption in ui.captions if caption.text.strip() and caption.rect]
        found = [f"cut: {c.text}" for c in captions if c.cut and not c.elastic]
        inside = ui.surface.get_rect().inflate(-2, -2)
        found += [f"off the window: {c.text}" for c in captions if not inside.contains(c.rect)]
        for one, other in itertools.combinations(captions, 2):
            if one.rect.inflate(-2, -one.rect.h // 3).colliderect(
                other.rect.inflate(-2, -other.rect.h // 3)
            ):
                found.append(f"overlap: {one.text} / {other.text}")
        ids = self.ids()
        return found + [f"id used twice: {id}" for id in set(ids) if ids.count(id) > 1]

    def screenshot(self, path):
        pygame.image.save(self.app.ui.surface, path)
