"""Copies and saves what the players may see of a season, and packs it for a co-GM."""

from functools import partial
from pathlib import Path

from board.publish.picture.images import fitted, save_image
from board.publish.picture.season import draw_season_table
from board.report.file_names import slug
from board.season.archive import pack_season
from board.ui.screens.season.session import SeasonSession
from board.ui.share import clipboard
from board.ui.share.exporting import Exporting
from board.ui.share.parts_dialog import copy_post
from board.ui.share.saving import ask_where, copy_as_jpeg_file, tell_saved
from board.ui.share.venue_dialog import VenueDialog
from board.workflow.exports.films import season_film
from board.workflow.preferences import Preferences
from board.workflow.season.exports import table_post


class SeasonSharing:
    def __init__(self, session: SeasonSession) -> None:
        self._session, self._app = session, session.app
        self._preferences = Preferences(session.app.settings)
        self._ask_where, self._saved = partial(ask_where, self._app), partial(tell_saved, self._app)
        self.exporting: Exporting | None = None

    def copy_post(self) -> None:
        app, preferences = self._app, self._preferences
        post = table_post(self._session.season, preferences.tr)
        copy_post(app, post, app.tr("The table is copied."))

    def copy_picture(self) -> None:
        """Puts the table's picture on the clipboard in the form that the venue takes."""
        app, venue = self._app, self._preferences.venue
        if not self._preferences.venue_name:
            app.open(VenueDialog(app, self._preferences, self.copy_picture))
            return
        picture = draw_season_table(self._session.season.view, self._preferences.tr)
        if venue.picture_is_file:
            save = partial(save_image, picture, max_bytes=venue.picture_bytes, for_phone=True)
            copy_as_jpeg_file(app, self._name("table"), save)
        else:
            clipboard.copy_picture(fitted(picture, venue.picture_side, venue.picture_bytes))
            app.toast(app.tr("The table is copied."), "good")

    def save_picture(self) -> None:
        def save(path: Path) -> None:
            picture = draw_season_table(self._session.season.view, self._preferences.tr)
            save_image(picture, path, max_bytes, for_phone=True)
            self._saved(path)

        suffix, max_bytes = self._preferences.picture_file
        self._ask_where(self._name("table") + suffix, save)

    def save_highlights(self) -> None:
        def start(path: Path) -> None:
            season, chosen = self._session.season, self._preferences
            limits = chosen.video_height.value, chosen.venue.video_bytes
            film = season_film(season.view, season.race_paths, chosen.language.value, path, *limits)
            self.exporting = Exporting(self._app, film, self._saved)

        self._ask_where(self._name("highlights") + ".mp4", start)

    def pack(self) -> None:
        def save(path: Path) -> None:
            pack_season(self._session.season, path)
            words = app.tr("Saved {file}. It has the dice secrets: it is for a GM only.", file=path)
            app.toast(words, "good")

        app = self._app
        self._ask_where(self._name("season") + ".zip", save)

    def _name(self, what: str) -> str:
        season = self._session.season
        return f"{slug(season.record.title, 'season')}-{what}-{season.view.races_run}"
