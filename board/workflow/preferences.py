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
    """The settings that shape posts, pictures and films. Each race has a venue of its own."""

    def __init__(self, kept: Settings, race_id: str | None = None) -> None:
        self._settings, self._race_id = kept, race_id
        self.markup_elsewhere = Setting(
            kept, "post_markup", _MARKUPS_ELSEWHERE[0], _MARKUPS_ELSEWHERE
        )
        self.max_kilobytes = Setting(kept, "picture_kilobytes", 0, range(100_000))  # 0: no limit
        self.animation_type = Setting(kept, "animation_type", "gif", ("gif", "webp"))
        self.planner = PlannerHost(kept)
        self.video_height = Setting(kept, "video_height", VIDEO_HEIGHTS[0], VIDEO_HEIGHTS)

    @property
    def venue_name(self) -> VenueName | None:
        """Where the race is played, or None until the GM has said. With no race, the last one."""
        if self._race_id is None:
            return self.last_venue
        return _venue_named(self._venues().get(self._race_id))

    @property
    def last_venue(self) -> VenueName | None:
        """The GM's last answer for any race. It is only proposed: a wrong one would leak."""
        return _venue_named(self._settings.get("venue", ""))

    @property
    def venue(self) -> Venue:
        """Returns where the race is played.

        Until the GM has said, this is "elsewhere", which keeps private parts apart.
        """
        return VENUES[self.venue_name or "elsewhere"]

    def choose_venue(self, name: VenueName) -> None:
        self._settings.set("venue", name)
        if self._race_id:
            self._settings.set("venues", self._venues() | {self._race_id: name})

    def _venues(self) -> dict[str, object]:
        return self._settings.get("venues", {})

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


def _venue_named(stored: object) -> VenueName | None:
    return next((name for name in VENUES if name == stored), None)
