"""The GM's choices of how to publish, which are remembered between races."""

from board.base.language import LANGUAGES, Language, Translator, translator
from board.report.post.dialects import Markup
from board.report.post.venues import ELSEWHERE, FORUM_BYTES, VENUES, Venue, VenueName
from board.workflow.planner_host import PlannerHost
from board.workflow.settings import Setting, Settings

VIDEO_HEIGHTS = 720, 1080
# None of these puts private blocks in the public text.
_MARKUPS_ELSEWHERE: tuple[Markup, ...] = "bbcode", "markdown", "text"


class Preferences:
    """The settings that shape posts, pictures and films."""

    def __init__(self, kept: Settings) -> None:
        self._settings = kept
        self.markup_elsewhere = Setting(
            kept, "post_markup", _MARKUPS_ELSEWHERE[0], _MARKUPS_ELSEWHERE
        )
        self.max_kilobytes = Setting(kept, "picture_kilobytes", 0, range(100_000))  # 0: no limit
        self.animation_type = Setting(kept, "animation_type", "gif", ("gif", "webp"))
        self.planner = PlannerHost(kept)
        self.video_height = Setting(kept, "video_height", VIDEO_HEIGHTS[0], VIDEO_HEIGHTS)

    @property
    def venue_name(self) -> VenueName | None:
        """Where the race is played, or None until the GM has said."""
        stored = self._settings.get("venue", "")
        return next((name for name in VENUES if name == stored), None)

    @property
    def venue(self) -> Venue:
        """Until the GM has said, this is "elsewhere", which keeps private parts apart."""
        return VENUES[self.venue_name or "elsewhere"]

    def choose_venue(self, name: VenueName) -> None:
        self._settings.set("venue", name)

    @property
    def markup(self) -> Markup:
        return self.markup_elsewhere.value if self.venue is ELSEWHERE else self.venue.markup

    @property
    def language(self) -> Setting[Language]:
        """The players' language. Until it has been chosen, it is that of the interface."""
        return Setting(self._settings, "post_language", self._settings.language, LANGUAGES)

    @property
    def tr(self) -> Translator:
        return translator(self.language.value)

    @property
    def picture_type(self) -> Setting[str]:
        """The format of saved pictures. "forum" is a JPEG that the forum takes."""
        for_forum = self.venue_name in (None, "forum") and not self.max_kilobytes.value
        usual = "forum" if for_forum else "png"
        return Setting(self._settings, "picture_type", usual, ("png", "jpg", "webp", "forum"))

    @property
    def picture_file(self) -> tuple[str, int | None]:
        """The suffix of a saved picture, and the most bytes that it may have."""
        if self.picture_type.value == "forum":
            return ".jpg", FORUM_BYTES
        return f".{self.picture_type.value}", self.max_kilobytes.value * 1000 or None
