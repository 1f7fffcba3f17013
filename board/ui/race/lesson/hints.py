"""What to do next in a first turn. It is read off the race, so the GM may stray and undo."""

from typing import NamedTuple

from board.base.message import Message, msg
from board.ui.race.orders.read_back import ReadBackDialog
from board.ui.race.posts.dialog import PostsDialog
from board.ui.race.session import RaceSession
from board.ui.share.parts_dialog import PartsDialog
from board.ui.share.sharing import Sharing
from board.ui.share.venue_dialog import VenueDialog

STEPS = (
    msg("Read the odds"),
    msg("Paste the posts"),
    msg("Accept the orders"),
    msg("Check the other posts"),
    msg("Check and resolve"),
    msg("Review and publish"),
    msg("Copy the report"),
)
ODDS, PASTE, ACCEPT, ANSWER, RESOLVE, PUBLISH, COPY, DONE = range(len(STEPS) + 1)
GO_ON, SAMPLES, FINISH = "lesson.go_on", "lesson.samples", "lesson.finish"


class Hint(NamedTuple):
    step: int
    target: str
    """The id of the control to point at."""
    words: Message


class LessonProgress(NamedTuple):
    """What the GM has done in the lesson that the race does not show."""

    has_read_odds: bool = False
    has_samples: bool = False


def next_hint(
    session: RaceSession, sharing: Sharing, published: bool, progress: LessonProgress
) -> Hint:
    """Returns what to press now, and why."""
    dialog = session.app.dialogs[-1] if session.app.dialogs else None
    if published and isinstance(dialog, VenueDialog):
        words = msg(
            "Say where you play: that decides how the private parts of a post reach the players. "
            "For this lesson, choose the forum."
        )
        return Hint(COPY, "venue.forum", words)
    if published and isinstance(dialog, PartsDialog):
        words = msg("Here you would post the public part, and send each private one to its player.")
        return Hint(COPY, "dialog.close", words)
    if published:
        hint = _after_publishing(sharing)
    elif isinstance(dialog, PostsDialog):
        return _among_posts(dialog, progress.has_samples)
    elif isinstance(dialog, ReadBackDialog):
        words = msg("Here is every order in full. If they are what the players meant, resolve.")
        return Hint(RESOLVE, "dialog.ok", words)
    else:
        hint = _on_the_board(session, progress)
    if dialog:
        words = msg("Finish with this window or close it, and the lesson goes on.")
        return Hint(hint.step, "", words)
    if session.mode in ("edit", "history") and hint.step != DONE:
        words = msg("Look round as long as you like. The lit button leads back to the turn.")
        return Hint(hint.step, session.mode, words)
    return hint


def _on_the_board(session: RaceSession, progress: LessonProgress) -> Hint:
    race = session.race
    if race.draft:
        words = msg(
            "This is a draft that only you see. To overrule a roll, click its line in the log. "
            "When you are content, press Publish: the turn becomes final."
        )
        return Hint(PUBLISH, "publish", words)
    if any(post.state == "waiting" and post.driver for post in race.posts.values()):
        return Hint(ANSWER, "posts", msg("A post still waits for you. Press Posts."))
    if not session.waiting and not session.car:
        words = msg(
            "The panel reads every order back, and the board shows where they lead. "
            "Check them, then press Resolve turn to roll the dice."
        )
        return Hint(RESOLVE, "resolve", words)
    if not session.waiting or any(post.driver for post in race.posts.values()):
        words = msg("A click on a lit cell gives the selected car an order. Then resolve the turn.")
        return Hint(RESOLVE, "resolve", words)
    if not (progress.has_read_odds or progress.has_samples):
        words = msg(
            "The selected car can reach the marked cells. A number is the chance, in percent, to "
            "get there cleanly, and the player is told it too. Point at a cell to see the checks."
        )
        return Hint(ODDS, GO_ON, words)
    if progress.has_samples:
        words = msg("They are on the clipboard. Press Posts, or Ctrl+V, and the board reads them.")
        return Hint(PASTE, "posts", words)
    return _copy_samples()


def _copy_samples() -> Hint:
    words = msg(
        "You are the game master, and the players have posted their moves. In a real race you "
        "would copy the forum thread now. Copy our sample posts instead."
    )
    return Hint(PASTE, SAMPLES, words)


def _among_posts(dialog: PostsDialog, has_samples: bool) -> Hint:
    inbox = dialog.inbox
    if not any(entry.post.driver for entry in inbox.entries):
        words = msg("They are on the clipboard. Press Paste.")
        return Hint(PASTE, "posts.paste", words) if has_samples else _copy_samples()
    if inbox.unread or (inbox.trusted and not dialog.page):
        words = msg(
            "The board has understood every word of these posts, so you can trust their orders. "
            "Accept them all at once."
        )
        return Hint(ACCEPT, "dialog.ok", words)
    if (page := dialog.page) and page.entry.waits and page.entry.proposal.can_open:
        words = msg(
            "In a post that wants a look, a shot is secret and speech is held back until you open "
            "them. This player hides nothing, so accept the post in the open."
        )
        return Hint(ANSWER, "dialog.open", words)
    if page and page.entry.waits and page.entry.proposal.unread:
        words = msg(
            "Underlined words gave the order on the right. Words in a dashed frame were not used: "
            "click them to say what they mean, or accept the order as it is."
        )
        return Hint(ANSWER, "dialog.ok", words)
    if inbox.waiting:
        words = msg(
            "The other posts want a look, one at a time. Compare the marked words with the order "
            "and the move beside them. Accept it as it is, or change it first."
        )
        return Hint(ANSWER, "dialog.ok", words)
    return Hint(ANSWER, "dialog.close", msg("No question is left. Close the posts."))


def _after_publishing(sharing: Sharing) -> Hint:
    if not sharing.is_copied("picture"):
        words = msg(
            "The turn is published. Copy its picture: in a real race you would now paste it into "
            "the forum. It shows nothing secret."
        )
        return Hint(COPY, "copy_picture", words)
    if not sharing.is_copied("post"):
        words = msg("Now copy the post: the events, the standings, and a part for each driver.")
        return Hint(COPY, "copy_post", words)
    words = msg(
        "That was a whole turn. Play on here, or press New season on the start screen. "
        "F1 lists the keys, and the menu has this lesson."
    )
    return Hint(DONE, FINISH, words)
