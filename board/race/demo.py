"""A race that is under way, for a first look at the board."""

from board.base.language import Translator
from board.base.message import msg
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.race import Race
from board.rules.model.edits import add_car, new_race, set_standing
from board.rules.model.events import Collision
from board.rules.model.orders import Order, StandingOrders, Style
from board.tiled.load import find_track, load_track

_MOST_TURNS = 6
_TRIES = 8
_DRIVERS = (
    (msg("Vera"), msg("See you at the flag!")),
    (msg("Gleb"), msg("Move over, I have no brakes!")),
    (msg("Nika"), msg("Who scratched my paint?")),
    (msg("Timur"), msg("This lane is mine.")),
    (msg("Zoya"), msg("Nothing personal.")),
    (msg("Mark"), msg("Hold on to your hats!")),
)


def demo_race(tr: Translator) -> Race:
    """Starts the demo race, in memory. A car that is given no order drives on its autopilot."""
    loaded = load_track(find_track("crossfire"))
    state = new_race(loaded.track, bundled_house("league"))
    designs = list(bundled_designs("league").values())
    for index, (name, _) in enumerate(_DRIVERS):
        style: Style = "reckless" if index % 2 else "careful"
        state = add_car(state, tr(name), designs[index % len(designs)])
        state = set_standing(state, tr(name), StandingOrders(absent=style))
    # The dice depend on the names, and so on the language: no one secret suits them all.
    for attempt in range(_TRIES):
        secret = f"demo {attempt}"
        race = Race.create(tr("Demo race"), state, loaded.art, secret=secret, in_memory=True)
        while race.published < _MOST_TURNS and not _worth_a_look(race) and not race.over:
            play_demo_turn(race, tr)
        if _worth_a_look(race) and len(race.state.racing) == len(_DRIVERS):
            break
    return race


def _worth_a_look(race: Race) -> bool:
    # The lesson has a shot and a ram in the next turn.
    if race.state.in_truce:
        return False
    return any(isinstance(event, Collision) for event in race.turn(race.published).events)


def play_demo_turn(race: Race, tr: Translator) -> None:
    """Gives a fighting order to each car that has none, resolves and publishes."""
    for car in race.state.racing:
        if car.name not in race.orders:
            order = Order(autopilot="reckless" if car.standing.absent == "reckless" else "fighter")
            if (car.number + race.published) % 5 == 0:
                order = order.but(say=tr(_DRIVERS[car.number % len(_DRIVERS)][1]))
            race.set_order(car.name, order)
    race.resolve()
    race.publish()
