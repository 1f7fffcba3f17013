"""The GM's camera, which keeps what is being worked on in sight."""

from collections.abc import Callable, Iterable

from pygame import Rect

from board.render.camera import Camera
from board.render.timeline.playback import Moment
from board.track.terms import Cell
from board.track.track import Track

# Units to a cell: below the first a cell is hard to click, and the second is a close-up.
_CLICKABLE, _CLOSE = 19, 29


class CameraController:
    def __init__(self, track: Track) -> None:
        self.camera = Camera(track, (0, 0, 1, 1))
        self.following: str | None = None
        self._scale = 1.0
        self._sized = self._zoom_chosen = False
        self._least = _CLICKABLE
        self._wish: Callable[[], list[Cell]] | None = None

    def show(self, cells: Callable[[], list[Cell]], close: bool = False) -> None:
        """Before the next frame, moves only if some of the cells are out of sight or too small.

        `close` asks for a close-up, which a GM who has chosen a zoom is spared.
        """
        self._wish = cells
        self._least = _CLOSE - 1 if close and not self._zoom_chosen else _CLICKABLE

    def zoom(self, factor: float, at: tuple[int, int] | None = None) -> None:
        self._zoom_chosen = True
        self.camera.zoom(factor, at, glide=True)

    def fit(self) -> None:
        self._zoom_chosen = True
        self.let_go()
        self.camera.fit(glide=True)

    def let_go(self) -> None:
        """The GM has taken the camera in hand."""
        self.following = self._wish = None

    def tick(self, viewport: Rect, scale: float, moment: Moment, seconds: float) -> None:
        camera, glide = self.camera, self._sized
        if viewport != camera.viewport:
            growth = viewport.w / camera.viewport.w
            camera.viewport = viewport
            if self._sized:
                camera.look_at(camera.centre, camera.cell_px * growth)
            else:
                camera.fit()
        self._sized, self._scale = True, scale
        wish, self._wish = self._wish, None
        if self.following and (token := moment.token(self.following)):
            camera.look_at(token.point, glide=True)
        elif wish and (cells := wish()) and (camera.gliding or not self._in_sight(cells)):
            closest = max(camera.cell_px, _CLOSE * scale)
            camera.frame(map(camera.geometry.centre, cells), closest=closest, glide=glide)
        camera.tick(seconds)

    def _in_sight(self, cells: Iterable[Cell]) -> bool:
        camera = self.camera
        inside = all(camera.viewport.contains(camera.cell_rect(cell)) for cell in cells)
        return inside and camera.cell_px >= self._least * self._scale
