"""What one camera's last frame leaves to its next, so that tags glide and do not jump."""

import math
import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import pygame

from board.render.actors.cars import Fitting
from board.render.camera import Camera
from board.render.ground.cache import Sheet
from board.render.labels.layout import Callout, Layout, Place, RoadMask, glided
from board.render.options import AFAR
from board.render.timeline.playback import Moment

_FRAME_SECONDS = 1 / 60
# In a window, while things move. A tag takes longer than this to glide aside.
_FRAMES_TO_A_LAYOUT = 3
# From afar, a car hides the gap to a trail that lags by these seconds.
_TRAIL_LAG = 0.1


@dataclass
class Memory:
    """If `live`, no frame but the first waits for the ground: it is up to `sharpen` between them.

    Either way, a board at rest settles into the picture that is drawn with no memory.
    """

    live: bool = False
    places: dict[Hashable, Place] = field(default_factory=dict)
    sheet: Sheet | None = None
    fitting: Fitting = field(default_factory=Fitting)
    _seconds: float | None = None
    _drawn_at: float = 0
    _sight: Hashable = None
    _resting: Hashable = None
    """What the places were chosen for, if they were chosen afresh."""
    _frames: int = 0

    def sharpen(self) -> bool:
        """Bakes a little of the ground. False if there was no more to bake."""
        return self.sheet is not None and self.sheet.sharpen()

    def traced(self, moment: Moment, camera: Camera) -> Moment | None:
        """The moment whose marks a window keeps on its ground, unless each frame has its own."""
        if not self.live:
            return None
        if moment.ended or moment.seconds == self._seconds:
            return moment
        if camera.cell_px < AFAR:
            return Moment(moment.playback, moment.seconds // _TRAIL_LAG * _TRAIL_LAG, ())
        return None

    def arrange(
        self,
        callouts: Sequence[Callout],
        blocked: list[pygame.Rect],
        road: RoadMask,
        camera: Camera,
        moment: Moment,
        scale: float,
    ) -> bool:
        """Moves the places on by one frame. True if they have come to rest."""
        self._frames += 1
        sight = camera.origin, camera.cell_px, tuple(camera.viewport), moment.seconds
        at_rest = self._sight in (None, sight) or (moment.ended and not self.live)
        scene = None
        if at_rest:
            shapes = tuple((c.key, c.anchor, c.image.size) for c in callouts)
            scene = sight, scale, shapes, tuple(map(tuple, blocked))
        unchanged = at_rest and scene == self._resting
        if not unchanged:
            known = (c for c in callouts if c.key in self.places)
            self.places = {c.key: self.places[c.key].beside(c.clearance) for c in known}
        rounds, waiting = divmod(self._frames, _FRAMES_TO_A_LAYOUT if self.live else 1)
        if unchanged or (waiting and not at_rest):
            goals = {key: place.goal for key, place in self.places.items()}
        else:
            layout = Layout(camera, road, blocked, scale)
            goals = layout.arrange(callouts, {} if at_rest else self.places, rounds)
        if self.live:
            now = time.perf_counter()
            passed, self._drawn_at = min(now - self._drawn_at, 0.05), now
        else:
            passed = math.inf if moment.ended else abs(moment.seconds - (self._seconds or 0))
        self.places = glided(callouts, self.places, goals, max(passed, _FRAME_SECONDS))
        self._sight, self._seconds, self._resting = sight, moment.seconds, scene
        return at_rest and all(place.now == place.goal for place in self.places.values())
