"""A turn's events as lines of the GM's log: a heading to scan, over the full arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from board.base.language import Translator
from board.base.message import joined, pmsg
from board.base.short_names import with_short_names
from board.render.paint.theme import THEME, Colour
from board.rules.model.events import (
    Check,
    Collision,
    Event,
    Lap,
    Lapsed,
    Radio,
    Rulable,
    Service,
    Stunt,
    Throttle,
    Volley,
    Wreck,
    blows_of,
)
from board.text.log import (
    OTHER_EVENTS,
    check_title,
    collision_name,
    describe,
    number,
    volley_result,
)
from board.text.words import GUNS
from board.track.track import Track
from board.ui.race.parts.odds import OUTCOME_COLOURS, fire_words
from board.ui.race.player import TurnPlayer

_STRIPES: dict[type, Colour] = {
    Collision: THEME.bad,
    Wreck: THEME.bad,
    Volley: THEME.warning,
    Lapsed: THEME.warning,
    Lap: THEME.link,
    Radio: THEME.link,
    Stunt: THEME.link,
}
_MANY_CARS = 20


@dataclass(frozen=True)
class LogLine:
    event: Event
    seconds: float
    words: str
    title: str = ""
    verdict: str = ""

    @property
    def detail(self) -> str:
        """The words, less a start that the title has given."""
        rest = self.words.removeprefix(self.title)
        return rest[2:] if self.title and rest[:2] in (". ", ": ") else self.words

    @property
    def certain(self) -> bool:
        """A check that the lowest roll passes, and that changes nothing by that."""
        check = self.event
        if not isinstance(check, Check) or check.kind in ("shot", "side_ram", "photo_finish"):
            return False
        return check.difficulty <= 1 and not (check.ruled or check.boxed_in)

    @property
    def stripe(self) -> Colour:
        if isinstance(self.event, Rulable) and self.event.cancelled:
            return THEME.faint
        if isinstance(self.event, Check):
            return OUTCOME_COLOURS[self.event.outcome]
        return _STRIPES.get(type(self.event), THEME.line)


def event_title(tr: Translator, track: Track, event: Rulable) -> str:
    if isinstance(event, Check):
        return f"{event.car}: {tr(check_title(event, track))}"
    if isinstance(event, Collision):
        return tr(collision_name(event))
    if isinstance(event, Volley):
        return tr(fire_words(event))
    return f"{event.car}: {tr(OTHER_EVENTS[event.key.kind])}"


def log_lines(
    tr: Translator, track: Track, events: Sequence[Event], player: TurnPlayer
) -> list[LogLine]:
    """The cars' changes of speed share one line, and a speed that is simply held has none."""
    lines: list[LogLine] = []
    plain = (e for e in events if isinstance(e, Throttle) and _plain_throttle(e))
    if changed := [e for e in plain if e.speed != e.before]:
        changes = ", ".join(f"{e.car} {e.before}→{e.speed}" for e in changed)
        lines.append(LogLine(changed[0], 0, tr("Speeds: {changes}", changes=changes)))
    for event in events:
        if not (told := describe(event, track)) or _plain_throttle(event):
            continue
        if isinstance(event, Volley) and not (event.ruled or event.cancelled):
            told = joined(" — ", [GUNS[event.gun], volley_result(event)])
        line = LogLine(event, player.seconds_of(event), tr(told))
        if isinstance(event, Rulable):
            line = replace(line, title=event_title(tr, track, event), verdict=_verdict(tr, event))
        lines.append(line)
    if len(player.view.cars) > _MANY_CARS:
        # Their speeds would fill the panel, and push all that can be ruled on out of sight.
        lines.sort(key=lambda line: isinstance(line.event, Throttle))
    return [_shortened(line, [car.name for car in player.view.cars]) for line in lines]


def _shortened(line: LogLine, names: Sequence[str]) -> LogLine:
    """Puts long names in their short form. What a driver says on the radio stays as it was said."""
    words, said = line.words, line.event.text if isinstance(line.event, Radio) else ""
    before, quoted, after = words.rpartition(said) if said else ("", "", words)
    words = with_short_names(before, names) + quoted + with_short_names(after, names)
    return replace(line, words=words, title=with_short_names(line.title, names))


def _plain_throttle(event: Event) -> bool:
    if not isinstance(event, Throttle):
        return False
    return event == Throttle(time=event.time, car=event.car, before=event.before, speed=event.speed)


def _verdict(tr: Translator, event: Rulable) -> str:
    if event.cancelled:
        return tr(pmsg("ruling", "cancelled"))
    if isinstance(event, Check):
        return tr("{roll} against {need}", roll=event.roll, need=number(event.difficulty))
    if isinstance(event, Service):
        return f"+{event.repaired}"
    return " / ".join(str(-blow.damage) for blow in blows_of([event]))
