"""Shows a whole picture with the portrait's circle on it, to be dragged and resized."""

from collections.abc import Callable
from functools import partial

import pygame
from PIL import Image

from board.race.content.crop import Crop, head_crop
from board.render.paint import shapes
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Pointer, Region
from board.ui.kit.widgets import ROW, Ui

_STEP = 1.15
_SHADE = 0, 0, 0, 150


class CropEditor:
    """Lets the mouse move and resize a portrait's crop.

    `on_change` hears of each crop once the mouse has let go of it.
    """

    def __init__(self, picture: Image.Image, on_change: Callable[[Crop], object]) -> None:
        self._picture, self._on_change = picture, on_change
        self.crop = head_crop(picture)
        self._shown = pygame.Surface((0, 0))

    def draw(self, ui: Ui, area: Area) -> None:
        tr, side = ui.tr, area.cut_right(150, 12)
        ui.paragraph(
            side,
            tr("Drag the circle to the face. The wheel resizes it."),
            THEME.muted,
            SMALL,
            gap=8,
        )
        less, more = side.cut_top(ROW).columns(2, 6)
        ui.button("crop.less", less, "", partial(self._resize, -1), icon="minus")
        ui.button("crop.more", more, "", partial(self._resize, 1), icon="plus")
        ui.box(area, THEME.backdrop)
        width, height = self._picture.size
        scale = min(area.rect.w / width, area.rect.h / height)
        size = max(1, round(width * scale)), max(1, round(height * scale))
        rect = area.rect.move_to(size=size, center=area.rect.center)
        self._draw_picture(ui, rect, scale)

        def drag(pointer: Pointer) -> None:
            (x, y, side), (dx, dy) = self.crop, pointer.moved
            self.crop = Crop(x + dx / scale, y + dy / scale, side).within((width, height))

        def put(pointer: Pointer) -> None:
            x, y = (pointer.pos[0] - rect.x) / scale, (pointer.pos[1] - rect.y) / scale
            self._set(Crop(x, y, self.crop.side))

        region = Region("crop", area.rect, put, on_drag=drag, cursor=pygame.SYSTEM_CURSOR_SIZEALL)
        region.on_drop = lambda _: self._set(self.crop)
        region.on_wheel = lambda pointer: self._resize(-pointer.wheel)
        ui.add(region)

    def _draw_picture(self, ui: Ui, rect: pygame.Rect, scale: float) -> None:
        if self._shown.size != rect.size:
            pixels = self._picture.resize(rect.size).tobytes()
            self._shown = pygame.image.frombytes(pixels, rect.size, "RGBA")
        x, y, side = (length * scale for length in self.crop)
        shade = pygame.Surface(rect.size, pygame.SRCALPHA)
        shade.fill(_SHADE)
        pygame.draw.circle(shade, (0, 0, 0, 0), (x, y), side / 2)
        ui.surface.blit(self._shown, rect)
        ui.surface.blit(shade, rect)
        shapes.disc(ui.surface, (rect.x + x, rect.y + y), side / 2, None, THEME.text, ui.px(2))

    def _resize(self, steps: float) -> None:
        self._set(self.crop._replace(side=self.crop.side * _STEP**steps))

    def _set(self, crop: Crop) -> None:
        self.crop = crop.within(self._picture.size)
        self._on_change(self.crop)
