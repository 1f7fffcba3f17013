"""Sorts the posts of a pasted thread: the GM's own, those of other turns, and this turn's."""

from collections.abc import Sequence
from typing import NamedTuple

from board.race.race import Race
from board.reading.record import PlayerPost
from board.reading.thread.authors import is_master
from board.reading.thread.matching import SHORTEST_ALIKE, Earlier, PastPosts
from board.report.post.recognising import has_house_rules, is_reminder, labels, report_in

_TURNS_REMEMBERED = 10


class Sorted(NamedTuple):
    current: list[PlayerPost]
    """Text that is hardly a player's post is among them as left out, in case it is one."""
    past: list[PlayerPost]
    """Posts of other turns that the race does not have."""


def sort_posts(posts: Sequence[PlayerPost], race: Race) -> Sorted:
    """Separates this turn's posts from the rest of a thread.

    They are those after the last report, and after the last post of a past turn.
    """
    reports = _reports(posts, race.published)
    players = _players(posts, reports)
    past_posts = _past_posts(race)
    earlier = {n: old for n in players if (old := past_posts.find(posts[n]))}
    last_old = max((n for n, old in earlier.items() if old.certain), default=-1)
    window = _window(posts, reports, last_old, race.published)
    found = Sorted([posts[n].but(state="left_out") for n in reports if posts[n].driver], [])
    for place in players:
        post, old = posts[place], earlier.get(place)
        inside = window.start < place < window.end
        if not post.driver and (is_master(post.author) or (not post.author and len(posts) > 1)):
            found.current.extend([post.but(state="left_out")] if inside else [])
        elif not inside:
            found.past.extend([] if old else [post])
        elif not (old and _posts_again(posts, place)):
            found.current.append(post.but(other_turn=_other_turn(post, place, old, window)))
    return found


class _Window(NamedTuple):
    """The stretch of a thread that has the open turn's posts, by the places on either side."""

    start: int
    end: int
    doubtful_until: int
    """Up to here, posts stand above a correction or under a report that is not the latest."""
    turn: int
    """The turn that its report calls for."""


def _window(
    posts: Sequence[PlayerPost], reports: dict[int, int], last_old: int, published: int
) -> _Window:
    last, turn = max(reports.items(), default=(-1, published))
    first = min((n for n in reports if reports[n] == turn), default=-1)
    end = _next_report(posts, last, turn)
    outdated = turn < published and last_old < last
    return _Window(max(first, last_old), end, end if outdated else last, turn + 1)


def _other_turn(post: PlayerPost, place: int, old: Earlier | None, window: _Window) -> int | None:
    if old and (post.stamp or len(post.text) >= SHORTEST_ALIKE):
        return old.turn
    return window.turn if place < window.doubtful_until else None


def _reports(posts: Sequence[PlayerPost], published: int) -> dict[int, int]:
    """The turn of each report, by its place. They end with that of the last published turn."""
    found: dict[int, int] = {}
    for place, post in enumerate(posts):
        if not (report := report_in(post.text)):
            continue
        if report.turn > published and published in found.values():
            break
        # A player may copy a heading, and a quotation loses its marks in a plain copy.
        posters = {posts[n].author for n, turn in found.items() if turn == report.turn}
        original = not posters or post.author in posters or is_master(post.author)
        by_player = post.driver or len(posts) == 1
        if original and (report.whole or not by_player):
            found[place] = report.turn
    return found


def _next_report(posts: Sequence[PlayerPost], after: int, turn: int) -> int:
    """Where the open turn's posts end, in a thread that has gone on past a reopened turn."""
    later = ((n, report_in(posts[n].text)) for n in range(after + 1, len(posts)))
    ends = (n for n, report in later if report and report.whole and report.turn > turn)
    return next(ends, len(posts))


def _players(posts: Sequence[PlayerPost], reports: dict[int, int]) -> list[int]:
    """The places of the posts that are not the GM's, whatever name the GM posts under."""
    ours = {n for n, post in enumerate(posts) if is_reminder(post.text)} | reports.keys()
    ours |= {n for n, post in enumerate(posts) if not post.driver and has_house_rules(post.text)}
    masters = {posts[n].author for n in ours}
    for place, post in enumerate(posts):
        # A log with no times is split at the report's own "Gap: …".
        goes_on = place - 1 in ours and not post.stamp and post.author in labels()
        # There, «Мастер: …» may also be a player's line to the GM.
        by_master = post.stamp and is_master(post.author)
        if not post.driver and (goes_on or by_master or post.author in masters):
            ours.add(place)
    return [place for place in range(len(posts)) if place not in ours]


def _past_posts(race: Race) -> PastPosts:
    turns = range(race.published, max(0, race.published - _TURNS_REMEMBERED), -1)
    return PastPosts((turn, post) for turn in turns for post in race.turn(turn).posts.values())


def _posts_again(posts: Sequence[PlayerPost], place: int) -> bool:
    """Says whether a post with no time is followed by another of its author's.

    In a log with no times, that makes a known post an old one.
    """
    post = posts[place]
    return not post.stamp and any(later.author == post.author for later in posts[place + 1 :])
