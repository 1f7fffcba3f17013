"""The season that is pictured."""

from board.base.language import Language, translator
from board.season.season import Season
from board.workflow.season.starting import season_from_race, start_next_race
from board.workflow.turn import play_out
from tools.pictures.race import played


def after_two_races(language: Language) -> Season:
    with played(language, attempt=0, turns=0) as race:
        play_out(race)
        season = season_from_race(race)
    with start_next_race(season, translator(language)) as race:
        play_out(race)
    return Season.open(season.folder)
