"""The GM's choices of how to publish, which are remembered between races."""

from board.base.language import LANGUAGES, Language, Translator, translator
from board.publish.film.clip import HEIGHTS
from board.publish.picture.images import FORUM_BYTES
from board.report.post.markup import MARKUPS
from board.workflow.settings import Setting, Settings


class Preferences:
    """The settings that shape posts, pictures and films."""

    def __init__(self, kept: Settings) -> None:
        self._settings = kept
        self.markup = Setting(kept, "post_markup", MARKUPS[0], MARKUPS)
        self.max_kilobytes = Setting(kept, "picture_kilobytes", 0, range(100_000))  # 0: no limit
        # The forum drops a larger attachment without a word.
        usual = "png" if self.max_kilobytes.value else "forum"
        self.picture_type = Setting(kept, "picture_type", usual, ("png", "jpg", "webp", "forum"))
        self.animation_type = Setting(kept, "animation_type", "gif", ("gif", "webp"))
        self.video_height = Setting(kept, "video_height", HEIGHTS[0], HEIGHTS)

    @property
    def language(self) -> Setting[Language]:
        """The players' language. Until it has been chosen, it is that of the interface."""
        return Setting(self._settings, "post_language", self._settings.language, LANGUAGES)

    @property
    def tr(self) -> Translator:
        return translator(self.language.value)

    @property
    def picture_file(self) -> tuple[str, int | None]:
        """The suffix of a saved picture, and the most bytes that it may have."""
        if self.picture_type.value == "forum":
            return ".jpg", FORUM_BYTES
        return f".{self.picture_type.value}", self.max_kilobytes.value * 1000 or None
