"""An explanation for the thread never names a driver who fired, or tried to, in secret."""

import pytest

from board.base.language import LANGUAGES, translator
from board.report.post.markup import write
from board.rules.model.events import Check, Lapsed, Remark, Volley
from board.rules.model.orders import Order
from board.rules.model.rulings import EventKey, Overrule
from board.workflow.exports.explanation import explanation_post
from tests.ui.race.gm import played, race_of

CARS = {"Ada": ((2, 11), 0), "Boris": ((2, 13), 0), "Cleo": ((2, 15), 0)}


def explained(race, kinds, language):
    """Returns the text for each event of those kinds in the first turn."""
    events = [event for event in race.turn(1).events if isinstance(event, kinds)]
    posts = (explanation_post(race, 1, [event], translator(language), True) for event in events)
    return [write(post, "text")[0].text for post in posts]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("secret", [True, False])
def test_only_an_open_shot_names_its_shooter(secret, language):
    race = race_of(CARS)
    race.set_order("Boris", Order(speed=0, fire=("Ada",), secret=secret))
    texts = explained(played(race, 1), Check | Volley, language)
    assert len(texts) > 1 and all("Ada" in text for text in texts)
    assert {"Boris" in text for text in texts} == {not secret}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_secret_shot_that_never_came_off_names_nobody_either(language):
    race = race_of(CARS, truce=True)
    race.set_order("Boris", Order(speed=0, fire=("Ada",), secret=True))
    race.add_ruling(Overrule(on=EventKey(car="Boris", kind="shot", against="Ada"), roll=100))
    texts = explained(played(race, 1), Remark | Lapsed, language)
    assert len(texts) == 2 and not any("Boris" in text for text in texts)
