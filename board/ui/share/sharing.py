"""The window's side of the exports: the clipboard, the file dialogs and the notices."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from board.base.files import write_whole
from board.base.message import Message, joined, msg, pmsg
from board.publish.film.export import Extent
from board.publish.picture.images import save_image
from board.race.audit.disclosure import disclosure
from board.race.names import free_path
from board.race.race import Race
from board.render.board import BoardRenderer
from board.report.file_names import file_name, slug, turn_file_name
from board.report.post.blocks import Post
from board.report.post.markup import write
from board.report.post.saving import save_parts
from board.rules.model.events import Event
from board.ui.share import clipboard
from board.ui.share.disclosure_dialog import SharedDiceDialog
from board.ui.share.exporting import Exporting
from board.ui.share.parts_dialog import PartsDialog
from board.ui.share.saving import ask_where, copy_as_jpeg_file, tell_saved
from board.ui.share.venue_dialog import VenueDialog
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host
from board.ui.stream.dialog import StreamDialog
from board.ui.stream.stream import Stream
from board.workflow.exports.files import exports_folder
from board.workflow.exports.films import race_film
from board.workflow.exports.pictures import PictureKind, Pictures
from board.workflow.exports.planner import save_page, save_turn_file
from board.workflow.exports.posts import report_post, rules_post
from board.workflow.known_races import running_on_same_dice
from board.workflow.preferences import Preferences


class Sharing:
    """Copies and saves what the players may see. A `turn` of None is the last published one."""

    def __init__(self, app: Host, race: Race, renderer: BoardRenderer) -> None:
        self.app, self.race, self._renderer = app, race, renderer
        self.preferences = Preferences(app.settings, race.id)
        self.stream = Stream(app, race, renderer)
        self.exporting: Exporting | None = None
        self._ask_where, self._saved = partial(ask_where, app), partial(tell_saved, app)
        self._copied: dict[tuple[str, int], tuple[Event, ...]] = {}

    def is_copied(self, what: str) -> bool:
        """Whether the "picture" or the "post" of the last turn, as it now stands, was copied."""
        turn = self.race.published
        return (what, turn) in self._copied and self._copied[what, turn] == self._events(turn)

    def open_stream_dialog(self) -> None:
        self.app.open(StreamDialog(self.app, self.stream, clipboard.copy_text))

    def pictures(self, turn: int | None) -> Pictures:
        return Pictures(self.race, self.number_of(turn), self.preferences.tr, self._renderer)

    def picture(self, turn: int | None, kind: PictureKind = "picture") -> pygame.Surface:
        return self.pictures(turn).draw(kind)

    def copy_picture(self, turn: int | None = None, kind: PictureKind = "picture") -> None:
        """Puts a picture on the clipboard in the form that the race's venue takes."""
        if not self.preferences.venue_name:
            self._ask_venue(partial(self.copy_picture, turn, kind))
            return
        venue, pictures = self.preferences.venue, self.pictures(turn)
        if venue.picture_is_file:
            name = turn_file_name(
                self.race.public_view(turn), "", "" if kind == "picture" else kind
            )
            save = partial(pictures.save, kind, max_bytes=venue.picture_bytes)
            copy_as_jpeg_file(self.app, name, save)
        else:
            clipboard.copy_picture(pictures.draw_for(venue, kind))
            self._done(msg("The picture of {turn} is copied.", turn=self._named(turn)))
        self._note_copied(kind, turn)

    def copy_card(self, turn: int, driver: str) -> None:
        venue, pictures = self.preferences.venue, self.pictures(turn)
        if venue.picture_is_file:
            name = turn_file_name(self.race.public_view(turn), "", slug(driver, "driver"))
            card, most = pictures.draw_card(driver), venue.picture_bytes
            copy_as_jpeg_file(self.app, name, lambda to: save_image(card, to, most, for_phone=True))
        else:
            clipboard.copy_picture(pictures.draw_card(driver))

    def save_picture(self, turn: int | None = None, png: bool = False) -> None:
        """Saves the turn's picture under a free name in the exports folder."""
        suffix, max_bytes = (".png", None) if png else self.preferences.picture_file
        path = free_path(exports_folder(), turn_file_name(self.race.public_view(turn), ""), suffix)
        self.pictures(turn).save("picture", path, max_bytes)
        self._saved(path)

    def save_png(self, turn: int | None = None) -> None:
        self.save_picture(turn, png=True)

    def save_picture_as(self, turn: int, kind: PictureKind) -> None:
        suffix, max_bytes = self.preferences.picture_file

        def save(path: Path) -> None:
            self.pictures(turn).save(kind, path, max_bytes)
            self._saved(path)

        what = "" if kind == "picture" else kind
        self._ask_where(turn_file_name(self.race.public_view(turn), suffix, what), save)

    def save_cards(self, turn: int) -> None:
        view, preferences = self.race.public_view(turn), self.preferences

        def save(folder: Path) -> None:
            self.pictures(turn).save_cards(folder, *preferences.picture_file)
            self._done(msg("The cards are saved in {folder}.", folder=folder))

        title = self.app.tr("A folder for the cards")
        name = free_path(exports_folder(), turn_file_name(view, "", "cards"), "").name
        self.app.open(FileDialog(self.app, title, (), save, folder=exports_folder(), name=name))

    def save_film(self, turn: int, extent: Extent, video: bool) -> None:
        preferences, view = self.preferences, self.race.public_view(turn)
        suffix = ".mp4" if video else f".{preferences.animation_type.value}"
        height = preferences.video_height.value if video else None

        def start(path: Path) -> None:
            language, max_bytes = preferences.language.value, preferences.venue.video_bytes
            film = race_film(self.race, turn, language, extent, path, height, max_bytes)
            self.exporting = Exporting(self.app, film, self._saved)

        name = turn_file_name(view, suffix) if extent == "turn" else file_name(view, extent, suffix)
        self._ask_where(name, start)

    def copy_post(self, turn: int | None = None) -> None:
        """Copies a report. Until the GM has said where the race is played, also asks that."""
        done = msg("The post of {turn} is copied.", turn=self._named(turn))
        if self.preferences.venue_name == "forum":
            warning = msg("It has the private blocks, so paste it only into the forum.")
            done = joined(" ", [done, warning])
        if self.preferences.venue_name:
            self._copy(self._post(turn), done)
        else:
            clipboard.copy_text(write(self._post(turn), self.preferences.markup)[0].text)
            self._ask_venue(partial(self.copy_post, turn))
        self._note_copied("post", turn)

    def copy_house_rules(self) -> None:
        post = rules_post(self.race, self.race.published, self.preferences.tr)
        self._copy(post, msg("The house rules are copied."))

    def save_post(self, turn: int) -> None:
        markup = self.preferences.markup
        parts = write(self._post(turn), markup)

        def save(path: Path) -> None:
            if len(save_parts(parts, path)) == 1:
                self._saved(path)
            else:
                self._done(msg("Saved {file}, and the other parts beside it.", file=path))

        suffix = ".md" if markup == "markdown" else ".txt"
        self._ask_where(turn_file_name(self.race.public_view(turn), suffix), save)

    def save_planner_page(self) -> None:
        def save(path: Path) -> None:
            save_page(path, self.preferences.tr)
            self._saved(path)

        self._ask_where("planner.html", save)

    def save_planner_file(self, turn: int) -> None:
        """Saves the planner with this turn inside it, for a GM who has no host."""

        def save(path: Path) -> None:
            save_turn_file(self.race, turn, self.preferences.tr, self.preferences.venue, path)
            self._saved(path)

        self._ask_where(turn_file_name(self.race.public_view(turn), ".html", "planner"), save)

    def save_disclosure(self) -> None:
        def save(path: Path) -> None:
            write_whole(path, disclosure(self.race, self.preferences.tr))
            self._saved(path)

        def ask() -> None:
            name = file_name(self.race.public_view(), "dice", ".json")
            if running := running_on_same_dice(self.race, self.app.settings):
                go_on = partial(self._ask_where, name, save)
                self.app.open(SharedDiceDialog(self.app, running, go_on))
            else:
                self._ask_where(name, save)

        if self.race.over:
            ask()
            return
        tr = self.app.tr
        warning = tr(
            "This file holds the dice secret. Whoever reads it can work out every roll still to "
            "come, and sees who fired in secret. Share it only after the finish."
        )
        self.app.confirm(tr("The race is not over"), warning, tr("Save anyway"), ask, danger=True)

    def number_of(self, turn: int | None) -> int:
        return self.race.published if turn is None else turn

    def _ask_venue(self, then: Callable[[], None]) -> None:
        self.app.open(VenueDialog(self.app, self.preferences, then))

    def _events(self, turn: int) -> tuple[Event, ...]:
        return self.race.turn(turn).events if turn else ()

    def _note_copied(self, what: str, turn: int | None) -> None:
        number = self.number_of(turn)
        self._copied[what, number] = self._events(number)

    def _post(self, turn: int | None) -> Post:
        preferences = self.preferences
        tr, host = preferences.tr, preferences.planner
        if host.is_outdated:
            self.app.toast(self.app.tr(host.OUTDATED), "warning")
        return report_post(self.race, self.number_of(turn), tr, preferences.venue, host.address)

    def _copy(self, post: Post, done: Message) -> None:
        parts = write(post, self.preferences.markup)
        clipboard.copy_text(parts[0].text)
        if len(parts) == 1:
            self._done(done)
        else:
            self.app.open(PartsDialog(self.app, parts))

    def _named(self, turn: int | None) -> Message:
        """Names the turn that went out, since the GM may be looking at a draft of the next."""
        number = self.number_of(turn)
        return pmsg("of", "turn {n}", n=number) if number else pmsg("of", "the grid")

    def _done(self, message: Message) -> None:
        self.app.toast(self.app.tr(message), "good")
