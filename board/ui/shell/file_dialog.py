"""Chooses a file to open, or a name to save under."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from board.base.files import cause_of, real_path
from board.base.message import RefusedError, msg
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.input import DOUBLE_CLICK
from board.ui.kit.records import Pointer
from board.ui.kit.widgets import ROW, Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.host import Host
from board.ui.shell.places import places


class FileDialog(Dialog):
    """Saves if it is given a `name` to offer, and opens otherwise.

    Suffixes are written ".png"; the first is added to a name that has none of them.
    With no suffixes, the name is that of a new folder.
    If `on_choose` refuses, the dialog stays open and shows why.
    """

    width = 780
    focus = "file.name"

    def __init__(
        self,
        app: Host,
        title: str,
        suffixes: Sequence[str],
        on_choose: Callable[[Path], object],
        *,
        folder: Path | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(app, title)
        self._suffixes, self._on_choose = tuple(suffixes), on_choose
        self._saving, self._name = name is not None, name or ""
        self._replacing: Path | None = None
        self._asked_at = 0.0
        # Cars and house rules share a suffix, but each has its own usual folder.
        self._setting = f"folder {folder.name if folder else ''}{''.join(self._suffixes[:1])}"
        self._folder, self._places = Path.home(), places(app.tr)
        self._entries: list[tuple[bool, str]] = []
        if folder and self._saving:
            with suppress(OSError):  # Then the dialog opens somewhere else.
                folder.mkdir(parents=True, exist_ok=True)
        last = app.settings.get(self._setting, "")
        for start in (Path(last) if last else None, folder, Path.cwd(), Path.home()):
            try:
                if start:
                    self._enter(start)
                    break
            except RefusedError:
                continue

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        where = area.cut_top(ROW, 10)
        up = partial(self._enter, self._folder.parent)
        ui.button("file.up", where.cut_left(40, 8), "", up, icon="up", tip=tr("Parent folder"))
        ui.entry(
            "file.folder",
            where,
            str(self._folder),
            on_done=self._enter_typed,
            submits=False,
            guarded=False,
        )
        middle = area.cut_top(340, 10)
        self._draw_places(ui, middle.cut_left(170, 10))
        self._draw_entries(ui, middle)
        row = area.cut_top(36)
        kinds = "  ".join(kind for kind in self._suffixes if not self._name.endswith(kind))
        ui.label(row.cut_right(ui.measure(kinds, SMALL), 12), kinds, THEME.muted, SMALL)
        ui.entry(
            "file.name",
            row,
            self._name,
            self._rename,
            placeholder=tr("File name or path"),
            guarded=False,
        )
        if self._replacing:
            area.cut_top(8)
            question = tr("{file} already exists. Replace it?", file=self._replacing.name)
            ui.paragraph(area, question, THEME.warning)

    def buttons(self) -> Sequence[Button]:
        if self._replacing:
            choose = Button("replace", self.tr("Replace"), self._choose, "danger", closes=False)
        else:
            words = self.tr("Save") if self._saving else self.tr("Open")
            words = words if self._suffixes else self.tr("Create")
            choose = Button("ok", words, self._choose, "primary", bool(self._name.strip()), False)
        return [self.cancel_button(), choose]

    def _draw_places(self, ui: Ui, area: Area) -> None:
        with ui.scroll("file.places", area) as rows:
            for number, (words, icon, path) in enumerate(self._places):
                row, go = rows.cut_top(ROW, 2), partial(self._enter, path)
                ui.clickable(f"file.place.{number}", row, go, None, selected=path == self._folder)
                ui.icon(row.cut_left(34), icon, THEME.muted, 16)
                ui.label(row, words, elastic=True)

    def _draw_entries(self, ui: Ui, area: Area) -> None:
        ui.box(area, THEME.backdrop)
        if self._suffixes and not self._entries:
            ui.label(area, self.tr("No suitable files here"), THEME.faint, align="centre")
        with ui.scroll("file.list", area.inset(4)) as rows:
            for is_file, name in self._entries:
                row = rows.cut_top(28)
                if not row.rect.colliderect(area.rect):
                    continue
                id = f"file.entry.{name}"
                pick = partial(self._pick, name, is_file)
                ui.clickable(id, row, lambda: None, None, selected=name == self._name, radius=5)
                if ui.regions[-1].id == id:
                    ui.regions[-1].on_click = pick
                icon = ("file", THEME.link) if is_file else ("folder", THEME.warning)
                ui.icon(row.cut_left(34), *icon, size=16)
                ui.label(row, name, elastic=True)

    def _enter(self, folder: Path) -> None:
        try:
            folder = real_path(folder)
            with os.scandir(folder) as listing:
                found = [(not _is_folder(entry), entry.name) for entry in listing]
        except (OSError, ValueError) as error:
            raise _unreachable(folder, error) from error
        shown = [
            (is_file, name)
            for is_file, name in found
            if not name.startswith(".") and (not is_file or name.lower().endswith(self._suffixes))
        ]
        self._entries = sorted(shown, key=lambda entry: (entry[0], entry[1].casefold()))
        self._folder = folder
        self._rename(self._name if self._saving else "")
        self.app.widgets.scrolls.pop("file.list", None)

    def _enter_typed(self, words: str) -> None:
        self._enter(self._path(words))

    def _path(self, words: str) -> Path:
        # Windows copies a path with quotes round it.
        return self._folder / os.path.expanduser(words.strip().strip('"'))  # noqa: PTH111

    def _rename(self, name: str) -> None:
        self._name, self._replacing, self.refusal = name, None, None

    def _pick(self, name: str, is_file: bool, pointer: Pointer) -> None:
        if is_file and pointer.clicks > 1 and name == self._name:
            self._choose()
        elif is_file:
            self._rename(name)
        elif pointer.clicks == 1:  # The second half of a double click is already inside.
            self._enter(self._folder / name)

    def _choose(self) -> None:
        path = self._path(self._name)
        try:
            if path.is_dir():
                self._name = ""
                self._enter(path)
                return
            if self._saving and self._suffixes and path.suffix.lower() not in self._suffixes:
                path = path.with_name(path.name + self._suffixes[0])
            exists = path.exists()
        except OSError as error:
            raise _unreachable(path, error) from error
        if self._saving and self._suffixes and exists:
            if path != self._replacing:
                self._replacing, self._asked_at = path, self.app.now
            # Replace takes the place of Save, and the second half of a double click is no answer.
            if self.app.now - self._asked_at < DOUBLE_CLICK:
                return
        if not self._saving and not exists:
            raise RefusedError(msg("There is no file {file}.", file=path))
        self._on_choose(path)
        self.app.settings.set(self._setting, str(path.parent))
        self.close()


def _is_folder(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):  # A link that cannot be followed must not hide its neighbours.
        return entry.is_dir()
    return False


def _unreachable(path: Path, error: Exception) -> RefusedError:
    cause = cause_of(error) if isinstance(error, OSError) else error
    return RefusedError(msg("{file} cannot be opened: {cause}", file=path, cause=cause))
