"""The places where a race may be played, and what each of them takes."""

from dataclasses import dataclass
from typing import Literal

from board.base.message import Message, pmsg
from board.report.post.dialects import Markup

VenueName = Literal["forum", "discord", "telegram", "elsewhere"]
FORUM_BYTES = 500_000
"""The forum takes one JPEG, and drops a larger one without a word."""


@dataclass(frozen=True)
class Venue:
    title: Message
    markup: Markup
    secret_shots: Message
    """Tells a player how to order a shot that the others must not read of."""
    picture_bytes: int | None = None
    picture_is_file: bool = False
    """A picture must be attached as a JPEG file, and cannot be pasted as pixels."""
    picture_side: int | None = None
    """A picture with a longer side than this many pixels is shrunk by the place."""
    video_bytes: int | None = None


VENUES: dict[VenueName, Venue] = {
    "forum": Venue(
        pmsg("venue", "A forum with private tags"),
        "forum",
        pmsg("venue", "For a secret shot, put the fire in a private block, or in a note to me."),
        picture_bytes=FORUM_BYTES,
        picture_is_file=True,
    ),
    "discord": Venue(
        pmsg("venue", "Discord"),
        "markdown",
        pmsg("venue", "Send me a secret shot in a direct message: anyone can open a spoiler."),
        picture_bytes=10 * 2**20,
        video_bytes=10 * 2**20,
    ),
    "telegram": Venue(
        pmsg("venue", "Telegram"),
        "telegram",
        pmsg("venue", "Send me a secret shot in a direct message: anyone can open a spoiler."),
        picture_bytes=10_000_000,
        picture_side=1280,
        video_bytes=2_000_000_000,
    ),
    "elsewhere": Venue(
        pmsg("venue", "Elsewhere"),
        "text",
        pmsg("venue", "Send me a secret shot privately, and keep it out of your post."),
    ),
}
ELSEWHERE = VENUES["elsewhere"]


def venue_of(markup: Markup) -> Venue:
    """Returns the place that a markup is written for."""
    return next((venue for venue in VENUES.values() if venue.markup == markup), ELSEWHERE)
