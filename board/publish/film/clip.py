"""What the stream window, the live page and the video all play."""

from dataclasses import dataclass, replace
from typing import Literal, Protocol, Self

import pygame

from board.base.language import Language
from board.publish.sound.score import Score

SIZE = 1280, 720
HEIGHTS = 720, 1080
FRAME_RATE = 30
CameraMode = Literal["action", "track", "gm"]


def size_of(height: int) -> tuple[int, int]:
    return height * 16 // 9, height


class Clip(Protocol):
    """A stretch of the show, made from public views alone."""

    @property
    def duration(self) -> float:
        """Infinite for one that is held."""

    @property
    def score(self) -> Score: ...

    def draw(self, surface: pygame.Surface, seconds: float) -> float:
        """Fills a surface of any size. Returns the second at which the picture next differs.

        That is `seconds` itself while anything moves, and infinity once nothing will.
        """


@dataclass(frozen=True)
class OnAir:
    """All that decides the stream besides the race's public views. It holds no secret."""

    language: Language
    started: float
    """When the programme began, by `time.monotonic`, which all processes share."""
    plays_turn: bool = False
    """It opens with the last published turn, and not with what is shown between turns."""
    paused_at: float | None = None
    """The programme's second at which it stands still."""
    scene: str | None = None
    """The one that the GM holds."""
    waiting: tuple[str, ...] = ()
    """The drivers who have no order yet."""
    camera: CameraMode = "action"
    gm_area: tuple[float, ...] | None = None
    """For the "gm" camera: left, top, width and height in tiles."""

    def seconds(self, now: float) -> float:
        return max(0.0, now - self.started) if self.paused_at is None else self.paused_at

    def restarted(self, now: float, plays_turn: bool) -> Self:
        return replace(self, started=now, plays_turn=plays_turn, paused_at=None)

    def paused(self, now: float) -> Self:
        return replace(self, paused_at=self.seconds(now))

    def wound_to(self, seconds: float, now: float) -> Self:
        return replace(self, started=now - seconds, paused_at=None)

    def resumed(self, now: float) -> Self:
        return self.wound_to(self.seconds(now), now)
