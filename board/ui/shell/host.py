"""What screens and dialogs may ask of the application, which they never import."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from board.base.language import Language, Translator
from board.base.message import Message
from board.ui.kit.area import Area
from board.ui.kit.overlays import Mood, Toast
from board.ui.kit.records import Action, MenuItem, WidgetState
from board.ui.kit.widgets import Ui
from board.ui.shell.schedule import Timer
from board.workflow.settings import Settings

if TYPE_CHECKING:
    from board.race.race import Race
    from board.rules.model.house import HouseRules


class HousePicker(Protocol):
    """A choice of house rules that two screens share."""

    rules: "HouseRules"

    def draw(self, ui: Ui, area: Area) -> None: ...


class ScreenRoutes(Protocol):
    """The screens, by name. Each replaces the present one without asking: see `Host.leave`."""

    def start(self) -> None: ...

    def new_race(self, track: Path | None = None, roster: Path | None = None) -> None:
        """A new roster, or else the one that is saved in the file `roster`."""

    def new_season(self) -> None:
        """The same screen, with a calendar of several races."""

    def garage(self, design: Path | None = None, house: HousePicker | None = None) -> None:
        """Opens the garage. Given the present screen's `house`, it leads back to that screen."""

    def new_track(self, source: Path | None = None) -> None:
        """A dialog over the present screen, which may begin from a map or a GPS log."""

    def test_drive(self, track: Path) -> None: ...

    def race(self, race: "Race") -> None: ...

    def season(self, folder: Path) -> None: ...

    def demo(self, lesson: bool) -> None:
        """The demo race, with or without its guided first turn."""

    def file(self, path: Path) -> None:
        """Opens whichever screen suits the file."""


class Modal(Protocol):
    """A dialog, as the application sees it."""

    title: str
    refusal: Message | None
    public: bool

    @property
    def focus(self) -> str | None: ...

    @property
    def scroll_id(self) -> str: ...

    def take_file(self, path: Path) -> bool: ...

    def draw(self, ui: Ui) -> None: ...


class Host(Protocol):
    """The application as a screen or a dialog knows it. `App` says what each of these does."""

    routes: ScreenRoutes
    settings: Settings
    tr: Translator
    now: float
    ui: Ui
    widgets: WidgetState
    dialogs: list[Modal]
    toasts: list[Toast]

    @property
    def has_focus(self) -> bool: ...
    def leave(self, then: Action) -> None: ...
    def go_home(self) -> None: ...
    def quit(self) -> None: ...
    def open(self, dialog: Modal) -> None: ...
    def close_dialog(self, dialog: Modal) -> None: ...
    def confirm(
        self, title: str, text: str, yes: str, then: Action, danger: bool = False
    ) -> None: ...
    def menu(self, items: Sequence[MenuItem | None], at: tuple[int, int] | None = None) -> None: ...
    def toast(self, text: str, mood: Mood = "info") -> None: ...
    def edit(self, id: str | None) -> None: ...
    def set_language(self, language: Language) -> None: ...
    def focus(self) -> None: ...
    def redraw(self) -> None: ...
    def every(self, seconds: float, action: Action, owner: object = None) -> Timer: ...
    def call_soon(self, action: Action) -> None: ...
    def guarded(self, on_failure: Action | None = None) -> AbstractContextManager[None]: ...
