"""The stream's controls."""

from collections.abc import Sequence
from functools import partial

import pygame

from board.base.language import LANGUAGES
from board.base.message import pmsg
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.host import Host
from board.ui.stream.stream import CAMERA_MODES, Stream
from board.ui.stream.window import TITLE, StreamWindow

_SIZES = (1280, 720), (1920, 1080)


class StreamDialog(Dialog):
    width = 560

    def __init__(self, app: Host, stream: Stream) -> None:
        super().__init__(app, app.tr(stream.status()))
        self._stream = stream

    def draw(self, ui: Ui) -> None:
        self.title = self.tr(self._stream.status())
        super().draw(ui)

    def body(self, ui: Ui, area: Area) -> None:
        tr, stream, preferences = self.tr, self._stream, self._stream.preferences
        about = tr(
            "The stream window shows published turns only. In OBS or a screen share, choose the "
            "window “{title}”. It may be covered, but do not minimise it.",
            title=TITLE,
        )
        ui.paragraph(area, about, THEME.muted, gap=10)
        modes = {mode: tr(name) for mode, name in CAMERA_MODES.items()}
        row = ui.captioned(area, tr("The stream's camera"))
        ui.choice("stream.camera", row, modes, stream.camera_mode.value, stream.camera_mode.set)
        if stream.camera_mode.value == "gm":
            note = tr("It stands still while you review a draft.")
            ui.paragraph(area, note, THEME.muted, SMALL, gap=8)
        row = ui.captioned(area, tr("Language of the stream, pictures and posts"))
        ui.choice(
            "stream.language", row, LANGUAGES, preferences.language.value, preferences.language.set
        )
        self._draw_sound(ui, area)
        if stream.window:
            self._draw_sizes(ui, area, stream.window)

    def buttons(self) -> Sequence[Button]:
        tr, stream = self.tr, self._stream
        if not stream.is_open:
            return [
                Button("close", tr("Close")),
                Button(
                    "open",
                    tr("Open the stream window"),
                    stream.open_window,
                    "primary",
                    closes=False,
                ),
            ]
        return [
            Button("stop", tr("Close the stream window"), stream.close_window),
            Button("replay", tr("Play the turn again"), stream.replay),
            Button("close", tr(pmsg("stream", "Done")), kind="primary"),
        ]

    def _draw_sound(self, ui: Ui, area: Area) -> None:
        speaker, row = self._stream.speaker, ui.captioned(area, self.tr("Sound on this computer"))
        muted, volume = speaker.muted, speaker.volume
        ui.toggle("stream.mute", row.cut_left(150, 10), self.tr("Mute"), muted.value, muted.set)
        ui.label(row.cut_right(48), f"{volume.value}%", THEME.muted, align="right")
        ui.slider(
            "stream.volume",
            row,
            volume.value / 100,
            lambda share: volume.set(round(share * 20) * 5),
        )

    def _draw_sizes(self, ui: Ui, area: Area, window: StreamWindow) -> None:
        tr = self.tr
        cells = ui.captioned(area, tr("In a window")).columns(len(_SIZES), 4)
        for cell, size in zip(cells, _SIZES, strict=True):
            current = window.monitor is None and window.window.size == size
            resize = partial(window.resize, size)
            ui.button(f"stream.size.{size[1]}", cell, _size(size), resize, selected=current)
        ui.captioned(area, tr("Full screen (Esc leaves it)"), 0, 0)
        monitors = pygame.display.get_desktop_sizes()
        for index, cell in enumerate(area.grid(len(monitors), 2, ROW, 4)):
            words = tr("Monitor {n}: {size}", n=index + 1, size=_size(monitors[index]))
            fill = partial(window.fill_monitor, index)
            ui.button(f"stream.full.{index}", cell, words, fill, selected=window.monitor == index)


def _size(size: tuple[int, int]) -> str:
    return f"{size[0]} × {size[1]}"
