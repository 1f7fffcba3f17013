"""The race that is pictured. Its moments are searched for, so they outlive a change of rules."""

from functools import cache
from itertools import count

from board.base.language import Language, translator
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.demo import play_demo_turn
from board.race.race import Race
from board.rules.model import edits
from board.rules.public.view import Impact, Manoeuvre, OpenShot, PublicView, RadioLine
from board.tiled.load import LoadedTrack, find_track, load_track

_TITLES = {"en": "Wasteland Cup", "ru": "Кубок пустоши"}
_NAMES = {
    "en": ("Vega", "Hedgehog", "Ada", "Kestrel", "Mole", "Boris", "Fox"),
    "ru": ("Вега", "Ёж", "Ада", "Коршун", "Крот", "Борис", "Лиса"),
}
_TURNS = range(3, 8)


@cache
def track() -> LoadedTrack:
    return load_track(find_track("crossfire"))


def fight(language: Language) -> Race:
    """Its last turn has a side ram that lands, a hit and a radio call."""
    state = edits.new_race(track().track, bundled_house("league"))
    designs = list(bundled_designs("league").values())
    for index, name in enumerate(_NAMES[language]):
        state = edits.add_car(state, name, designs[index % len(designs)])
    for attempt in count():
        secret = f"pictures {attempt}"
        race = Race.create(_TITLES[language], state, track().art, secret=secret, in_memory=True)
        while race.published + 1 < _TURNS.stop:
            play_demo_turn(race, translator(language))
            if race.published in _TURNS and _has_everything(race.public_view()):
                return race


def views_of(race: Race) -> tuple[PublicView, ...]:
    return tuple(map(race.public_view, range(race.published + 1)))


def ram_in(view: PublicView) -> Impact | None:
    rams = {h.time for h in view.happenings if isinstance(h, Manoeuvre) and h.kind == "side_ram"}
    blows = (h for h in view.happenings if isinstance(h, Impact) and h.time in rams)
    return next((b for b in blows if b.harms[1:] and all(h.hits for h in b.harms)), None)


def _has_everything(view: PublicView) -> bool:
    ram = ram_in(view)
    return (
        ram is not None
        and any(hit.destroyed for harm in ram.harms for hit in harm.hits)
        and any(isinstance(h, OpenShot) and h.harm.damage for h in view.happenings)
        and any(isinstance(h, RadioLine) for h in view.happenings)
    )
