"""Splits a line of text into stretches that one font draws, as they stand from left to right."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from board.render.paint import fonts

EMOJI = "emoji"
_PLAIN = re.compile("[ -~\xa0-\xac\xae-\xffЀ-џ–—…−№•]*")
_SELECTORS = re.compile("[\ufe00-\ufe0f\u20e3\U000e0100-\U000e01ef]")
_BRACKETS_IN_A_NAME = r"[\p{bc=R}\p{bc=AL}]\P{bc=L}*\p{Ps}\P{bc=L}*?\p{Pe}"


class FontRun(NamedTuple):
    face: str
    text: str  # in the order of reading; for an emoji, the name of its picture
    backwards: bool = False


_NO_GLYPH = FontRun(fonts.MAIN, "•")


def clusters(text: str) -> list[str]:
    """What a reader takes for one character each: a letter with its accents, or a flag."""
    if _PLAIN.fullmatch(text):
        return list(text)
    import regex

    return regex.findall(r"\X", text)


def runs(line: str) -> list[FontRun]:
    if _PLAIN.fullmatch(line):
        return [FontRun(fonts.MAIN, line)]
    glyphs = [glyph for cluster in clusters(line) if (glyph := _glyph(cluster))]
    if any(glyph.face in (fonts.HEBREW, fonts.ARABIC) for glyph in glyphs):
        glyphs = _reordered(glyphs)
    found: list[FontRun] = []
    for (face, backwards), group in groupby(glyphs, lambda glyph: (glyph.face, glyph.backwards)):
        if face == EMOJI:
            found += group
        else:
            texts = [glyph.text for glyph in group]
            found.append(FontRun(face, "".join(texts[::-1] if backwards else texts), backwards))
    return found


@lru_cache(4096)
def _glyph(cluster: str) -> FontRun | None:
    import regex

    if cluster.isspace():
        return FontRun(fonts.MAIN, " ")
    # Signs such as © and ↔ are text unless they are marked as emoji, or no font has them.
    pictured = regex.search(r"[\p{Emoji_Presentation}\ufe0f\u20e3]|[^\0-\u27ff]", cluster)
    if pictured and (emoji := _emoji(cluster)):
        return emoji
    shown = _SELECTORS.sub("", unicodedata.normalize("NFC", cluster))
    shown = "".join(c for c in shown if unicodedata.category(c) not in ("Cc", "Cf"))
    if not shown:
        return None
    undrawable = unicodedata.category(shown[0]) in ("Cs", "Co", "Cn")
    face = None if undrawable else fonts.face_with(shown[0])
    return FontRun(face, shown) if face else _emoji(cluster) or _NO_GLYPH


def _emoji(cluster: str) -> FontRun | None:
    name = fonts.emoji_name(cluster)
    return FontRun(EMOJI, name) if name else None


def _reordered(glyphs: list[FontRun]) -> list[FontRun]:
    """Orders glyphs from left to right by Unicode's bidirectional algorithm.

    A line with any left-to-right word is one of our sentences, even if a name begins it.
    """
    import regex
    from bidi import algorithm

    letters = "".join("•" if glyph.face == EMOJI else glyph.text[0] for glyph in glyphs)
    level = int("L" not in map(unicodedata.bidirectional, letters))
    line = algorithm.get_empty_storage() | {"base_level": level, "base_dir": "LR"[level]}
    algorithm.get_embedding_levels(letters, line)
    for letter, glyph in zip(line["chars"], glyphs, strict=True):
        letter["glyph"] = glyph
    # This library predates the rule that keeps a closing bracket with its pair.
    for pair in regex.finditer(_BRACKETS_IN_A_NAME, letters):
        line["chars"][pair.end() - 1]["type"] = "R"
    for step in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
        algorithm.reorder_resolved_levels,
    ):
        step(line, False)
    # The font mirrors the brackets of a run that it draws backwards.
    return [
        letter["glyph"]._replace(backwards=letter["level"] % 2 == 1) for letter in line["chars"]
    ]
