"""What the reader makes of a post's own words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.reading import PINNED, POSTS, verdicts
from tests.reading.posts import EIGHT_CLEAR, read


def test_each_labelled_post_keeps_its_verdict():
    """If a change is for the better, pin it: python -m benchmarks.reading --pin"""
    found = [line for path in sorted(POSTS.glob("*.toml")) for line in verdicts(path)]
    assert found == PINNED.read_text(encoding="utf-8").splitlines()
    assert not [line for line in found if line.split()[2] in ("WRONG:", "LEAK:")]


def if_(when, then, **more):
    return {"if": {"when": when, **more, "then": then, "amend": True}}


def at_wasp(**guns):
    return {"fire": ["Оса"], "guns": {"Оса": guns}}


SWITCHES = [
    ("На перекрёстке поворачиваю налево.", {"crossing": "left"}),
    ("Через 3 клетки ухожу вправо.", {"lanes": 1, "after": 3}),
    ("Тараню Осу сзади.", {"ram": "Оса", "ram_by": "rear"}),
    ("Врубаю форсаж!", {"afterburner": True}),
    ("Вхожу в поворот как можно быстрее, но без риска.", {"speed": "safe"}),
    ("Газ в пол, но чтобы не вылететь с трассы.", {"speed": "safe"}),
    ("Плавно трогаюсь, 6 клеток, прямо.", {"speed": 6}),
    ("Не уворачиваюсь.", {"dodge": False}),
    ("Заезжаю в боксы.", {"pit": True}),
    ("Скорость 10, разливаю масло.", {"speed": 10, "drop": "oil"}),
    ("Drop oil, speed 10.", {"speed": 10, "drop": "oil"}),
    ("Переговоры: «Уйди с дороги»", {"say": "Уйди с дороги"}),
]
GUNS = [
    ("Одну ракету в Осу.", at_wasp(rockets=1)),
    ("Ракетой по Осе.", at_wasp(rockets=1)),
    ("Две ракеты в Осу.", at_wasp(rockets=2)),
    ("Ракетами по Осе.", at_wasp(rockets="all")),
    ("Огонь по Осе, ракеты берегу.", {"fire": ["Оса"], "save_rockets": True}),
    ("Огонь по Осе без ракет.", {"fire": ["Оса"], "save_rockets": True}),
    ("Огонь по Осе, из обоих лазеров.", at_wasp(laser="all") | {"save_rockets": True}),
    (
        "Ракету Осе, лазером по Нове.",
        {"fire": ["Оса", "Nova"], "guns": {"Оса": {"rockets": 1}, "Nova": {"laser": "all"}}},
    ),
    (
        "Одну ракету в Осу, вторую в Нову.",
        {"fire": ["Оса", "Nova"], "guns": {"Оса": {"rockets": 1}, "Nova": {"rockets": 1}}},
    ),
]
CONDITIONS = [
    ("При заносе торможу до 6.", if_("lose_control", {"speed": 6})),
    ("Если попаду под обстрел, ускоряюсь до 12.", if_("shot_at", {"speed": 12})),
    ("Если Кот таранит, торможу до 6.", if_("rams_me", {"speed": 6}, car="Дикий Кот")),
    ("Если по мне стреляли, стреляю в ответ.", if_("shot_at", {"fire": ["*"]})),
    ("Если потеряю управление, торможу до 5.", if_("lose_control", {"speed": 5})),
    ("Если Оса в зоне поражения, стреляю по ней.", if_("in_range", {"fire": ["Оса"]}, car="Оса")),
    ("If Nova is in range, I shoot her.", if_("in_range", {"fire": ["Nova"]}, car="Nova")),
    ("Если слева занято, остаюсь в своей полосе.", if_("lane_taken", {"lanes": 0}, side="left")),
    (
        "Если Оса быстрее 12, скорость 14.",
        if_("faster_than", {"speed": 14}, car="Оса", speed=12),
    ),
]
LANES = [
    ("На третью полосу.", {"lanes": 1}),
    ("Скорость 10, перестраиваюсь в 4-й ряд.", {"speed": 10, "lanes": 2}),
    ("Скорость 7, полоса 1", {"speed": 7, "lanes": -1}),
    ("Speed 8, move to lane 3.", {"speed": 8, "lanes": 1}),
    ("Еду по второй полосе, скорость 6.", {"speed": 6}),
    ("Жмусь влево, к самой стенке.", {"edge": "left"}),
]
NO_COMMAS = [
    ("до 12 тараню кота стрелять не буду", {"speed": 12, "ram": "Дикий Кот"}),
    ("не сбавляя ухожу влево", {"lanes": -1}),
    ("Скорость и полосу не меняю", {}),
]


@pytest.mark.parametrize(("text", "keys"), SWITCHES + GUNS + CONDITIONS + LANES + NO_COMMAS)
def test_a_short_post_with_nothing_left_over_is_sure(text, keys):
    reading = read(text)
    assert (reading.keys, reading.trust, reading.unread) == (keys, "sure", ())


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Одна ракета в Осу, две другие берегу.", at_wasp(rockets=1)),
        ("Тараню Кота, а не Осу.", {"ram": "Дикий Кот"}),
        ("Целюсь в Осу, но не стреляю.", {}),
        ("В этом ходу 11, в следующем тараню Осу.", {"speed": 11}),
        ("До 12. P.S. Нет, 11.", {"speed": 11}),
        ("Через 999 клеток влево.", {"lanes": -1}),
        ("Объезжаю мину слева.", {"lanes": -1}),
        ("— Торможу до трёх! — пробормотал Шеф.", {}),
        ("Шеф включил рацию.\n— Торможу до трёх!", {"say": "Торможу до трёх!"}),
    ],
)
def test_what_is_denied_deferred_or_spoken_gives_no_order_and_wants_a_check(text, keys):
    reading = read(text)
    assert (reading.keys, reading.trust) == (keys, "check")


def test_the_words_that_gave_each_part_are_marked():
    text = "Шеф зевнул. Ускоряюсь до 12 и тараню Кота."
    marks = [(mark.part, text[mark.start : mark.end]) for mark in read(text).marks]
    assert marks == [("speed", "Ускоряюсь до 12"), ("ram", "тараню Кота")]


def test_a_nickname_is_declined_like_a_name():
    assert read("Тараню деда.").trust == "check"
    assert read("Тараню деда.", nicknames={"Петрович": ["дед"]}).keys == {"ram": "Петрович"}


def test_a_word_that_fits_two_drivers_is_asked_about():
    reading = read("Тараню Кота.", drivers=["Шеф", "Дикий Кот", "Чёрный Кот"])
    assert [str(question) for question in reading.questions] == ["Is it Дикий Кот / Чёрный Кот?"]


WORDS = [
    *" ".join([*EIGHT_CLEAR.values(), *(text for text, _ in GUNS + CONDITIONS + LANES)]).split(),
    *"\n—:()[]?*-+«»",
    *("[quote]", "[private]", "||", "не", "999", "Заявка:", "Рация:", "Мастеру:", "тайно"),
]


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=25))
def test_any_text_is_read_without_a_fault_and_its_marks_lie_inside_it(words):
    text = " ".join(words)
    reading = read(text)
    ends = [0, *(end for mark in reading.marks for end in mark[:2]), len(text)]
    assert ends == sorted(ends)
    assert reading.trust == "check" or not reading.unread
