"""The application: one screen, the dialogs over it, and the loop that redraws only on change."""

import gc
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pygame

from board.base.language import Language, translator
from board.base.message import RefusedError
from board.render.paint.theme import THEME
from board.ui.kit import overlays
from board.ui.kit.input import Input
from board.ui.kit.records import Action, Field, Menu, MenuItem, WidgetState
from board.ui.kit.widgets import Ui
from board.ui.shell.dialogs import Button, Notice
from board.ui.shell.faults import fault_dialog
from board.ui.shell.host import Modal, ScreenRoutes
from board.ui.shell.main_window import MainWindow
from board.ui.shell.schedule import Schedule, Timer
from board.ui.shell.screen import Screen
from board.ui.shell.typing_guard import SAVED_EVERY, TypingGuard
from board.workflow.settings import Settings

_FRAME = 1 / 60
# pygame's own event.wait() wakes a thousand times a second, so the loop naps and polls instead.
_NAP, _DEEP_NAP, _DROWSY_AFTER = 0.008, 0.04, 2.0
_LAYOUT_PASSES = 4
_TASKS_UNTIL = 0.008  # seconds into a pass of the loop
_OBJECTS_TO_A_COLLECTION = 2000  # so few that a collection fits in a frame


class App:
    """The main window and its loop.

    A RefusedError from any handler is shown to the user; any other error is logged as well.
    """

    def __init__(
        self, routes: Callable[["App"], ScreenRoutes], size: tuple[int, int] | None = None
    ) -> None:
        self.routes: ScreenRoutes = routes(self)
        self.settings = Settings()
        self.tr = translator(self.settings.language)
        self.main = MainWindow(self.settings, size)
        self.now = time.monotonic()  # of this pass of the loop, in seconds
        self.running = True
        self.screen: Screen | None = None
        self.dialogs: list[Modal] = []
        self.toasts: list[overlays.Toast] = []
        self.widgets = WidgetState()
        self.ui = Ui(self.main.window.get_surface(), self.tr, self.widgets)
        self._input = Input(self.ui, self.widgets, self.redraw)
        self._schedule = Schedule()
        self._stale = True
        self._unflipped = self._partly_drawn = False
        self._next_frame = math.inf
        self._screen_failed = False
        self._wants_keyboard: str | None = None
        self._tooltip = overlays.Tooltip()
        self._last_event = self.now
        self._screen_is_new = False
        self.typing = TypingGuard(self)
        self.widgets.on_typed = self._note_typing
        self.every(SAVED_EVERY, self._save_typing)

    def show(self, screen: Screen) -> None:
        """Closes the screen before it without asking: see `leave`."""
        self._close_screen()
        self.screen, self._screen_is_new = screen, True
        self.redraw()

    def leave(self, then: Action) -> None:
        """Calls `then`, once the user has saved or given up whatever is unsaved."""
        self.widgets.stop_editing()
        screen, tr = self.screen, self.tr
        if not screen:
            then()
            return
        if not screen.unsaved():
            screen.confirm_leaving(then)
            return
        title = tr("Save before leaving?")
        self.dialogs = [dialog for dialog in self.dialogs if dialog.title != title]
        buttons = [
            Button("discard", tr("Leave without saving"), then, "danger"),
            Button("cancel", tr("Cancel")),
            Button("save", tr("Save as…"), partial(screen.save_as, then), "primary"),
        ]
        question = Notice(self, title, tr("The latest changes are not saved."), buttons, "warning")
        question.public = True
        self.open(question)

    def go_home(self) -> None:
        self.leave(self.routes.start)

    def quit(self) -> None:
        self.leave(lambda: setattr(self, "running", False))

    def open(self, dialog: Modal) -> None:
        self.widgets.stop_editing(keep=False)
        self.widgets.menu = None
        self.dialogs.append(dialog)
        self.edit(dialog.focus)

    def edit(self, id: str | None) -> None:
        """Gives the keyboard to an entry of the next frame."""
        self._wants_keyboard = id
        self.redraw()

    def close_dialog(self, dialog: Modal) -> None:
        self.dialogs = [other for other in self.dialogs if other is not dialog]
        self.widgets.scrolls.pop(dialog.scroll_id, None)
        self._screen_failed = self._screen_failed and bool(self.dialogs)
        self.redraw()

    def confirm(self, title: str, text: str, yes: str, then: Action, danger: bool = False) -> None:
        """Asks whether to go on. Its buttons are "dialog.ok" and "dialog.cancel"."""
        agree = Button("ok", yes, then, "danger" if danger else "primary")
        self.open(Notice(self, title, text, [Button("cancel", self.tr("Cancel")), agree]))

    def menu(self, items: Sequence[MenuItem | None], at: tuple[int, int] | None = None) -> None:
        """Opens at a point, or else under what has just been clicked."""
        self.widgets.menu = Menu(pygame.Rect(at, (0, 0)) if at else self._input.last_clicked, items)
        self.redraw()

    def toast(self, text: str, mood: overlays.Mood = "info") -> None:
        toast = overlays.Toast(text[:500], mood, self.now + min(10, 2.5 + len(text) / 25))
        self.toasts = [*(other for other in self.toasts[-2:] if other.text != toast.text), toast]
        self.redraw()

    def set_language(self, language: Language) -> None:
        self.tr = translator(language)
        self.settings.set("language", language)
        self.redraw()

    @property
    def has_focus(self) -> bool:
        return self.main.window.focused

    def focus(self) -> None:
        """Takes the keyboard back from the stream window."""
        self.main.window.focus()

    def redraw(self) -> None:
        """Asks for a new frame.

        It is needed only for a change that no click, key or handed-over call has made.
        """
        self._stale = True

    def every(self, seconds: float, action: Action, owner: object = None) -> Timer:
        """Repeats until it is cancelled, fails, or its owner is closed. It redraws nothing."""
        return self._schedule.add(Timer(self.now + seconds, action, seconds, owner))

    def call_soon(self, action: Action) -> None:
        """Wakes the loop from another thread, to call the action and redraw."""
        self._schedule.hand_over(action)

    def report(self, error: Exception) -> None:
        self.redraw()
        if not isinstance(error, RefusedError):
            self._report_fault(error)
        elif self.dialogs:
            self.dialogs[-1].refusal = error.message
        else:
            title = self.tr("That cannot be done")
            self.open(Notice(self, title, self.tr(error.message), mood="bad"))

    @contextmanager
    def guarded(self, on_failure: Action | None = None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if on_failure:
                with self.guarded():
                    on_failure()
            self.report(error)

    def run(self) -> None:
        # A new window's events would each draw it again, and put off showing it.
        self.step(time.monotonic(), [])
        while self.running:
            moving = self.step(time.monotonic(), pygame.event.get())
            nap = _DEEP_NAP if self.now - self._last_event > _DROWSY_AFTER else _NAP
            self._schedule.sleep(self.now + (_FRAME if moving else nap) - time.monotonic())

    def step(self, now: float, events: Sequence[pygame.Event]) -> bool:
        """One pass of the loop. Returns True while something is moving."""
        self.now, began = now, time.perf_counter()
        for event, following in zip(events, [*events[1:], None], strict=False):
            self._last_event = now
            if not (following and event.type == following.type == pygame.MOUSEMOTION):
                with self.guarded():
                    self._route(event)
        self._run_scheduled()
        if self._tooltip.changes(self._input.tipped, now) or self._stale or now >= self._next_frame:
            self._draw()
        elif self.ui.in_motion:
            self._draw_moving_part()
        elif self._partly_drawn:
            self._draw()
        if has_drawn := self._unflipped:
            self._unflipped = False
            self.main.window.flip()
        if self._screen_is_new and not self._stale:
            self._screen_is_new = False
            collect_garbage()
        self.main.set_cursor(self._input.cursor)
        moving = self._stale or self._partly_drawn or self.ui.in_motion
        moving |= self._next_frame <= now + _FRAME
        # After a single frame the tasks wait for the next pass, which has nothing else to do.
        if moving or not has_drawn:
            with self.guarded():
                self._run_tasks(began + _TASKS_UNTIL)
        return moving

    def close(self) -> None:
        with self.guarded():
            self.typing.close()
        self._close_screen()
        self.main.close()

    def _note_typing(self, field: Field, text: str) -> None:
        if self.screen:
            self.typing.note(self.screen, field, text)

    def _save_typing(self) -> None:
        # A timer that fails is stopped, and this one must go on.
        with self.guarded():
            self.typing.save(self.screen)

    def _report_fault(self, error: Exception) -> None:
        fault = fault_dialog(self, error, self.screen.race_content if self.screen else None)
        if not any(isinstance(dialog, type(fault)) for dialog in self.dialogs):
            self.open(fault)

    def _close_screen(self) -> None:
        screen, self.screen = self.screen, None
        self.widgets.stop_editing(keep=False)
        self.widgets.menu, self.widgets.scrolls, self.dialogs = None, {}, []
        self._screen_failed = False
        self._input.let_go()
        if screen:
            self._schedule.cancel_all(screen)
            with self.guarded():
                screen.close()

    def _route(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self.quit()
        elif getattr(event, "window", None) is self.main.window:
            # Input must meet the handlers of the present state, not of the one before a click.
            if self._stale and event.type != pygame.MOUSEMOTION:
                self._draw()
            self._handle(event)

    def _handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN:
                if self._input.key(event):
                    self._draw()
                    self._input.key(event)
            case pygame.WINDOWCLOSE:
                self.quit()
            case (
                pygame.WINDOWSIZECHANGED
                | pygame.WINDOWEXPOSED
                | pygame.WINDOWRESTORED
                | pygame.WINDOWDISPLAYCHANGED
            ):
                self.redraw()
            case pygame.DROPFILE:
                self._take_file(Path(event.file))
            case _:
                self._input.handle(event, self.main.pixels, self.now)

    def _take_file(self, path: Path) -> None:
        from board.race.content import portraits  # The start screen shows before it is needed.

        self.redraw()
        if any(dialog.take_file(path) for dialog in reversed(self.dialogs)):
            return
        if path.suffix.lower() in portraits.SUFFIXES:
            self.toast(self.tr("To make this picture a portrait, click the driver's helmet first."))
        else:
            self.typing.set_aside()
            self.leave(partial(self.routes.file, path))

    def _run_scheduled(self) -> None:
        for action in self._schedule.take_handed():
            self.redraw()
            with self.guarded():
                action()
        for timer in self._schedule.due(self.now):
            timer.due = self.now + timer.period
            with self.guarded(timer.cancel):
                timer.action()

    def _run_tasks(self, deadline: float) -> None:
        """Runs the idle tasks in turn until the deadline.

        A slow machine is always late, and does a little all the same.
        """
        tasks = self.ui.tasks
        while tasks:
            if (task := tasks.pop(0))():
                tasks.append(task)
                if time.perf_counter() > deadline:
                    break

    def _draw_moving_part(self) -> None:
        """Panels cost as much as the board, and cannot have changed without a call of `redraw`."""
        ui = self.ui
        covered = ui.modal or ui.on_top or self.toasts or self._tooltip.shown
        if covered or ui.surface is not self.main.window.get_surface():
            self._draw()
            return
        self._unflipped = True
        with self.guarded():
            ui.move_on()
        # The panels are drawn after an animation, but not after each move of the pointer.
        self._partly_drawn |= ui.in_motion
        self._next_frame = min(self._next_frame, self.now + ui.next_in)

    def _draw(self) -> None:
        for _ in range(_LAYOUT_PASSES):
            self._stale = self._partly_drawn = False
            ui = Ui(self.main.window.get_surface(), self.tr, self.widgets, self.main.display_scale)
            self.ui = self._input.frame = ui
            self._draw_layers(ui)
            self._settle_focus(ui)
            if ui.settled:
                break
        if self.screen:
            with self.guarded():
                self.typing.put_back(self.screen, ui.fields)
        self._input.look()
        self.toasts = [toast for toast in self.toasts if toast.until > self.now]
        with self.guarded(self.toasts.clear):
            overlays.draw_toasts(ui, self.toasts)
            self._tooltip.draw(ui, self._input.tipped, self.now)
        self._next_frame = min([self.now + ui.next_in, *(toast.until for toast in self.toasts)])
        self._unflipped = True

    def _draw_layers(self, ui: Ui) -> None:
        ui.surface.set_clip(None)
        if self._screen_failed or not (self.screen and self.screen.opaque):
            ui.surface.fill(THEME.backdrop)
        ui.hotkey("ctrl+q", self.quit)
        if screen := self.screen:
            self._draw_for_screen(lambda: self.main.set_title(screen.title()))
            self._draw_for_screen(partial(screen.draw, ui))
        for dialog in self.dialogs:
            with self.guarded(partial(self.close_dialog, dialog)):
                dialog.draw(ui)
        if ui.on_top:
            self._draw_for_screen(ui.on_top)
        if self.widgets.menu:
            with self.guarded(lambda: setattr(self.widgets, "menu", None)):
                overlays.draw_menu(ui, self.widgets.menu)

    def _draw_for_screen(self, draw: Action) -> None:
        """A screen that cannot be drawn rests until its error has been read."""
        if not self._screen_failed:
            try:
                draw()
            except Exception as error:
                self._screen_failed = True
                self._report_fault(error)
            self.ui.surface.set_clip(None)

    def _settle_focus(self, ui: Ui) -> None:
        # An entry keeps its selection under its own menu.
        if self.widgets.focus and self.widgets.focus not in ui.fields and not self.widgets.menu:
            self.widgets.stop_editing(keep=False)
        wanted, self._wants_keyboard = self._wants_keyboard, None
        for field in ui.fields:
            if field.id == wanted:
                self.widgets.start_editing(field)
                ui.settled = False


def collect_garbage() -> None:
    """Frees earlier screens, which are cycles that hold megabytes of pixels.

    What is left is not gone through again, since a track's tables would stall several frames.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    gc.set_threshold(_OBJECTS_TO_A_COLLECTION)
