import unicodedata

import pytest

from board.base.decoding import text_of
from board.base.message import RefusedError
from board.cli import main

SCENARIO = 'track = "oval"\n[[cars]]\nname = "{}"\n'


@pytest.fixture
def run(tmp_path, capsys):
    def run(content):
        (tmp_path / "s.toml").write_bytes(content)
        return main(["run", str(tmp_path / "s.toml")]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_read(encoding):
    for text in ("# я", "+3", "a = 'José 🚗'", ""):
        assert text_of(text.encode(encoding), "file") == text


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (SCENARIO.format("Лёша").encode("cp1251"), 3),
        (SCENARIO.format("René").encode("cp1252"), 3),
        (SCENARIO.format("Вера").encode() + b"# \xff", 4),
        (SCENARIO.format("Вера").encode("utf-8-sig") + b"\xff", 4),
        (SCENARIO.format("Вера").encode("utf-16")[:-1], 3),
    ],
    ids=["Russian", "Western", "a stray byte", "one after a BOM", "UTF-16 cut short"],
)
def test_any_other_file_is_refused_with_its_line_and_the_remedy(run, content, line):
    status, out, err = run(content)
    assert (status, out) == (1, "")
    assert f"s.toml: line {line} is not Unicode" in err and "save it as UTF-8" in err


def test_xml_is_read_in_the_encoding_that_it_declares():
    assert text_of("<a>René</a>".encode("cp1252"), "file", ["windows-1252"]) == "<a>René</a>"
    for resaved in ("utf-8-sig", "utf-16"):
        assert text_of("<a>Ёж</a>".encode(resaved), "file", ["windows-1251"]) == "<a>Ёж</a>"
    for unknown in ("klingon", "hex"):
        with pytest.raises(RefusedError, match="line 1"):
            text_of(b"<a/>", "file", [unknown])


def test_an_unquoted_key_may_be_decomposed(run):
    key = unicodedata.normalize("NFD", "Андрей")
    status, out, _ = run(f"{SCENARIO.format('Андрей')}[[turns]]\n{key}.speed = 2".encode())
    assert status == 0 and "speed 2" in out


@pytest.mark.parametrize(
    "text",
    [
        SCENARIO.replace("oval", r"tracks\new.tmx"),
        SCENARIO + r'design = "cars\tank.toml"',
        'house = "my\\rules.toml"\n' + SCENARIO,
    ],
)
def test_a_backslash_that_toml_takes_for_an_escape_gets_the_hint(run, text):
    status, _, err = run(text.encode())
    assert status == 1 and "write / in place of \\" in err
