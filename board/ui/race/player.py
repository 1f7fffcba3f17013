"""Plays the turn that is on the board: pause, skip, scrub and replay."""

from board.render.timeline.playback import Moment, Playback
from board.rules.model.events import Check, Event, Volley
from board.rules.public.view import PublicView

# An event is shown a little after its moment, when its flash and numbers are up.
_AFTER_CUE = 0.02
_RUN_UP = 0.25


class TurnPlayer:
    def __init__(self, view: PublicView) -> None:
        self.playback = Playback(view)
        self.seconds = self.playback.duration
        self.playing = False

    @property
    def view(self) -> PublicView:
        return self.playback.view

    @property
    def moment(self) -> Moment:
        return self.playback.at(self.seconds)

    @property
    def ended(self) -> bool:
        return self.seconds >= self.playback.duration

    @property
    def turn_time(self) -> float:
        """From 0 to 1, as the rules count it."""
        return self.playback.time_at(self.seconds)

    def show(self, view: PublicView) -> None:
        """Another outcome of the same turn keeps the place; another turn is shown at its end."""
        if view == self.view:
            return
        stay = view.turn == self.view.turn and not self.ended
        self.playback = Playback(view)
        if not stay:
            self.skip()

    def replay(self) -> None:
        self.seconds, self.playing = 0, self.playback.duration > 0

    def play_from(self, event: Event) -> None:
        self.seek(self.seconds_of(event) - _RUN_UP)
        self.playing = not self.ended

    def toggle(self) -> None:
        if self.ended:
            self.replay()
        else:
            self.playing = not self.playing

    def skip(self) -> None:
        self.seek(self.playback.duration)

    def seek(self, seconds: float) -> None:
        self.seconds, self.playing = min(max(seconds, 0), self.playback.duration), False

    def seconds_of(self, event: Event) -> float:
        fire = isinstance(event, Volley) or (isinstance(event, Check) and event.kind == "shot")
        return self.playback.seconds_at(event.time, fire) + _AFTER_CUE

    def tick(self, seconds: float) -> None:
        if self.playing:
            self.seconds += seconds
            if self.ended:
                self.skip()
