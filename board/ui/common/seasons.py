"""The way from a race to its season."""

from functools import partial

from board.base.language import Translator
from board.race.race import Race
from board.text.track_names import track_name
from board.ui.kit.records import MenuItem
from board.ui.shell.host import Host
from board.workflow.preferences import Preferences
from board.workflow.season.opening import season_folder


def next_step(race: Race, tr: Translator) -> str:
    """Words what `go_to_season` leads to from a race's results."""
    if race.season and race.season.number == len(race.season.rounds):
        return tr("The season's results")
    return tr("Next race with these drivers")


def go_to_season(app: Host, race: Race) -> None:
    """Opens the race's season. A single race first becomes the opening race of one."""
    if not (folder := season_folder(race)):
        from board.workflow.season.starting import season_from_race

        tr, track = Preferences(app.settings).tr, race.track.plan.title
        named_for_track = race.title in (track, track_name(tr, track), track_name(app.tr, track))
        folder = season_from_race(race, title=tr("Championship") if named_for_track else "").folder
        app.toast(app.tr("The race now opens a season. Its calendar can be changed."), "good")
    app.leave(partial(app.routes.season, folder))


def season_menu(app: Host, race: Race) -> list[MenuItem]:
    """The way to its season, for the menu of a race that is in one."""
    go = partial(go_to_season, app, race)
    return [MenuItem("menu.season", app.tr("The season"), go, "list")] if race.season else []
