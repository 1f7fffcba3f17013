"""Everything that leaves the GM's window. A `turn` of None is the last published one."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import pygame

from board.base.files import user_folder, write_whole
from board.base.message import Message, msg, pmsg
from board.publish.film.export import Extent, Film
from board.publish.picture.card import save_cards
from board.publish.picture.damage_sheet import draw_damage_sheet
from board.publish.picture.images import save_image
from board.publish.picture.turn import draw_map, draw_picture
from board.race.audit.disclosure import disclosure
from board.race.names import free_path
from board.race.race import Race
from board.render.board import BoardRenderer
from board.report.file_names import file_name, turn_file_name
from board.report.post.blocks import Post
from board.report.post.house import house_rules_post
from board.report.post.markup import write
from board.report.post.report import turn_post
from board.report.post.saving import save_parts
from board.rules.model.events import Event
from board.ui.preferences import Preferences
from board.ui.share import clipboard
from board.ui.share.exporting import Exporting
from board.ui.share.parts_dialog import PartsDialog
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host
from board.ui.stream.dialog import StreamDialog
from board.ui.stream.stream import Stream

PictureKind = Literal["picture", "map", "damage"]


class Sharing:
    def __init__(self, app: Host, race: Race, renderer: BoardRenderer) -> None:
        self.app, self.race, self._renderer = app, race, renderer
        self.preferences = Preferences(app)
        self.stream = Stream(app, race, renderer)
        self.exporting: Exporting | None = None
        self._copied: dict[tuple[str, int], tuple[Event, ...]] = {}

    def is_copied(self, what: str) -> bool:
        """The "picture" or the "post" of the last published turn, not of one that it corrects."""
        turn = self.race.published
        return (what, turn) in self._copied and self._copied[what, turn] == self._events(turn)

    def open_stream_dialog(self) -> None:
        self.app.open(StreamDialog(self.app, self.stream, clipboard.copy_text))

    def picture(self, turn: int | None, kind: PictureKind = "picture") -> pygame.Surface:
        view, tr = self.race.public_view(turn), self.preferences.tr
        if kind == "damage":
            return draw_damage_sheet(view, tr)
        return (draw_map if kind == "map" else draw_picture)(self._renderer, view, tr)

    def copy_picture(self, turn: int | None = None, kind: PictureKind = "picture") -> None:
        clipboard.copy_picture(self.picture(turn, kind))
        self._note_copied(kind, turn)
        self._done(msg("The picture of {turn} is copied.", turn=self._named(turn)))

    def save_picture(self, turn: int | None = None, png: bool = False) -> None:
        """Asks nothing, and replaces nothing."""
        suffix, max_bytes = (".png", None) if png else self.preferences.picture_file
        path = free_path(_folder(), turn_file_name(self.race.public_view(turn), ""), suffix)
        save_image(self.picture(turn), path, max_bytes, for_phone=True)
        self._saved(path)

    def save_png(self, turn: int | None = None) -> None:
        self.save_picture(turn, png=True)

    def save_picture_as(self, turn: int, kind: PictureKind) -> None:
        suffix, max_bytes = self.preferences.picture_file

        def save(path: Path) -> None:
            save_image(self.picture(turn, kind), path, max_bytes, for_phone=kind == "picture")
            self._saved(path)

        what = "" if kind == "picture" else kind
        self._ask_where(turn_file_name(self.race.public_view(turn), suffix, what), save)

    def save_cards(self, turn: int) -> None:
        view, preferences = self.race.public_view(turn), self.preferences

        def save(folder: Path) -> None:
            save_cards(view, preferences.tr, folder, *preferences.picture_file)
            self._done(msg("The cards are saved in {folder}.", folder=folder))

        title = self.app.tr("A folder for the cards")
        name = free_path(_folder(), turn_file_name(view, "", "cards"), "").name
        self.app.open(FileDialog(self.app, title, (), save, folder=_folder(), name=name))

    def save_film(self, turn: int, extent: Extent, video: bool) -> None:
        preferences, view = self.preferences, self.race.public_view(turn)
        suffix = ".mp4" if video else f".{preferences.animation_type.value}"
        height = preferences.video_height.value if video else None

        def start(path: Path) -> None:
            views = self.stream.views()[: turn + 1]
            film = Film(self.race.art, views, preferences.language.value, extent, path, height)
            self.exporting = Exporting(self.app, film, self._saved)

        name = turn_file_name(view, suffix) if extent == "turn" else file_name(view, extent, suffix)
        self._ask_where(name, start)

    def copy_post(self, turn: int | None = None) -> None:
        self._copy(self._post(turn), msg("The post of {turn} is copied.", turn=self._named(turn)))
        self._note_copied("post", turn)

    def copy_house_rules(self) -> None:
        post = house_rules_post(self.race.title, self.race.state.house, self.preferences.tr)
        self._copy(post, msg("The house rules are copied."))

    def save_post(self, turn: int) -> None:
        markup = self.preferences.markup.value
        parts = write(self._post(turn), markup)

        def save(path: Path) -> None:
            if len(save_parts(parts, path)) == 1:
                self._saved(path)
            else:
                self._done(msg("Saved {file}, and the other parts beside it.", file=path))

        suffix = ".md" if markup == "markdown" else ".txt"
        self._ask_where(turn_file_name(self.race.public_view(turn), suffix), save)

    def save_disclosure(self) -> None:
        def save(path: Path) -> None:
            write_whole(path, disclosure(self.race, self.preferences.tr))
            self._saved(path)

        def ask() -> None:
            self._ask_where(file_name(self.race.public_view(), "dice", ".json"), save)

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

    def _events(self, turn: int) -> tuple[Event, ...]:
        return self.race.turn(turn).events if turn else ()

    def _note_copied(self, what: str, turn: int | None) -> None:
        number = self.number_of(turn)
        self._copied[what, number] = self._events(number)

    def _post(self, turn: int | None) -> Post:
        race = self.race
        return turn_post(race.public_view(turn), race.private_reports(turn), self.preferences.tr)

    def _copy(self, post: Post, done: Message) -> None:
        parts = write(post, self.preferences.markup.value)
        clipboard.copy_text(parts[0].text)
        if len(parts) == 1:
            self._done(done)
        else:
            self.app.open(PartsDialog(self.app, parts))

    def _ask_where(self, name: str, then: Callable[[Path], None]) -> None:
        title, suffixes = self.app.tr("Save as…"), [Path(name).suffix]
        self.app.open(FileDialog(self.app, title, suffixes, then, folder=_folder(), name=name))

    def _named(self, turn: int | None) -> Message:
        """Says which turn went out, since the GM may be looking at a draft of the next."""
        number = self.number_of(turn)
        return pmsg("of", "turn {n}", n=number) if number else pmsg("of", "the grid")

    def _saved(self, path: Path) -> None:
        kilobytes = -(-path.stat().st_size // 1000)
        self._done(msg("Saved {file} ({size} kB).", file=path, size=kilobytes))

    def _done(self, message: Message) -> None:
        self.app.toast(self.app.tr(message), "good")


def _folder() -> Path:
    return user_folder() / "exports"
