"""Writes a reminder to the players who hold a turn up. It lists only names: it is safe to post."""

from collections.abc import Sequence

from board.base.language import Translator
from board.report.post.blocks import Paragraph, Post


def reminder_post(
    turn: int, silent: Sequence[str], asked: Sequence[str], deadline: str, tr: Translator
) -> Post:
    lines = []
    if silent:
        lines.append(tr("Turn {turn} is waiting for: {names}.", turn=turn, names=", ".join(silent)))
    if asked:
        lines.append(tr("{names}: please answer my question.", names=", ".join(asked)))
    if deadline:
        lines.append(tr("Posts for turn {turn} are due: {deadline}", turn=turn, deadline=deadline))
    if silent:
        lines.append(tr("A car with no post follows its standing orders."))
    return Post([Paragraph(line) for line in lines])
