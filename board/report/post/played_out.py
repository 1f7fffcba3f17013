"""Sums up the turns that the autopilots played out, for the one report that they share."""

from collections.abc import Iterator

from board.base.language import Translator
from board.report.commentary import commentary
from board.report.post.blocks import Block, Bullets, Paragraph, paragraphs
from board.rules.public.view import LapDone, PublicView, RadioLine, Wrecked


def played_out_turns(view: PublicView, tr: Translator) -> Iterator[Block]:
    """Gives the GM's story and edits, the radio, wrecks and finishes of the earlier turns."""
    if not view.played_out:
        return
    first = view.played_out[0].turn
    for turn in view.played_out:
        yield from paragraphs(turn.narration.prose)
    yield Paragraph(
        tr("Turns {first} to {last} were played out by autopilots.", first=first, last=view.turn)
    )
    lines = [
        tr("Turn {turn}: {what}", turn=turn.turn, what=what)
        for turn in view.played_out
        for what in _worth_telling(turn, tr, view.over)
    ]
    if lines:
        yield Bullets(lines)


def _worth_telling(view: PublicView, tr: Translator, is_over: bool) -> Iterator[str]:
    yield from map(tr, view.edits_before)
    for call in view.happenings:
        if isinstance(call, RadioLine):
            yield tr(
                "{car} on the radio: “{words}”", car=view.car(call.car).short_name, words=call.text
            )
    if is_over:
        return  # The story of the race and its results have the wrecks and the finishes.
    for line in commentary(view, tr, brief=True):
        cause = line.cause
        if isinstance(cause, Wrecked) or (isinstance(cause, LapDone) and cause.finished):
            yield line.text
