"""The GM's choices from before there were venues still hold."""

import json

import pytest

from board.workflow.preferences import Preferences
from board.workflow.settings import Settings


@pytest.mark.parametrize("markup", ["bbcode", "markdown", "text"])
def test_a_stored_markup_and_picture_format_carry_over(user_folder, markup):
    user_folder.mkdir()
    stored = {"post_markup": markup, "picture_type": "webp", "picture_kilobytes": 400}
    (user_folder / "settings.json").write_text(json.dumps(stored))
    preferences = Preferences(Settings())
    assert (preferences.venue_name, preferences.markup) == (None, markup)
    for venue, expected in (("forum", "forum"), ("elsewhere", markup)):
        preferences.choose_venue(venue)
        assert Preferences(Settings()).markup == expected
        assert preferences.picture_file == (".webp", 400_000)
