"""The GM's hand on the show: pause, skip, replay, and a scene to hold."""

from dataclasses import replace
from functools import partial

from board.base.language import translator
from board.base.message import msg, pmsg
from board.publish.film.director import SCENES, SEASON_SCENES, Director
from board.publish.film.on_air import Views
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.widgets import ROW, Ui
from board.ui.stream.stream import Stream

_ACROSS, _STRIP = 6, 100


class Desk:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._made: tuple[Views, str, Director] | None = None

    def draw_strip(self, ui: Ui, bar: Area) -> None:
        """Draws the show's controls beside the board while anybody may be watching.

        A pause is then one click away.
        """
        if self._stream.is_on:
            strip = bar.cut_right(_STRIP, 6).inset(0, 2)
            ui.box(strip, None, border=THEME.danger)
            self.draw_transport(ui, strip.inset(2, 2), "desk", named=False)

    def draw_transport(self, ui: Ui, row: Area, prefix: str, named: bool = True) -> None:
        """Draws the buttons that pause, skip and replay the show.

        Unless they are `named`, the buttons are icons.
        """
        stream, tr = self._stream, ui.tr
        paused = stream.air.paused_at is not None
        pause = pmsg("desk", "Resume") if paused else pmsg("desk", "Pause")
        buttons = (
            ("replay", msg("Play the turn again"), "replay", stream.replay),
            ("pause", pause, "play" if paused else "pause", self._toggle_pause),
            ("skip", pmsg("desk", "Skip"), "skip", self._skip),
        )
        for (id, name, icon, action), room in zip(buttons, row.columns(3, 4), strict=True):
            words, tip = (
                (tr(name), "") if named else ("", tr("On the stream: {action}", action=name))
            )
            lit = paused and id == "pause"
            ui.button(f"{prefix}.{id}", room, words, action, icon=icon, tip=tip, selected=lit)

    def draw_scenes(self, ui: Ui, area: Area) -> None:
        air, director = self._stream.air, self._director()
        ui.captioned(area, ui.tr("Between turns, the stream shows"), 0, 0)
        scenes = SCENES | SEASON_SCENES if self._stream.views()[-1].season else SCENES
        options = (None, pmsg("scene", "All in turn")), *scenes.items()
        rooms = area.grid(len(options), _ACROSS, ROW, 4)
        for (scene, name), room in zip(options, rooms, strict=True):
            ui.button(
                f"stream.scene.{scene or 'all'}",
                room,
                ui.tr(name),
                partial(self._hold, scene),
                selected=scene == air.scene,
                enabled=not scene or director.can_show(scene, air),
            )

    def _hold(self, scene: str | None) -> None:
        stream = self._stream
        stream.air = replace(stream.air, scene=scene).restarted(stream.app.now, plays_turn=False)

    def _toggle_pause(self) -> None:
        air, now = self._stream.air, self._stream.app.now
        self._stream.air = air.paused(now) if air.paused_at is None else air.resumed(now)

    def _skip(self) -> None:
        self._stream.air = self._director().skipped(self._stream.air, self._stream.app.now)

    def _director(self) -> Director:
        """Returns a director that draws nothing, and has the same timings as those that do."""
        views, language = self._stream.views(), self._stream.air.language
        if not (self._made and self._made[0] is views and self._made[1] == language):
            self._made = (
                views,
                language,
                Director(self._stream.renderer, views, translator(language)),
            )
        return self._made[2]
