"""Where Windows differs from the systems that the program is written on."""

import pytest


def test_a_file_that_another_program_holds_is_named_as_such_and_kept(installed, race):
    (post := installed.documents / "Открытый.txt").write_text("old")
    with post.open():
        refusal = installed.run("export", race, "--post", post, status=1)
    assert "другой программе" in refusal
    assert post.read_text() == "old"
    assert not list(installed.documents.glob(".writing-*"))


@pytest.mark.parametrize(
    ("name", "words"),
    [("Кто?.txt", "недопустимый"), ("Ход: 1.txt", "недопустимый"), ("я" * 300 + ".txt", "длинное")],
    ids=["question", "colon", "long"],
)
def test_a_bad_name_is_explained_in_russian(installed, race, name, words):
    assert words in installed.run("export", race, "--post", name, status=1)


def test_a_closed_race_leaves_no_lock_file(installed, launch, race):
    program = launch(race)
    program.point("resolve")
    assert list(installed.documents.glob(".*.lock"))
    assert program.quit() == 0
    assert not list(installed.documents.glob(".*.lock"))
