import pytest

from board.base.message import RefusedError
from board.race.vocabulary import load_vocabulary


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
