"""How the GM likes to publish. All of it is remembered."""

from typing import NamedTuple

from board.base.language import LANGUAGES, Language, Translator, translator
from board.publish.picture.images import FORUM_BYTES
from board.publish.post.markup import MARKUPS, Markup
from board.ui.shell.host import Host


class FileType(NamedTuple):
    suffix: str
    max_bytes: int | None


PICTURE_TYPES = ("png", "jpg", "webp", "forum")


class Preferences:
    def __init__(self, app: Host) -> None:
        self._app, self._settings = app, app.settings

    @property
    def language(self) -> Language:
        """The audience's: that of the interface, until it has been chosen."""
        return self._settings.get("post_language", self._app.tr.language, LANGUAGES)

    def set_language(self, language: Language) -> None:
        self._settings.set("post_language", language)

    @property
    def tr(self) -> Translator:
        return translator(self.language)

    @property
    def markup(self) -> Markup:
        return self._settings.get("post_markup", MARKUPS[0], MARKUPS)

    def set_markup(self, markup: Markup) -> None:
        self._settings.set("post_markup", markup)

    @property
    def picture_type(self) -> str:
        return self._settings.get("picture_type", "png", PICTURE_TYPES)

    def set_picture_type(self, picture_type: str) -> None:
        self._settings.set("picture_type", picture_type)

    @property
    def max_kilobytes(self) -> int:
        """0 for no limit."""
        return max(0, self._settings.get("picture_kilobytes", 0))

    def set_max_kilobytes(self, kilobytes: int) -> None:
        self._settings.set("picture_kilobytes", kilobytes)

    @property
    def picture_file(self) -> FileType:
        if self.picture_type == "forum":
            return FileType(".jpg", FORUM_BYTES)
        return FileType(f".{self.picture_type}", self.max_kilobytes * 1000 or None)

    @property
    def animation_type(self) -> str:
        return self._settings.get("animation_type", "gif", ("gif", "webp"))

    def set_animation_type(self, animation_type: str) -> None:
        self._settings.set("animation_type", animation_type)
