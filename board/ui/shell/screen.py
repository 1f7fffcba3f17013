"""What the application shows: a screen in the main window."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from board.base.language import LANGUAGES, Translator
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL, TITLE
from board.ui.kit.records import Action
from board.ui.kit.widgets import ROW, Ui
from board.ui.shell.host import Host

TOP_BAR = 48
LANGUAGE_SWITCH = 72


class Screen(ABC):
    opaque = False  # True if it paints every pixel, which saves clearing the window first
    race_content: Callable[[], bytes] | None = None  # its race's file, for a problem report

    def __init__(self, app: Host) -> None:
        self.app = app

    @property
    def tr(self) -> Translator:
        return self.app.tr

    @abstractmethod
    def draw(self, ui: Ui) -> None:
        """Draws the whole window. Called only when something has changed."""

    def title(self) -> str:
        """Returns the words for the window's title bar."""
        return ""

    def subject(self) -> str:
        """Names what the screen is about, so that recovered text returns to the right place."""
        return type(self).__name__

    def keeps_typed_text(self) -> bool:
        """Tells whether text is on the disk once it is entered. If not, it stays guarded."""
        return True

    def unsaved(self) -> bool:
        """Says whether there is unsaved work.

        If so, the user is asked before the screen is left.
        """
        return False

    def confirm_leaving(self, then: Action) -> None:
        """Asks whether to give up work that cannot be saved, and calls `then` if the user does."""
        then()

    def save_as(self, then: Action) -> None:
        """Saves what is unsaved and, if that worked, calls `then`."""
        then()

    def close(self) -> None:  # noqa: B027
        """Lets go of files and processes. The screen's timers are stopped for it."""

    def language_switch(self, ui: Ui, area: Area) -> None:
        """Draws the choice of language, `LANGUAGE_SWITCH` units wide."""
        for cell, (language, name) in zip(area.columns(2, 2), LANGUAGES.items(), strict=True):
            id, current = f"language.{language}", language == self.tr.language
            choose = partial(self.app.set_language, language)
            ui.clickable(id, cell, choose, THEME.control if current else None, tip=name)
            colour = THEME.text if current else THEME.muted
            ui.label(cell, language.upper(), colour, SMALL, current, "centre")

    def top_bar(self, ui: Ui, window: Area, title: str, back: Action | None = None) -> Area:
        """Cuts a bar with a way back, a title and the language off `window`; returns its rest."""
        bar = window.cut_top(TOP_BAR)
        ui.panel(bar)
        bar = bar.inset(12, 0).centred(height=ROW)
        leave = back or self.app.go_home
        ui.button("back", bar.cut_left(40, 12), "", leave, icon="back", tip=self.tr("Back"))
        self.language_switch(ui, bar.cut_right(LANGUAGE_SWITCH, 12))
        room = bar.cut_left(min(ui.measure(title, TITLE, True), 380), 16)
        ui.label(room, title, size=TITLE, bold=True, elastic=True)
        return bar
