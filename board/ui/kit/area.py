"""Layout: pieces are cut off a rectangle, in units that grow with the window."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

SMALLEST = (1280, 720)
# A larger window first gains room, up to this many units, and only then larger text.
_ROOMY = (1520, 855)


def scale_for(size: tuple[int, int], display_scale: float = 1) -> float:
    """Pixels to a unit: at least the display's own scale, as far as `SMALLEST` units still fit."""
    tight = min(size[0] / SMALLEST[0], size[1] / SMALLEST[1])
    roomy = min(size[0] / _ROOMY[0], size[1] / _ROOMY[1])
    return max(0.25, min(tight, max(display_scale, roomy)))


@dataclass
class Area:
    """`rect` is in pixels; every other length is in units. A cut shrinks the area it is made in."""

    rect: Rect
    scale: float

    @property
    def width(self) -> float:
        return self.rect.w / self.scale

    @property
    def height(self) -> float:
        return self.rect.h / self.scale

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def cut_top(self, height: float, gap: float = 0) -> "Area":
        x, y, w, h = self.rect
        taken = self.px(height) + self.px(gap)
        self.rect = Rect(x, y + taken, w, max(0, h - taken))
        return self._at(x, y, w, self.px(height))

    def cut_bottom(self, height: float, gap: float = 0) -> "Area":
        x, y, w, h = self.rect
        self.rect = Rect(x, y, w, max(0, h - self.px(height) - self.px(gap)))
        return self._at(x, y + h - self.px(height), w, self.px(height))

    def cut_left(self, width: float, gap: float = 0) -> "Area":
        x, y, w, h = self.rect
        taken = self.px(width) + self.px(gap)
        self.rect = Rect(x + taken, y, max(0, w - taken), h)
        return self._at(x, y, self.px(width), h)

    def cut_right(self, width: float, gap: float = 0) -> "Area":
        x, y, w, h = self.rect
        self.rect = Rect(x, y, max(0, w - self.px(width) - self.px(gap)), h)
        return self._at(x + w - self.px(width), y, self.px(width), h)

    def inset(self, x: float = 0, y: float | None = None) -> "Area":
        """A smaller copy; `y` is `x` unless given."""
        margins = -2 * self.px(x), -2 * self.px(x if y is None else y)
        return Area(self.rect.inflate(margins), self.scale)

    def centred(self, width: float | None = None, height: float | None = None) -> "Area":
        w = self.rect.w if width is None else self.px(width)
        h = self.rect.h if height is None else self.px(height)
        return Area(Rect(0, 0, w, h).move_to(center=self.rect.center), self.scale)

    def columns(self, weights: int | Sequence[float], gap: float = 6) -> list["Area"]:
        """So many equal columns, or columns in these proportions."""
        x, y, w, h = self.rect
        return [self._at(x + at, y, size, h) for at, size in _share(w, weights, self.px(gap))]

    def rows(self, weights: int | Sequence[float], gap: float = 6) -> list["Area"]:
        x, y, w, h = self.rect
        return [self._at(x, y + at, w, size) for at, size in _share(h, weights, self.px(gap))]

    def grid(self, count: int, across: int, height: float, gap: float = 6) -> list["Area"]:
        """Cuts as many rows off the top as `count` cells need."""
        rows = [self.cut_top(height, gap) for _ in range(0, count, across)]
        return [cell for row in rows for cell in row.columns(across, gap)][:count]

    def _at(self, x: int, y: int, w: int, h: int) -> "Area":
        return Area(Rect(x, y, w, h), self.scale)


def _share(length: int, weights: int | Sequence[float], gap: int) -> list[tuple[int, int]]:
    parts = [1.0] * weights if isinstance(weights, int) else weights
    each = (length - gap * (len(parts) - 1)) / (sum(parts) or 1)
    spans, start = [], 0.0
    for part in parts:
        spans.append((round(start), round(start + part * each) - round(start)))
        start += part * each + gap
    return spans
