"""The stream's controls."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from board.base.language import LANGUAGES
from board.base.message import pmsg
from board.publish.film.clip import HEIGHTS, size_of
from board.publish.live.address import local_page
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.host import Host
from board.ui.stream.desk import Desk
from board.ui.stream.display import TITLE
from board.ui.stream.stream import CAMERA_MODES, Stream
from board.ui.stream.window import StreamWindow


class StreamDialog(Dialog):
    width = 920

    def __init__(self, app: Host, stream: Stream, copy: Callable[[str], None]) -> None:
        super().__init__(app, app.tr(stream.status()))
        self._stream, self._copy, self._desk = stream, copy, Desk(stream)

    def draw(self, ui: Ui) -> None:
        self.title = self.tr(self._stream.status())
        super().draw(ui)

    def body(self, ui: Ui, area: Area) -> None:
        self._side_by_side(ui, area, self._draw_page, self._draw_window)
        ui.divider(area.cut_top(12, 6))
        self._side_by_side(ui, area, self._draw_camera, self._draw_language)
        self._desk.draw_scenes(ui, area)
        self._desk.draw_transport(ui, area.cut_top(ROW), "stream")

    def buttons(self) -> Sequence[Button]:
        return [Button("close", self.tr(pmsg("stream", "Done")), kind="primary")]

    def _side_by_side(self, ui: Ui, area: Area, *parts: Callable[[Ui, Area], None]) -> None:
        columns = area.columns(len(parts), 28)
        for draw, column in zip(parts, columns, strict=True):
            draw(ui, column)
        area.cut_top((max(column.rect.y for column in columns) - area.rect.y) / ui.scale)

    def _draw_page(self, ui: Ui, area: Area) -> None:
        tr, obs = self.tr, self._stream.obs
        title = tr("A page for OBS, with sound")
        ui.toggle("stream.page", area.cut_top(ROW, 4), title, obs.page is not None, obs.switch)
        about = tr(
            "In OBS, add a Browser source of 1920 × 1080 with this address. Tick “Control audio "
            "via OBS” in it, or the sound is not in the mixer. The page keeps going when the board "
            "is minimised."
        )
        ui.paragraph(area, about, THEME.muted, SMALL, gap=8)
        row, words = area.cut_top(ROW, 8), tr("Copy the OBS address")
        ui.button("stream.address", row, words, self._copy_address, icon="copy")
        if not obs.page:
            return
        colour = THEME.warning if obs.page.trouble else THEME.good if obs.viewers else THEME.muted
        ui.paragraph(area, tr(obs.status()), colour, gap=8)
        if obs.page.trouble and not obs.page.is_restarting:
            row, words = area.cut_top(ROW, 8), tr("Take a free port and copy the new address")
            ui.button("stream.port", row, words, self._move)
        about = tr("If OBS starts before the board, tick “Local file” there and choose this file.")
        ui.paragraph(area, about, THEME.muted, SMALL, gap=8)
        row, words = area.cut_top(ROW, 8), tr("Copy the file's path")
        ui.button("stream.file", row, words, self._copy_path, icon="copy", tip=str(local_page()))

    def _copy_address(self) -> None:
        self._copy(self._stream.obs.address().url)
        self.app.toast(self.tr("The address is copied. It stays the same in every race."), "good")

    def _copy_path(self) -> None:
        self._copy(str(local_page()))
        self.app.toast(self.tr("The path is copied."), "good")

    def _move(self) -> None:
        self._stream.obs.take_free_port()
        self._copy_address()

    def _draw_window(self, ui: Ui, area: Area) -> None:
        tr, stream, window = self.tr, self._stream, self._stream.window
        title = tr("The stream window")
        ui.toggle("stream.window", area.cut_top(ROW, 4), title, window.is_open, window.switch)
        about = tr(
            "In a screen share, choose the window “{title}”. It may be covered, but do not "
            "minimise it.",
            title=TITLE,
        )
        ui.paragraph(area, about, THEME.muted, SMALL, gap=8)
        muted, volume, row = stream.muted, stream.volume, area.cut_top(ROW, 8)
        ui.tip(row, tr("Of the stream window. The page's volume is set in OBS."))
        ui.toggle("stream.mute", row.cut_left(130, 10), tr("Mute"), muted.value, muted.set)
        ui.label(row.cut_right(48), f"{volume.value}%", THEME.muted, align="right")
        ui.slider(
            "stream.volume", row, volume.value / 100, lambda at: volume.set(round(at * 20) * 5)
        )
        if window.is_open:
            self._draw_sizes(ui, area, window)

    def _draw_sizes(self, ui: Ui, area: Area, window: StreamWindow) -> None:
        tr, state = self.tr, window.state
        filled = state.monitor if state else None
        cells = area.cut_top(ROW, 8).columns(len(HEIGHTS), 4)
        for cell, size in zip(cells, map(size_of, HEIGHTS), strict=True):
            current = state is not None and filled is None and state.size == size
            resize = partial(window.resize, size[1])
            ui.button(f"stream.size.{size[1]}", cell, _size(size), resize, selected=current)
        ui.captioned(area, tr("Full screen (Esc leaves it)"), 0, 0)
        monitors = pygame.display.get_desktop_sizes()
        for index, cell in enumerate(area.grid(len(monitors), 2, ROW, 4)):
            words = tr("Monitor {n}: {size}", n=index + 1, size=_size(monitors[index]))
            fill = partial(window.fill_monitor, index)
            ui.button(f"stream.full.{index}", cell, words, fill, selected=filled == index)

    def _draw_camera(self, ui: Ui, area: Area) -> None:
        tr, camera = self.tr, self._stream.camera_mode
        modes = {mode: tr(name) for mode, name in CAMERA_MODES.items()}
        row = ui.captioned(area, tr("The stream's camera"))
        ui.choice("stream.camera", row, modes, camera.value, camera.set)
        if camera.value == "gm":
            note = tr("It stands still while you review a draft.")
            ui.paragraph(area, note, THEME.muted, SMALL, gap=8)

    def _draw_language(self, ui: Ui, area: Area) -> None:
        language = self._stream.preferences.language
        row = ui.captioned(area, self.tr("Language of the stream, pictures and posts"))
        ui.choice("stream.language", row, LANGUAGES, language.value, language.set)


def _size(size: tuple[int, int]) -> str:
    return f"{size[0]} × {size[1]}"
