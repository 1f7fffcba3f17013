import pytest

from board.race.content.house_rules import bundled_house
from board.race.race import Race
from board.rules.model.design import Design
from board.rules.model.edits import add_car, new_race
from board.tiled.load import find_track, load_track
from tests.rules.roads import at


@pytest.fixture(scope="session")
def eight():
    return load_track(find_track("eight"))


@pytest.fixture
def start_race(eight):
    """Ada and Bo, armed, side by side on a long straight."""
    races = []

    def start(title="Cup", **options):
        state = new_race(eight.track, bundled_house())
        design = Design(layout=("AGGA", "<CA>", "AEEA"))
        state = add_car(state, "Ada", design, cell=at(55, 20))
        state = add_car(state, "Bo", design, cell=at(55, 22))
        races.append(Race.create(title, state, eight.art, **{"secret": "test", **options}))
        return races[-1]

    yield start
    for race in races:
        race.close()


@pytest.fixture
def race(start_race):
    return start_race()


@pytest.fixture
def play():
    def play(race, turns=1, **orders):
        for _ in range(turns):
            race.set_orders(orders)
            race.resolve()
            race.publish()

    return play


@pytest.fixture
def seen():
    """All that the window can show of a race's present."""

    def seen(race):
        draft = race.draft and (race.draft.after.position, race.draft.events)
        labels = str(race.undo_label), [str(line) for line in race.edits]
        board = race.state.position, race.state.house
        return board, dict(race.orders), dict(race.notes), race.rulings, draft, labels

    return seen
