import pytest

from board.base.message import RefusedError
from board.race.vocabulary import load_vocabulary
from board.reading.post import read_post
from board.reading.result import Writer


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('names = "Ёж, Колючий"', "“names” needs to be a table"),
        ('numbers = "дюжина"', "“numbers” needs to be a table"),
        ('[names]\nalike = []\nram = "шмяк*"', "“ram” does not belong under [names]"),
    ],
)
def test_words_in_the_wrong_place_are_not_passed_over(tmp_path, text, cause):
    (path := tmp_path / "vocabulary.toml").write_text(text, encoding="utf-8")
    with pytest.raises(RefusedError) as refused:
        load_vocabulary(path)
    assert cause in str(refused.value.message)


def test_a_word_under_a_sense_of_the_released_version_still_counts(tmp_path):
    text = 'throw = "шваркать"\nonly = "токмо"\nor = "али"\nfigurative = "грезить"'
    (path := tmp_path / "vocabulary.toml").write_text(text, encoding="utf-8")
    writer = Writer("Шеф", {"Шеф": 5, "Оса": 5})
    reading = read_post("Токмо шваркаю Осу.", writer, load_vocabulary(path))
    assert (reading.keys, reading.trust) == ({"ram": "Оса"}, "sure")
