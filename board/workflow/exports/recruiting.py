"""The post that calls for players."""

from board.base.language import Translator
from board.report.post.blocks import Post
from board.report.post.recruiting import PlannedRace, recruiting_post
from board.rules.model.edits import new_race
from board.text.track_names import track_name
from board.tiled.load import find_track, load_track
from board.workflow.designs import stock_designs
from board.workflow.setup import Setup
from board.workflow.weather import WEATHER_CHOICES


def signup_post(setup: Setup, tr: Translator) -> Post:
    """Writes the recruiting post of a race, or of the season that it opens."""
    tracks = [setup.track.track, *(load_track(find_track(leg.track)).track for leg in setup.later)]
    calendar = [
        PlannedRace(
            track_name(tr, track.plan.title),
            new_race(track, setup.house, leg.laps).position.laps,
            WEATHER_CHOICES[leg.weather],
        )
        for track, leg in zip(tracks, setup.calendar, strict=True)
    ]
    title = setup.title.strip() or (tr("Championship") if setup.later else calendar[0].track)
    return recruiting_post(title, calendar, setup.house, stock_designs(setup.house), tr)
