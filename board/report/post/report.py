"""The report of a turn. That of the grid opens the thread."""

from collections.abc import Iterator, Sequence

from board.base.language import Translator
from board.base.message import Message, joined, pmsg
from board.report.commentary import commentary
from board.report.conditions import conditions
from board.report.post.blocks import Block, Bullets, Heading, Paragraph, Post, Text, paragraphs
from board.report.post.closing import race_story, records_and_awards
from board.report.post.introduction import introduction, rules_in_brief
from board.report.post.odds import odds_legend
from board.report.post.played_out import played_out_turns
from board.report.post.private import private_block
from board.report.post.standings import standings, weapons
from board.report.post.tables import shortened
from board.report.post.venues import ELSEWHERE, Venue
from board.report.season.table import season_in_report
from board.report.wording import race_title, stage
from board.rules.public.private_report import PrivateReport
from board.rules.public.view import PublicView, RadioLine

# A longer one would push the stage, by which a pasted report is known, out of the heading.
_LONGEST_TITLE = 100


def turn_post(
    view: PublicView, reports: Sequence[PrivateReport], tr: Translator, venue: Venue = ELSEWHERE
) -> Post:
    """Writes a turn's report. Its public part is made from the view alone."""
    private = {report.car: list(private_block(view, report, tr)) for report in reports}
    return Post(list(_public(view, tr, venue)), dict(private))


def _public(view: PublicView, tr: Translator, venue: Venue) -> Iterator[Block]:
    yield Heading(f"{shortened(race_title(view), _LONGEST_TITLE)} — {tr(stage(view))}")
    yield from _correction(view, tr)
    yield from _events(view, tr) if view.turn else introduction(view, tr)
    if view.over:
        yield from race_story(view, tr)
    yield from standings(view, tr)
    yield from records_and_awards(view, tr) if view.over else weapons(view, tr)
    yield from season_in_report(view, tr)
    if not view.turn:
        yield from rules_in_brief(view, tr, venue)
    if view.cars and not view.over:
        yield odds_legend(view, tr)
    # A GM who never posts the grid starts with turn 1, so both carry the hash.
    if view.dice_hash and view.turn <= 1:
        yield Heading(tr("Hash of the dice secret"))
        yield Paragraph(tr("Keep it: after the race it lets anyone check the rolls."))
        yield Paragraph(view.dice_hash)
    if lines := conditions(view):
        yield Paragraph(
            tr("For turn {turn}. {conditions}.", turn=view.turn + 1, conditions=joined(". ", lines))
        )
    if view.deadline and not view.over:
        turn, due = view.turn + 1, view.deadline
        yield Paragraph(tr("Posts for turn {turn} are due: {deadline}", turn=turn, deadline=due))


def _correction(view: PublicView, tr: Translator) -> Iterator[Block]:
    if view.correction:
        yield Paragraph(tr("Correction: this replaces the earlier report of this turn."))
    if view.correction and view.narration.reason:
        yield Paragraph(tr("Reason: {reason}", reason=view.narration.reason))
    if view.corrected:
        yield Bullets([tr(line) for line in view.corrected])


def _events(view: PublicView, tr: Translator) -> Iterator[Block]:
    """Yields the GM's story, and all that happened in order of time."""
    yield from paragraphs(view.narration.prose)
    yield from played_out_turns(view, tr)
    yield from _listed(tr("Before the turn, by the GM's ruling"), view.edits_before, tr)
    yield from _listed(tr("What happened"), [line.fragments for line in commentary(view, tr)], tr)
    radio = [
        f"{view.car(call.car).short_name}: {call.text}"
        for call in view.happenings
        if isinstance(call, RadioLine)
    ]
    yield from _listed(tr(pmsg("post", "Radio")), radio, tr)
    yield from _listed(tr("After the turn, by the GM's ruling"), view.edits_after, tr)


def _listed(title: str, lines: Sequence[Text | Message], tr: Translator) -> Iterator[Block]:
    if lines:
        yield Heading(title)
        yield Bullets([tr(line) if isinstance(line, Message) else line for line in lines])
