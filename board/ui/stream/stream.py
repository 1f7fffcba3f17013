"""What is on air: the last published turn, shown in the stream window or in the main one."""

import math
from functools import cached_property
from typing import Literal

import pygame

from board.base.message import Message, msg
from board.publish.film.broadcast import Broadcast
from board.race.race import Race
from board.render.board import BoardRenderer
from board.render.camera import Camera
from board.ui.kit.widgets import Ui
from board.ui.preferences import Preferences
from board.ui.shell.host import Host
from board.ui.stream.window import StreamWindow

CameraMode = Literal["action", "track", "gm"]
CAMERA_MODES: dict[CameraMode, Message] = {
    "action": msg("Frames the action"),
    "track": msg("Whole track"),
    "gm": msg("Follows yours"),
}
# Time for the camera to get there, before the cars set off.
_LEAD_IN = 0.6
_GLIDE_PACE = 0.6  # calmer than the GM's own camera


class Stream:
    """Of the race it reads the public view, and whether there is a draft to be kept off air."""

    def __init__(self, app: Host, race: Race, renderer: BoardRenderer) -> None:
        self.app, self.renderer, self._race = app, renderer, race
        self.preferences = Preferences(app)
        self.view = race.public_view()
        self._revision = race.public_revision
        self.started = -math.inf
        """When the turn on air began to play, by the application's clock."""
        self._gm_camera: Camera | None = None
        self._reviewed: int | None = None

    @cached_property
    def _in_main_window(self) -> "_Picture":
        return _Picture(self)

    @property
    def window(self) -> StreamWindow | None:
        window = self.app.side_window
        return window if isinstance(window, StreamWindow) else None

    @property
    def is_open(self) -> bool:
        return self.window is not None

    @property
    def camera_mode(self) -> CameraMode:
        mode: CameraMode = self.app.settings.get("stream_camera", "action", CAMERA_MODES)
        return mode

    def set_camera_mode(self, mode: CameraMode) -> None:
        self.app.settings.set("stream_camera", mode)

    def status(self) -> Message:
        if not self.window:
            return msg("Stream: off")
        if self.window.minimised:
            return msg("Stream: minimised")
        if self._race.published == 0:
            return msg("Stream: the grid")
        return msg("Stream: turn {turn}", turn=self._race.published)

    def open(self) -> None:
        if not self.window:
            self.app.set_side_window(StreamWindow(self.app, _Picture(self).paint))

    def close(self) -> None:
        self.app.set_side_window(None)

    def follow(self, camera: Camera) -> None:
        self._gm_camera = camera

    def replay(self) -> None:
        self.started = self.app.now + _LEAD_IN

    def draw(self, ui: Ui) -> None:
        """Fills the main window, for a GM who shares that one."""
        self._in_main_window.paint(ui.surface, True)
        ui.animate(self._in_main_window.due - self.app.now)

    def gm_camera(self) -> Camera | None:
        """None from a review until its turn is published, since it went after a draft's cars."""
        if self._race.draft:
            self._reviewed = self._race.published
        return None if self._reviewed == self._race.published else self._gm_camera

    def catch_up(self) -> None:
        """A newly published turn plays. An undo or an edit is simply shown."""
        if self._revision == self._race.public_revision:
            return
        before, self.view = self.view, self._race.public_view()
        self._revision = self._race.public_revision
        again = self.view.correction and self.view.happenings != before.happenings
        if self.view.turn > before.turn or (self.view.turn == before.turn and again):
            self.replay()
        else:
            self.started = -math.inf


class _Picture:
    """The stream on one surface. It is drawn again only when it would differ."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._broadcast = Broadcast(stream.renderer, stream.view, stream.preferences.tr, live=True)
        self._aimed: tuple[object, ...] = ()
        self._drawn_at = 0.0
        self.due = -math.inf
        """When the next frame is, if nothing changes before then."""

    def paint(self, surface: pygame.Surface, anyway: bool) -> bool:
        """True if it has drawn."""
        stream, broadcast, now = self._stream, self._broadcast, self._stream.app.now
        stream.catch_up()
        tr, seconds = stream.preferences.tr, now - stream.started
        if broadcast.playback.view is not stream.view or broadcast.tr is not tr:
            broadcast.show(stream.view, tr)
            self._aimed = self._aimed[:1]
        broadcast.lay_out(surface)
        if not (self._aim(surface.get_size(), seconds) or anyway or now >= self.due):
            return False
        # After a rest the glide starts from its beginning, however long ago the last frame was.
        passed = now - self._drawn_at if self.due == self._drawn_at else 0
        broadcast.camera.tick(passed * _GLIDE_PACE)
        settled = broadcast.draw(surface, seconds)
        stream.app.ui.meanwhile(broadcast.sharpen)
        self._drawn_at = now
        if seconds < broadcast.duration or broadcast.camera.gliding or not settled:
            self.due = now
        else:
            row = broadcast.next_row(seconds)
            self.due = math.inf if row is None else stream.started + row
        return True

    def _aim(self, size: tuple[int, int], seconds: float) -> bool:
        """True if the camera has a new goal."""
        stream, broadcast, mode = self._stream, self._broadcast, self._stream.camera_mode
        leader = stream.gm_camera() if mode == "gm" else None
        playing = seconds < broadcast.duration
        aim = size, mode, playing, stream.started, leader and tuple(leader.area)
        if aim == self._aimed:
            return False
        glide, self._aimed = self._aimed[:1] == (size,), aim
        if leader:
            broadcast.camera.copy_from(leader, glide)
        elif mode == "action":
            broadcast.aim("action" if playing else "field", glide)
        elif mode == "track" or not glide:
            broadcast.aim("track", glide)
        return True
