"""Small races to publish."""

from functools import cache

from board.base.language import translator
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.race import Race
from board.render.board import BoardRenderer
from board.rules.model import edits
from board.rules.model.orders import Order
from board.rules.model.rulings import EventKey, Overrule
from board.tiled.load import find_track, load_track
from tests.rules.roads import at

EN, RU = translator("en"), translator("ru")
# On the figure-of-eight's top straight, which runs east along rows 4 to 7 to a corner at x = 31.
SLOTS = [(20, 5), (20, 6), (17, 4), (16, 7), (13, 5), (13, 6), (11, 4), (11, 7)]
NAMES = ("Ada", "Boris", "Cleo", "Ёж")


@cache
def eight():
    return load_track(find_track("eight"))


@cache
def renderer():
    return BoardRenderer(eight().track, eight().art)


def race_of(names=NAMES, title="Night cup", secret="hush-4f9c1e", speed=6, laps=2):
    """A field too large for the slots stands on the grid."""
    state = edits.new_race(eight().track, bundled_house(), laps)
    for index, name in enumerate(names):
        cell = SLOTS[index] if len(names) <= len(SLOTS) else None
        state = edits.add_car(state, name, bundled_designs()["allrounder"], cell=cell and at(*cell))
        state = edits.set_speed(state, name, speed)
    return Race.create(title, state, eight().art, secret=secret, in_memory=True)


def views_of(race):
    return tuple(map(race.public_view, range(race.published + 1)))


def rolls(car, kind, roll, **more):
    return Overrule(on=EventKey(car=car, kind=kind, nth=None), roll=roll, **more)


def play(race, orders=None, rulings=()):
    """Publishes a turn, in which every roll that no ruling fixes is a 100."""
    race.set_orders(orders or {})
    kinds = ("lane_change", "corner", "control", "side_ram", "shot")
    lucky = [rolls(car.name, kind, 100) for car in race.state.racing for kind in kinds]
    race.set_rulings((*lucky, *rulings))
    race.resolve()
    race.publish()
    return race


def fight(race=None):
    """A side ram, an open hit, a secret hit and a radio line."""
    race = race or race_of()
    ada, boris, cleo, hedgehog = (car.name for car in race.state.cars[:4])
    orders = {
        ada: Order(ram=boris, ram_by="side", say="Move over!"),
        boris: Order(dodge=False),
        cleo: Order(fire=(ada,)),
        hedgehog: Order(fire=(cleo,), secret=True),
    }
    return play(race, orders)
