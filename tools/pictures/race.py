"""The race that is pictured. Its moments are searched for, so they outlive a change of rules."""

from functools import cache
from itertools import count

from board.base.language import Language, translator
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.demo import play_demo_turn
from board.race.race import Race
from board.rules.model import edits
from board.rules.public.view import Impact, Manoeuvre, OpenShot, PublicView
from board.tiled.load import LoadedTrack, find_track, load_track

_TITLES = {"en": "Wasteland Cup", "ru": "Кубок пустоши"}
_NAMES = {
    "en": ("Vega", "Hedgehog", "Ada", "Kestrel", "Mole", "Boris", "Fox"),
    "ru": ("Вега", "Ёж", "Ада", "Коршун", "Крот", "Борис", "Лиса"),
}
TURNS = 6


@cache
def track() -> LoadedTrack:
    return load_track(find_track("crossfire"))


def played(language: Language, attempt: int, turns: int, in_memory: bool = True) -> Race:
    state = edits.new_race(track().track, bundled_house("league"))
    designs = list(bundled_designs("league").values())
    for index, name in enumerate(_NAMES[language]):
        state = edits.add_car(state, name, designs[index % len(designs)])
    title, secret = _TITLES[language], f"pictures {attempt}"
    race = Race.create(title, state, track().art, secret=secret, in_memory=in_memory)
    for _ in range(turns):
        play_demo_turn(race, translator(language))
    return race


def fight(language: Language) -> Race:
    """Its last turn has one side ram, which lands, and a hit."""
    return played(language, *_first_fight(language), in_memory=False)


def views_of(race: Race) -> tuple[PublicView, ...]:
    return tuple(map(race.public_view, range(race.published + 1)))


@cache
def _first_fight(language: Language) -> tuple[int, int]:
    return next(
        (attempt, view.turn)
        for attempt in count()
        for view in views_of(played(language, attempt, TURNS))[2:]
        if sum(isinstance(h, Manoeuvre) and h.kind == "side_ram" for h in view.happenings) == 1
        and any(isinstance(h, Impact) and h.kind == "side" for h in view.happenings)
        and any(isinstance(h, OpenShot) and h.harm.damage for h in view.happenings)
    )
