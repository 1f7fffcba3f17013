import unicodedata

import pytest

from board.base.decoding import tell_notices_to, text_of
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
def test_unicode_is_read_without_a_word(encoding):
    tell_notices_to((told := []).append)
    for text in ("# я", "+3", "a = 'José 🚗'", ""):
        assert text_of(text.encode(encoding), "file") == text
    assert not told


@pytest.mark.parametrize(
    ("content", "name", "notice"),
    [
        (SCENARIO.format("Лёша").encode("cp1251"), "Лёша", "read as Windows-1251"),
        (SCENARIO.format("José").encode("cp1252"), "Jos", "read as Windows-1251"),
        (SCENARIO.format("Вера").encode() + b"# \xff", "", "read as Windows-1251"),
        (SCENARIO.format("Иван").encode() + b"# \xff", "Иван", "characters cannot be read"),
    ],
    ids=["Russian", "Western", "a stray byte", "no encoding fits"],
)
def test_a_file_that_is_not_read_as_unicode_is_said_to_be_so(run, content, name, notice):
    status, out, err = run(content)
    assert status == 0 and name in out and "s.toml" in err and notice in err


def test_the_notice_is_in_the_users_language(run, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru")
    assert "сохраните" in run(SCENARIO.format("Лёша").encode("cp1251"))[2].lower()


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
