"""The one way to keep a picture: a pure drawing function, memoised on its frozen arguments."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

_Arguments = ParamSpec("_Arguments")


class SurfaceCache:
    """Keeps the surfaces used last, up to a number of bytes."""

    def __init__(self, limit: int) -> None:
        self.limit, self.size = limit, 0
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    def find(self, key: Hashable) -> Surface | None:
        if (surface := self._surfaces.get(key)) is not None:
            self._surfaces.move_to_end(key)
        return surface

    def keep(self, key: Hashable, surface: Surface) -> Surface:
        self._surfaces[key] = surface
        self.size += _weight(surface)
        while self.size > self.limit:
            self.size -= _weight(self._surfaces.popitem(last=False)[1])
        return surface

    def memoised(self, draw: Callable[_Arguments, Surface]) -> Callable[_Arguments, Surface]:
        """`draw` may read nothing but its arguments. Its result is shared: nobody draws on it."""

        @wraps(draw)
        def kept(*args: _Arguments.args, **named: _Arguments.kwargs) -> Surface:
            key = draw, args, *named.items()
            return self.find(key) or self.keep(key, draw(*args, **named))

        return kept


PICTURES = SurfaceCache(24 << 20)
memoised = PICTURES.memoised

MASTERS = SurfaceCache(32 << 20)
"""Those that are slow to draw. The sizes and angles made from them would crowd them out."""


def _weight(surface: Surface) -> int:
    return 4 * surface.width * surface.height + 1024
