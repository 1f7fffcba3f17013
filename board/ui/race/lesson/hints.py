"""What to do next in a first turn. It is read off the race, so the GM may stray and undo."""

from typing import NamedTuple

from board.base.message import Message, msg
from board.ui.race.orders.read_back import ReadBackDialog
from board.ui.race.posts.dialog import PostsDialog
from board.ui.race.session import RaceSession
from board.ui.share.sharing import Sharing

STEPS = (
    msg("Paste the posts"),
    msg("Accept the orders"),
    msg("Answer a question"),
    msg("Check and resolve"),
    msg("Review and publish"),
    msg("Copy the report"),
)
PASTE, ACCEPT, ANSWER, RESOLVE, PUBLISH, COPY, DONE = range(len(STEPS) + 1)
SAMPLES, FINISH = "lesson.samples", "lesson.finish"


class Hint(NamedTuple):
    step: int
    target: str
    """The id of the control to point at."""
    words: Message


def next_hint(session: RaceSession, sharing: Sharing, published: bool, has_samples: bool) -> Hint:
    dialog = session.app.dialogs[-1] if session.app.dialogs else None
    if published:
        hint = _after_publishing(sharing)
    elif isinstance(dialog, PostsDialog):
        return _among_posts(dialog, has_samples)
    elif isinstance(dialog, ReadBackDialog):
        words = msg("Here is every order in full. If they are what the players meant, resolve.")
        return Hint(RESOLVE, "dialog.ok", words)
    else:
        hint = _on_the_board(session, has_samples)
    if dialog:
        words = msg("Finish with this window or close it, and the lesson goes on.")
        return Hint(hint.step, "", words)
    if session.mode in ("edit", "history") and hint.step != DONE:
        words = msg("Look round as long as you like. The lit button leads back to the turn.")
        return Hint(hint.step, session.mode, words)
    return hint


def _on_the_board(session: RaceSession, has_samples: bool) -> Hint:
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
    if has_samples:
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
        words = msg("Now copy the post: the story of the turn and the standings, ready to paste.")
        return Hint(COPY, "copy_post", words)
    words = msg(
        "That was a whole turn. Play on here, or press New race on the start screen. "
        "F1 lists the keys, and the menu has this lesson."
    )
    return Hint(DONE, FINISH, words)
