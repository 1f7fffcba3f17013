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
        self._sized = False
        self._wish: Callable[[], list[Cell]] | None = None

    def show(self, cells: Callable[[], list[Cell]]) -> None:
        """Before the next frame, moves only if some of the cells are out of sight or too small."""
        self._wish = cells

    def fit(self) -> None:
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
        return inside and camera.cell_px >= _CLICKABLE * self._scale
