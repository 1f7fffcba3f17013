"""A post that explains one event of a published turn, to settle a dispute."""

from collections.abc import Sequence

from board.base.language import Translator
from board.race.race import Race
from board.report.post.blocks import Block, Bullets, Paragraph, Post
from board.rules.model.events import Event
from board.text.explanation import explain, without_secret_shooter


def explanation_post(
    race: Race, turn: int, events: Sequence[Event], tr: Translator, with_roll: bool = False
) -> Post:
    """Explains the events of one line of the log.

    It has a roll only if the GM says so, and never names a secret shooter.
    """
    blocks: list[Block] = []
    for event in events:
        shown = without_secret_shooter(event, tr("The shooter"))
        what, terms, result = explain(shown, race.track, with_roll)
        blocks.append(Paragraph(tr("Turn {turn}. {what}", turn=turn, what=what)))
        blocks += [Bullets([tr(term) for term in terms])] if terms else []
        blocks += [Paragraph(tr(line)) for line in result]
    return Post(blocks)
