"""The best moments of many turns, in a given time."""

from collections.abc import Iterator, Sequence

from board.base.message import pmsg
from board.publish.show.graphics.cards import badge
from board.publish.show.scenes.season import with_memories
from board.publish.show.scenes.show_clip import ShowClip
from board.publish.show.scenes.studio import Studio
from board.publish.show.scenes.turn import turn_scene
from board.publish.show.script import takes
from board.publish.show.script.incidents import Incident, incidents, weight_of
from board.render.timeline.playback import Playback
from board.rules.public.view import LapDone, PublicView

_NEW_LEADER, _NEW_LAP = 7, 1.5
_REPEATED = 0.6  # of its weight, for each moment that its turn has had already
_SHORTEST = 2  # seconds


def highlight_scenes(
    studio: Studio, views: Sequence[PublicView], seconds: float, marked: bool = False
) -> Iterator[ShowClip]:
    """Picks the best moments, in the race's order.

    Where the fights run out, changes of the lead and new laps fill in. If `marked`, each says that
    it is not live.
    """
    # Only the most promising turns are looked into, which keeps a long race quick.
    promising = sorted(views, key=lambda view: -_promise(view))[: int(seconds / _SHORTEST)]
    moments: list[tuple[float, Playback, Incident | None]] = []
    for view in promising:
        playback = Playback(view)
        found = incidents(playback)
        moments += [(i.weight * _REPEATED**n, playback, i) for n, i in enumerate(found)]
        if playback.duration and not found:
            moments.append((_promise(view), playback, None))
    chosen: list[ShowClip] = []
    for _, playback, incident in sorted(moments, key=lambda moment: -moment[0]):
        if seconds < _SHORTEST:
            break
        cuts = (
            takes.joined([takes.close_up(playback, incident)])
            if incident
            else takes.plain(playback)
        )
        scene = with_memories(turn_scene(studio, playback, cuts, radio=False), whole_turn=False)
        chosen.append(scene)
        seconds -= scene.duration
    for scene in sorted(chosen, key=lambda one: (one.playback.view.turn, one.takes[0].start)):
        if marked:
            scene.graphics = [*scene.graphics, badge(studio.tr(pmsg("show", "Highlights")))]
        yield scene


def _promise(view: PublicView) -> float:
    new_leader = bool(view.before) and view.before[0].name != view.cars[0].name
    new_lap = any(isinstance(happening, LapDone) for happening in view.happenings)
    heaviest = max((weight_of(view, happening) for happening in view.happenings), default=0)
    return heaviest + _NEW_LEADER * new_leader + _NEW_LAP * new_lap
