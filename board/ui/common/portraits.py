"""Choosing and cropping a driver's portrait: a file, a copied picture, or a dropped one."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import copykitten
from PIL import Image

from board.base.message import RefusedError, msg
from board.race.content.portraits import (
    SUFFIXES,
    decoded_picture,
    load_picture,
    make_portrait,
    upright,
)
from board.render.actors.art.portrait import round_picture
from board.render.paint.sprites import stamp
from board.render.paint.theme import THEME
from board.ui.common.crop_editor import CropEditor
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.shell.dialogs import Dialog
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host
from board.ui.shell.system_clipboard import clipboard_picture

_SIDE = 96


def draw_portrait(ui: Ui, area: Area, portrait: bytes, colour: str) -> None:
    """As large as fits. With no portrait, a helmet."""
    stamp(ui.surface, round_picture(portrait, colour, min(area.rect.size)), area.rect.center)


def pasted_picture() -> Image.Image:
    """Takes a copied picture, or a picture's file that was copied in a file manager."""
    with suppress(copykitten.CopykittenError):
        pixels, width, height = copykitten.paste_image()
        return upright(Image.frombytes("RGBA", (width, height), pixels))
    if content := clipboard_picture():
        return decoded_picture(content, msg("The clipboard"))
    try:
        return load_picture(Path(copykitten.paste_paths()[0]))
    except (copykitten.CopykittenError, IndexError) as error:
        raise RefusedError(msg("There is no picture on the clipboard.")) from error


class PortraitDialog(Dialog):
    """`on_change` is given each new portrait at once, or no bytes for the helmet."""

    width = 560

    def __init__(
        self,
        app: Host,
        title: str,
        portrait: bytes,
        colour: str,
        on_change: Callable[[bytes], object],
    ) -> None:
        super().__init__(app, title)
        self._portrait, self.colour, self._on_change = portrait, colour, on_change
        self._editor: CropEditor | None = None

    def body(self, ui: Ui, area: Area) -> None:
        tr, block = self.tr, area.cut_top(_SIDE, 12)
        draw_portrait(ui, block.cut_left(_SIDE, 16), self._portrait, self.colour)
        browse, paste, remove = block.cut_bottom(ROW).columns(3, 6)
        ui.label(block.cut_top(22), tr("Portrait"), bold=True)
        hint = tr("Choose a picture, paste it, or drop its file on this window.")
        ui.paragraph(block, hint, THEME.muted, SMALL)
        ui.button("portrait.file", browse, tr("From a file…"), self._browse)
        ui.button("portrait.paste", paste, tr("Paste a picture"), self._paste)
        worn = bool(self._portrait)
        ui.button("portrait.remove", remove, tr("Helmet"), self._remove, enabled=worn)
        ui.hotkey("ctrl+v", self._paste)
        if self._editor:
            self._editor.draw(ui, area.cut_top(260, 12))

    def take_file(self, path: Path) -> bool:
        self._crop(load_picture(path))
        return True

    def _browse(self) -> None:
        self.app.open(FileDialog(self.app, self.tr("Portrait"), SUFFIXES, self.take_file))

    def _paste(self) -> None:
        self._crop(pasted_picture())

    def _crop(self, picture: Image.Image) -> None:
        self._editor = CropEditor(picture, lambda crop: self._set(make_portrait(picture, crop)))
        self._set(make_portrait(picture, self._editor.crop))

    def _remove(self) -> None:
        self._editor = None
        self._set(b"")

    def _set(self, portrait: bytes) -> None:
        self._portrait, self.refusal = portrait, None
        self._on_change(portrait)
