"""The words from which the planner's page joins an exact line. They hold no rule."""

import re

from board.base.language import Translator
from board.orders import parts
from board.orders.parts import PARTS, filled
from board.orders.phrases import PHRASES, is_line_word
from board.rules.model.kinds import ANYONE

# A forum or a chat would take these for markup, or they would close the quotation marks.
_UNSAFE = re.compile(r'[*_~|`<>\\\[\]«»"“”@#:]')
_WORDS_ONLY = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")


def templates(tr: Translator) -> dict[str, str]:
    """Each phrase by its id, with `{n}`, `{car}`, `{text}` and `{guns}` left to be filled."""
    found = {key: phrase.template(tr) for key, phrase in PHRASES.items() if phrase.words}
    found |= {f"{key}.anyone": tr(PARTS[key].say(ANYONE)) for key in ("ram", "block")}
    quoted = filled(parts.QUOTED, text="{text}")
    return found | {"with_guns": "({guns})", "radio": tr(filled(parts.RADIO, text=quoted))}


def line_name(name: str, number: int, tr: Translator) -> str:
    """A driver's name in a line: quoted if it is odd, the car's number if markup would eat it."""
    if _UNSAFE.search(name):
        return tr(filled(parts.CAR_NUMBER, n=number))
    if _WORDS_ONLY.fullmatch(name) and not any(map(is_line_word, re.split("[ '-]", name))):
        return name
    return tr(filled(parts.QUOTED, text=name))
