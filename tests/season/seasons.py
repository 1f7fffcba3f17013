"""Small seasons for the tests, whose races end as they are told to."""

from board.base.language import translator
from board.race import edits
from board.race.content.calendar import Leg
from board.race.content.designs import default_design
from board.race.content.house_rules import bundled_house
from board.race.race import Race
from board.rules.model.edits import add_car, new_race
from board.rules.model.orders import Order
from board.season.season import Season
from board.workflow.season.calendar import loaded_track
from board.workflow.season.starting import new_season, start_next_race

EN = translator("en")
NAMES = "Ada", "Bo", "Cy"


def single_race(names=NAMES, title="Cup", **options):
    oval, house = loaded_track("oval"), bundled_house("league")
    state = new_race(oval.track, house, 1)
    for name in names:
        state = add_car(state, name, default_design(house))
    return Race.create(title, state, oval.art, **options)


def season_in(folder, races=3, names=NAMES):
    with single_race(names, in_memory=True) as race:
        return new_season(folder, race, [Leg(track="oval", laps=1)] * races)


def finish(race, *order):
    """Sends these drivers over the line a turn apart, and retires the rest.

    The first of them has the best lap.
    """
    track, line = race.track, race.track.course.racing_line
    for car in race.state.racing:
        if car.name not in order:
            race.edit(*edits.retire(car.name))
    _play(race, dict.fromkeys(order, 6))
    for name in order:
        # A car that is moved goes the shorter way, so it is taken round in three hops.
        for index in (len(line) // 3, 2 * len(line) // 3, -2):
            race.edit(*edits.move_car(track, name, line[index].cell))
        race.edit(*edits.set_laps(name, race.state.position.laps - 1, len(track.plan.checkpoints)))
        _play(race, {name: 5})
    assert race.over


def _play(race, speeds):
    race.set_orders({car.name: Order(speed=speeds.get(car.name, 0)) for car in race.state.racing})
    race.resolve()
    race.publish()


def run_race(season, *order):
    with start_next_race(season, EN) as race:
        finish(race, *order)
    return Season.open(season.folder)


def points(season):
    return {row.driver.name: row.points for row in season.view.table()}
