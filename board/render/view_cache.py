"""What one camera's last frame leaves to its next, so that tags glide and do not jump."""

import math
import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from board.render.ground.cache import GroundCache
from board.render.labels.layout import Callout, CalloutOffset, LabelLayout, Stage, arranged, glided
from board.render.timeline.playback import Moment

_FRAME_SECONDS = 1 / 60


@dataclass
class ViewCache:
    """What one view of the board keeps from frame to frame.

    If `live`, no frame but the first waits for the ground: it is up to `sharpen` between them.

    Either way, a board at rest settles into the picture that is drawn with no cache.
    """

    live: bool = False
    places: dict[Hashable, CalloutOffset] = field(default_factory=dict)
    ground: GroundCache | None = None
    _seconds: float = 0
    _drawn_at: float = 0
    _sight: Hashable = None

    def sharpen(self) -> bool:
        """Bakes a little of the ground. False if there was no more to bake."""
        return self.ground is not None and self.ground.sharpen()

    def arrange(self, callouts: Sequence[Callout], stage: Stage, moment: Moment) -> bool:
        """Moves the places on by one frame. True if they have come to rest."""
        sight = stage.viewport, stage.origin, stage.cell_px, moment.seconds
        at_rest = self._sight in (None, sight) or (moment.ended and not self.live)
        known = (c for c in callouts if c.key in self.places)
        places = {c.key: self.places[c.key].beside(c.clearance) for c in known}
        if at_rest:
            goals = arranged(stage, tuple(callouts))
        else:
            goals = LabelLayout(stage).arrange(callouts, places)
        if self.live:
            now = time.perf_counter()
            passed, self._drawn_at = min(now - self._drawn_at, 0.05), now
        else:
            passed = math.inf if moment.ended else abs(moment.seconds - self._seconds)
        self.places = glided(callouts, places, goals, max(passed, _FRAME_SECONDS))
        self._sight, self._seconds = sight, moment.seconds
        return at_rest and all(place.now == place.goal for place in self.places.values())
