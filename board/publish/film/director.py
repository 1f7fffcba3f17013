"""Chooses the clips of the stream, of a video and of an animation."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import pygame

from board.base.language import Translator
from board.base.message import Message, pmsg
from board.publish.film.clip import Clip, OnAir
from board.publish.show.graphics import labels
from board.publish.show.scenes import before_start, boards, finale, season, story
from board.publish.show.scenes.ceremony import ceremony_scene
from board.publish.show.scenes.highlights import highlight_scenes
from board.publish.show.scenes.show_clip import ShowClip
from board.publish.show.scenes.studio import Studio, Upcoming
from board.publish.show.scenes.turn import turn_scene
from board.publish.show.script import framing, takes
from board.publish.show.script.framing import CameraPath
from board.publish.sound.score import Score
from board.render.board import BoardRenderer
from board.render.timeline.playback import Playback
from board.report.memories import crowned
from board.rules.public.scoring import season_now
from board.rules.public.view import PublicView

SCENES: dict[str, Message] = {
    "board": pmsg("scene", "The board"),
    "story": pmsg("scene", "The story"),
    "standings": pmsg("scene", "Standings"),
    "collisions": pmsg("scene", "Collisions"),
    "battles": pmsg("scene", "Battles"),
    "waiting": pmsg("scene", "Yet to post"),
    "highlights": pmsg("scene", "Highlights"),
    "chart": pmsg("scene", "Chart of places"),
    "track": pmsg("scene", "Fly-over"),
    "grid": pmsg("scene", "Introductions"),
    "podium": pmsg("scene", "Podium"),
}
"""Those that the GM can hold."""
SEASON_SCENES: dict[str, Message] = {
    "season": pmsg("scene", "The season"),
    "stakes": pmsg("scene", "At stake"),
    "champion": pmsg("scene", "The champion"),
}
"""Those that a race of a season has as well."""

_BEFORE = "board", "track", "season", "stakes", "grid", "story", "standings", "waiting"
_BETWEEN = (
    *("board", "story", "standings", "season", "collisions"),
    *("battles", "waiting", "highlights", "chart"),
)
_AFTER = "podium", "season", "champion", "story", "standings", "chart", "highlights"
_REPEATING = "track", "grid", "highlights", "champion"
"""When they are held, these play again and again. The others come to rest."""
_HIGHLIGHTS, _HIGHLIGHTS_ON_AIR, _BOARD = 60, 14, 10  # seconds
_MOST_NAMED = 12
_LOOK_EVERY, _LOOKS_AHEAD = 0.15, 16  # seconds, and how many such steps


class Director:
    """`views` has one for each turn, from the grid on."""

    def __init__(
        self, renderer: BoardRenderer, views: Sequence[PublicView], tr: Translator
    ) -> None:
        self._studio, self._views = Studio(renderer, tr), views
        self._prepared: object = None
        self._made: dict[str, tuple[object, Sequence[Clip]]] = {}

    def on_air(self, air: OnAir, seconds: float) -> tuple[Clip, float]:
        """The clip at a second of the programme, and how far into it that is."""
        for clip in self._clips("turn", air) if air.plays_turn else ():
            if seconds < clip.duration:
                return clip, seconds
            seconds -= clip.duration
        held = air.scene or ("board" if air.camera == "gm" else None)
        if held:
            held = held if self.can_show(held, air) else "board"
            if len(clips := self._clips(held, air)) == 1 and held not in _REPEATING:
                return self._kept("held", clips[0], lambda: [_HeldClip(clips[0])])[0], seconds
        names = [held] if held else self._scenes_in_turn()
        # A scene is not made until the programme comes to it.
        played = 0.0
        for clip in (clip for name in names for clip in self._clips(name, air)):
            if seconds < played + clip.duration:
                return clip, seconds - played
            played += clip.duration
        return self.on_air(air.restarted(0, plays_turn=False), seconds % played)

    def _scenes_in_turn(self) -> list[str]:
        """Returns the scenes that the programme goes round. The GM's story comes first."""
        view = self._views[-1]
        if view.over:
            return list(_AFTER)
        names = _BETWEEN if view.turn else _BEFORE
        return sorted(names, key=lambda name: bool(view.narration.prose) and name != "story")

    def skipped(self, air: OnAir, now: float) -> OnAir:
        """On to the turn's result, so that nobody misses the places, or else to the next clip."""
        clip, into = self.on_air(air, seconds := air.seconds(now))
        end = clip.duration
        if isinstance(clip, ShowClip) and clip.takes[-1].kind == "result" and clip.result_at:
            end = clip.takes[-1].at if into < clip.takes[-1].at else end
        return air if end == math.inf else air.wound_to(seconds + end - into + 1e-3, now)

    def can_show(self, scene: str, air: OnAir) -> bool:
        return scene in SCENES | SEASON_SCENES and bool(self._clips(scene, air))

    def film(self, turns: range) -> Iterator[Clip]:
        for turn in turns:
            if turn == 0:
                yield before_start.title_scene(self._studio, self._grid)
                yield from season.table_scene(self._studio, self._grid)
                yield from season.stakes_scene(self._studio, self._grid)
                yield before_start.grid_scene(self._studio, self._grid)
            else:
                playback = Playback(self._views[turn])
                yield from self._turn(playback)
                yield from story.prose_pages(self._studio, playback)
        if len(turns) > 1:
            views = self._views[: turns[-1] + 1]
            playback = Playback(views[-1])
            yield from finale.podium_scene(self._studio, playback)
            yield from finale.chart_scene(self._studio, playback, views)
            yield from boards.standings(self._studio, playback)
            yield from season.table_scene(self._studio, playback)
            yield from self._ceremony(playback)

    def highlights(self, turns: range) -> Iterator[Clip]:
        studio, views = self._studio, self._views[: turns[-1] + 1]
        title, last = before_start.title_scene(studio, self._grid, flies=False), Playback(views[-1])
        ending = [*finale.podium_scene(studio, last)] or [*boards.standings(studio, last)]
        seconds = _HIGHLIGHTS - title.duration - ending[0].duration
        yield title
        yield from highlight_scenes(studio, [views[turn] for turn in turns], seconds)
        yield from ending

    def animation(self, turns: range) -> Iterator[Clip]:
        """The camera stands still, so that a frame differs from the last only where cars move."""
        for turn in turns:
            playback = Playback(self._views[turn])
            path = framing.whole_track(playback.view.track)
            if len(turns) == 1:
                path = _whole_field(playback, 0)
            cuts = takes.unbroken(playback, path, hurried=True)
            yield turn_scene(self._studio, playback, cuts, radio=len(turns) == 1)

    def prepare(self, surface: pygame.Surface, air: OnAir, seconds: float) -> None:
        """Queues what the programme shows from this second on, so that no cut has to wait."""
        first = math.ceil(seconds / _LOOK_EVERY)
        if self._prepared != (wanted := (air, first, surface.size)):
            self._prepared = wanted
            self._studio.expect(self._studio.canvas(surface), self._upcoming(air, first))

    def _upcoming(self, air: OnAir, first: int) -> Iterator[Upcoming]:
        for step in range(first, first + _LOOKS_AHEAD):
            clip, into = self.on_air(air, step * _LOOK_EVERY)
            if isinstance(clip := clip.clip if isinstance(clip, _HeldClip) else clip, ShowClip):
                yield Upcoming(clip.take_at(into), clip.playback, into)

    def sharpen(self) -> bool:
        """Does a little of the queued work, between frames. Returns False if there was none."""
        return self._studio.sharpen()

    @cached_property
    def _grid(self) -> Playback:
        return Playback(self._views[0])

    @cached_property
    def _last(self) -> Playback:
        return Playback(self._views[-1])

    def _clips(self, name: str, air: OnAir) -> Sequence[Clip]:
        camera = air.camera, air.gm_area
        depends = {"turn": camera, "board": camera, "waiting": air.waiting}.get(name)
        return self._kept(name, depends, lambda: self._make(name, air))

    def _kept(
        self, name: str, depends: object, make: Callable[[], Iterable[Clip]]
    ) -> Sequence[Clip]:
        """The same objects for as long as nothing changes, since the sound follows the clip."""
        if name not in self._made or self._made[name][0] != depends:
            self._made[name] = depends, list(make())
        return self._made[name][1]

    def _make(self, name: str, air: OnAir) -> Iterable[Clip]:
        studio, views, last = self._studio, self._views, self._last
        makers: dict[str, Callable[[], Iterable[Clip]]] = {
            "turn": lambda: self._turn(last, self._fixed(air)) if last.view.turn else (),
            "board": lambda: [self._board(self._fixed(air) or _whole_field(last, last.duration))],
            "story": lambda: story.story(studio, last),
            "standings": lambda: boards.standings(studio, last),
            "collisions": lambda: boards.damage_report(studio, last),
            "battles": lambda: boards.battles_to_watch(studio, last),
            "waiting": lambda: boards.yet_to_post(studio, last, air.waiting),
            "highlights": lambda: highlight_scenes(studio, views[1:], _HIGHLIGHTS_ON_AIR, True),
            "chart": lambda: finale.chart_scene(studio, last, views),
            "track": lambda: [before_start.title_scene(studio, self._grid)],
            "grid": lambda: [before_start.grid_scene(studio, self._grid)],
            "podium": lambda: finale.podium_scene(studio, last),
            "season": lambda: season.table_scene(studio, last),
            "stakes": lambda: season.stakes_scene(studio, self._grid),
            "champion": lambda: self._ceremony(last),
        }
        return makers[name]()

    def _fixed(self, air: OnAir) -> CameraPath | None:
        if air.camera == "action":
            return None
        if air.gm_area:
            return framing.showing(pygame.FRect(air.gm_area), framing.OPEN, framing.CLOSEST)
        return framing.whole_track(self._views[0].track)

    def _turn(self, playback: Playback, fixed: CameraPath | None = None) -> Iterator[ShowClip]:
        cuts = takes.unbroken(playback, fixed) if fixed else takes.directed(playback)
        if playback.view.turn == 1:
            yield before_start.lights_scene(self._studio, self._grid, cuts[0].path)
        earlier = self._views[playback.view.turn - 1]
        yield from before_start.spare_cars_scene(self._studio, earlier, playback.view)
        yield season.with_memories(
            season.with_live_points(turn_scene(self._studio, playback, cuts))
        )

    def _ceremony(self, playback: Playback) -> Iterator[ShowClip]:
        if crowned(playback.view) and (now := season_now(playback.view)):
            yield from ceremony_scene(self._studio, playback, now)

    def _board(self, path: CameraPath) -> ShowClip:
        racing = [car for car in self._views[-1].cars if car.status == "racing"]
        names = [labels.name_label(car) for car in racing[:_MOST_NAMED]]
        cuts = [takes.backdrop(self._last, path, _BOARD)]
        return ShowClip(self._studio, self._last, cuts, (), lambda _: names, (), -1, minimap=True)


@dataclass(frozen=True, eq=False)
class _HeldClip:
    """It stays as it is halfway through."""

    clip: Clip
    duration: float = math.inf

    @property
    def score(self) -> Score:
        return self.clip.score

    def draw(self, surface: pygame.Surface, seconds: float) -> float:
        last = self.clip.duration / 2
        due = self.clip.draw(surface, min(seconds, last))
        return max(due, seconds) if due <= last else math.inf


def _whole_field(playback: Playback, start: float) -> CameraPath:
    """Every car's way from a second of the playback on."""
    ways = framing.ways(playback, takes.on_the_road(playback), start, playback.duration)
    if not ways:
        return framing.whole_track(playback.view.track)
    area = framing.box_round(point for way in ways.values() for point in way)
    return framing.showing(area.inflate(6, 6), framing.OPEN)
