"""Every text in the source has its Russian, with the same values in it."""

import ast
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from board.base.files import ASSETS
from board.base.language import system_language, translator
from board.base.message import msg, nmsg

SOURCE = Path(__file__).parent.parent / "board"
CATALOGUE = translator("ru").catalogue


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def texts_in_source():
    """Yields (context, English, plural English or None, file)."""
    for path in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(node, ast.Call):
                continue
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            words = [a.value if isinstance(a, ast.Constant) else None for a in node.args]
            where = path.relative_to(SOURCE).as_posix()
            if name in ("tr", "msg") and words and words[0]:
                yield None, words[0], None, where
            elif name == "nmsg" and words[0]:
                yield None, words[0], words[1], where
            elif name == "pmsg" and words[1]:
                yield words[0], words[1], None, where


TEXTS = [
    text
    for text in texts_in_source()
    if any(c.isalpha() for literal, *_ in Formatter().parse(text[1]) for c in literal)
]


def test_every_text_is_translated():
    missing = [f"{file}: {text}" for ctx, text, _, file in TEXTS if (ctx, text) not in CATALOGUE]
    assert not missing, "\n".join(missing)


def test_translations_show_the_same_values_and_have_three_plural_forms():
    for context, text, plural, _ in TEXTS:
        forms = CATALOGUE.get((context, text))
        if forms:
            assert len(forms) == (3 if plural else 1), text
            for form in forms:
                assert fields(form) - {"n"} == fields(plural or text) - {"n"}, text


def test_no_translation_is_unused():
    unused = set(CATALOGUE) - {(context, text) for context, text, _, _ in texts_in_source()}
    assert not unused, "\n".join(text for _, text in unused)


def test_no_text_has_two_translations():
    found = defaultdict(set)
    for path in (ASSETS / "translations" / "ru").glob("*.po"):
        with path.open("rb") as file:
            for entry in read_po(file):
                if entry.id:
                    found[entry.context, entry.id].add(entry.string)
    assert {key: forms for key, forms in found.items() if len(forms) > 1} == {}


def test_the_catalogue_is_what_babel_reads():
    read = {}
    for path in (ASSETS / "translations" / "ru").glob("*.po"):
        with path.open("rb") as file:
            for entry in filter(lambda entry: entry.id, read_po(file)):
                if entry.pluralizable:
                    read[entry.context, entry.id[0]] = tuple(entry.string)
                else:
                    read[entry.context, entry.id] = (entry.string,)
    assert read == CATALOGUE


@pytest.mark.parametrize(
    ("count", "russian"),
    [(1, "1 круг"), (3, "3 круга"), (5, "5 кругов"), (12, "12 кругов"), (21, "21 круг")],
)
def test_russian_plurals_agree_with_their_number(count, russian):
    assert translator("ru")(nmsg("{n} lap", "{n} laps", count)) == russian


def test_a_value_that_looks_like_a_template_stays_text():
    assert translator("ru")(msg("{name}", name="{0} %s {name}")) == "{0} %s {name}"


@pytest.mark.parametrize(("name", "language"), [("ru_RU.UTF-8", "ru"), ("de_DE", "en")])
def test_the_language_follows_the_system(monkeypatch, name, language):
    for key in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(key, raising=False)
    monkeypatch.setenv("LANG", name)
    assert system_language() == language
