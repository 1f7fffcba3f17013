"""Seasons with made-up results, and races put into them."""

from dataclasses import replace

from board.race.content.house_rules import bundled_house
from board.rules.public.season import DriverView, Result, Round, SeasonView
from tests.publish.races import NAMES

RULES = bundled_house().season.but(points=(25, 18, 15, 12), best_lap=1, wreck=2, wrecks_counted=2)


def season_of(*finishes, races=5, names=NAMES, wrecked=None):
    """Each of `finishes` is a race's finishing order. `wrecked` is the last race's, by author."""
    rounds = [
        Round("Eight", 2, results=tuple(_results(order, order is finishes[-1] and wrecked)))
        for order in finishes
    ]
    rounds += [Round("Lagoon Sprint", 3, "rain")] * (races - len(rounds))
    drivers = tuple(DriverView(name, name, "#3070d0") for name in names)
    return SeasonView("Dust cup", RULES, drivers, tuple(rounds), number=len(finishes) + 1)


def _results(order, wrecked):
    for place, name in enumerate(order, 1):
        victims = (wrecked or {}).get(name, ())
        yield Result(name, place, True, RULES.for_place(place), wrecked=victims)


def in_season(view, season):
    """The view as a race of the season has it. A driver's id is the name."""
    cars, before = (tuple(replace(c, driver=c.name) for c in f) for f in (view.cars, view.before))
    return replace(view, cars=cars, before=before, season=season)
