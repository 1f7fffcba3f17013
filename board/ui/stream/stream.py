"""What is on air, and where it goes: the stream window, the main one, and the live page."""

from dataclasses import replace

from board.base.message import Message, msg
from board.publish.film.clip import CameraMode, OnAir
from board.publish.film.on_air import (
    Programme,
    StreamPlayer,
    Views,
)
from board.race.race import Race
from board.render.board import BoardRenderer
from board.render.camera import Camera
from board.ui.kit.widgets import Ui
from board.ui.shell.host import Host
from board.ui.stream.obs import ObsSource
from board.ui.stream.speaker import Speaker
from board.ui.stream.window import StreamWindow
from board.workflow.broadcast import Broadcast
from board.workflow.preferences import Preferences
from board.workflow.settings import Setting

CAMERA_MODES: dict[CameraMode, Message] = {
    "action": msg("Frames the action"),
    "track": msg("Whole track"),
    "gm": msg("Follows yours"),
}
_TICK = 0.03  # seconds, so that a stream that follows the GM's camera has every frame


class Stream:
    """Sends a race's broadcast to wherever the GM has switched it on."""

    def __init__(self, app: Host, race: Race, renderer: BoardRenderer) -> None:
        self.app, self.renderer, self._race = app, renderer, race
        self.preferences, self.speaker = Preferences(app.settings), Speaker()
        self.volume = Setting(app.settings, "sound_volume", 70, range(101))
        self.muted = Setting(app.settings, "sound_muted", False, (False, True))
        self.camera_mode: Setting[CameraMode] = Setting(
            app.settings, "stream_camera", "action", CAMERA_MODES
        )
        self._broadcast = Broadcast(self.preferences.language.value, app.now)
        self.obs, self.window = ObsSource(app, self._programme), StreamWindow(app, self._programme)
        self._gm_camera: Camera | None = None
        self._reviewed: int | None = None
        self._in_main_window: StreamPlayer | None = None
        self._timer = app.every(_TICK, self._tick)

    @property
    def air(self) -> OnAir:
        return self._broadcast.air

    @air.setter
    def air(self, air: OnAir) -> None:
        self._broadcast.air = air

    @property
    def is_on(self) -> bool:
        """Whether somebody may be watching."""
        return self.window.is_open or bool(self.obs.viewers)

    def status(self) -> Message:
        if self.obs.page and self.obs.page.trouble:
            return msg("Stream: page down")
        if not self.is_on:
            return msg("Stream: ready") if self.obs.page else msg("Stream: off")
        if self.window.state and self.window.state.minimised and not self.obs.viewers:
            return msg("Stream: minimised")
        if self._race.published == 0:
            return msg("Stream: the grid")
        return msg("Stream: turn {turn}", turn=self._race.published)

    def close(self) -> None:
        self._timer.cancel()
        self.speaker.close()
        self.obs.close()
        self.window.close()

    def follow(self, camera: Camera) -> None:
        self._gm_camera = camera

    def replay(self) -> None:
        self.air = self.air.restarted(self.app.now, plays_turn=True)

    def draw(self, ui: Ui) -> None:
        """Fills the main window, for a GM who shares that one, until `leave_main_window`."""
        player = self._in_main_window = self._in_main_window or StreamPlayer(self.renderer)
        _, views, air = self._programme()
        player.paint(ui.surface, views, air, self.app.now, anyway=True)
        ui.meanwhile(player.sharpen)
        ui.animate(player.due - self.app.now)

    def leave_main_window(self) -> None:
        self._in_main_window = None

    def views(self) -> Views:
        """The public view of every turn. The first call makes them all."""
        return self._broadcast.follow(self._race, self.app.now).views

    def _tick(self) -> None:
        self.obs.tick()
        self.speaker.volume = 0 if self.muted.value else self.volume.value
        self.window.tick(self.speaker.volume)
        # An open stream window has the sound.
        player = None if self.window.is_open else self._in_main_window
        self.speaker.follow(player.playing if player else None, self.app.now)

    def _programme(self) -> Programme:
        views, race, mode = self.views(), self._race, self.camera_mode.value
        # From a review until its turn is published, the GM's camera goes after a draft's cars.
        if race.draft:
            self._reviewed = race.published
        area = self.air.gm_area
        if self._gm_camera and self._reviewed != race.published:
            area = tuple(self._gm_camera.area)
        self.air = replace(
            self.air,
            language=self.preferences.language.value,
            camera=mode,
            gm_area=area if mode == "gm" else None,
        )
        return Programme(race.art, views, self.air)
