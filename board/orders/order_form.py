"""Explains the exact line to the players, for the opening post."""

from collections.abc import Sequence

from board.base.language import Translator
from board.base.message import pmsg
from board.orders.line_words import line_name, templates


def form_help(drivers: Sequence[str], tr: Translator) -> tuple[str, list[str]]:
    """A description of the line, and examples that name those drivers whose names are plain."""
    about = pmsg(
        "form",
        "Write as you like. For an order that cannot be misread, end the post with one line: "
        "“Order:” and the parts that you need, with semicolons between them. What you leave out "
        "stays as it is.",
    )
    words = templates(tr)
    examples = [
        [words["speed.n"].format(n=9), words["lanes.left"].format(n=1)],
        [words["speed.safe"], words["edge.outer"]],
    ]
    if names := [name for name in drivers if line_name(name, 0, tr) == name]:
        first, last = names[0], names[-1]
        answer = f"{words['if.rams_me'].format(car=first)} {words['speed.min']}"
        examples += [
            [words["speed.max"], words["ram.car"].format(car=first)],
            [words["tail.car"].format(car=last), words["fire"].format(car=first), answer],
        ]
    return tr(about), [f"{words['heading.plain']} {'; '.join(parts)}" for parts in examples]
