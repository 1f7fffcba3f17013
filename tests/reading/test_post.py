import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.reading import POSTS, readings, verdict
from board.base.language import LANGUAGES, translator
from board.orders.order_form import EDGES, SPEEDS, Form, form_help, order_line
from tests.reading.posts import DRIVERS, EIGHT_CLEAR, read


@pytest.mark.parametrize("path", sorted(POSTS.glob("tuning*.toml")), ids=lambda path: path.name)
def test_the_posts_that_it_was_tuned_on_stay_right(path):
    verdicts = [verdict(post, reading) for post, reading, _ in readings(path)]
    assert verdicts.count("right") >= 0.95 * len(verdicts)
    assert verdicts.count("wrong") <= 0.03 * len(verdicts)


def if_(when, then, **more):
    return {"if": {"when": when, **more, "then": then, "amend": True}}


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("[private=Шеф]Ракетой по Осе.[/private]", {"fire": ["Оса"], "secret": True}),
        ("Мастеру: стреляю в Осу", {"fire": ["Оса"], "secret": True}),
        ("Speed 4. To the GM: fire at Оса", {"speed": 4, "fire": ["Оса"], "secret": True}),
        ("Рация: Эй! Мастеру: огонь по Осе", {"say": "Эй!", "fire": ["Оса"], "secret": True}),
        ("Рация: Эй! ||огонь по Осе||", {"say": "Эй!", "fire": ["Оса"], "secret": True}),
        (
            "Две пушки по Осе, одна пушка по Коту",
            {"fire": ["Оса", "Дикий Кот"], "guns": {"Оса": 2, "Дикий Кот": 1}},
        ),
        ("Переговоры: «Уйди с дороги»", {"say": "Уйди с дороги"}),
        ("Шеф включил рацию.\n— Торможу до трёх!", {"say": "Торможу до трёх!"}),
        ("— Торможу до трёх! — пробормотал Шеф.", {}),
        ("[private=Шеф]Рация: это секрет[/private]", {}),
        ("На перекрёстке поворачиваю налево.", {"crossing": "left"}),
        ("Через 3 клетки ухожу вправо.", {"lanes": 1, "after": 3}),
        ("Тараню Осу сзади.", {"ram": "Оса", "ram_by": "rear"}),
        ("Врубаю форсаж!", {"afterburner": True}),
        ("Вхожу в поворот как можно быстрее, но без риска.", {"speed": "safe"}),
        ("Как можно быстрее, но чтобы вписаться в поворот.", {"speed": "safe"}),
        ("Газ в пол, но чтобы не вылететь с трассы.", {"speed": "safe"}),
        ("Газ в пол. Надеюсь вписаться в поворот.", {"speed": "max"}),
        ("Без риска.", {"speed": "safe"}),
        ("Плавно трогаюсь, 6 клеток, прямо.", {"speed": 6}),
        ("Не уворачиваюсь.", {"dodge": False}),
        ("Заезжаю в боксы.", {"pit": True}),
        ("Сбрасываю мину.", {"drop": "mine"}),
        ("Скорость 10, разливаю масло.", {"speed": 10, "drop": "oil"}),
        ("Drop oil, speed 10.", {"speed": 10, "drop": "oil"}),
        ("Еду на пит-стоп, скорость 4.", {"speed": 4, "pit": True}),
        ("При заносе торможу до 6.", if_("lose_control", {"speed": 6})),
        ("Если попаду под обстрел, ускоряюсь до 12.", if_("shot_at", {"speed": 12})),
        ("Объезжаю мину слева.", {"lanes": -1}),
        ("Если Кот таранит, торможу до 6.", if_("rams_me", {"speed": 6}, car="Дикий Кот")),
        ("Если по мне стреляли, стреляю в ответ.", if_("shot_at", {"fire": ["*"]})),
        ("Если потеряю управление, торможу до 5.", if_("lose_control", {"speed": 5})),
        (
            "Если Оса в зоне поражения, стреляю по ней.",
            if_("in_range", {"fire": ["Оса"]}, car="Оса"),
        ),
        ("If Nova is in range, I shoot her.", if_("in_range", {"fire": ["Nova"]}, car="Nova")),
        ("If I was shot at, I move left.", if_("shot_at", {"lanes": -1})),
        (
            "Если слева занято, остаюсь в своей полосе.",
            if_("lane_taken", {"lanes": 0}, side="left"),
        ),
        (
            "Если Оса едет быстрее 12, скорость 14.",
            if_("faster_than", {"speed": 14}, car="Оса", speed=12),
        ),
    ],
)
def test_what_the_score_does_not_compare(text, keys):
    reading = read(text)
    assert (reading.keys, reading.questions) == (keys, ())


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Тараню Кота, а не Осу.", {"ram": "Дикий Кот"}),
        ("Вместо тарана стреляю в Осу.", {"fire": ["Оса"]}),
        ("Стрелять и таранить не собираюсь.", {}),
        ("Целюсь в Осу, но не стреляю.", {}),
        ("Торможу до 7, иначе врежусь в Осу.", {"speed": 7}),
        ("В этом ходу 11, в следующем тараню Осу.", {"speed": 11}),
        ("До 12. P.S. Нет, 11.", {"speed": 11}),
        ("Ухожу с внутренней на внешнюю.", {"edge": "outer"}),
        ("до 12 тараню кота стрелять не буду", {"speed": 12, "ram": "Дикий Кот"}),
        ("огонь по коту и осе беру левее", {"fire": ["Дикий Кот", "Оса"], "lanes": -1}),
    ],
)
def test_a_denied_or_deferred_deed_is_left_out_and_commas_are_not_needed(text, keys):
    reading = read(text)
    assert (reading.keys, reading.questions) == (keys, ())


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("На третью полосу.", {"lanes": 1}),
        ("Скорость 10, перестраиваюсь в 4-й ряд.", {"speed": 10, "lanes": 2}),
        ("Со второй полосы ухожу на первую полосу.", {"lanes": -1}),
        ("Скорость 7, полоса 1", {"speed": 7, "lanes": -1}),
        ("Ухожу на полосу 4.", {"lanes": 2}),
        ("Speed 8, move to lane 3.", {"speed": 8, "lanes": 1}),
        ("Еду по второй полосе, скорость 6.", {"speed": 6}),
        ("На третью полосу не пойду. Скорость 6.", {"speed": 6}),
    ],
)
def test_a_lane_s_number_is_counted_from_the_second_lane_of_four(text, keys):
    reading = read(text)
    assert (reading.keys, reading.questions) == (keys, ())


@pytest.mark.parametrize(
    "text",
    [
        "Прижимаюсь к Осе.",
        "На пятую полосу.",
        "На вторую полосу справа.",
        "Надо бы сбавить до 7.",
        "Полный газ, но аккуратно.",
        "Газ в пол, лишь бы не вылететь!",
    ],
)
def test_what_may_be_an_order_is_asked_about(text):
    assert read(text).questions


def test_the_words_that_gave_each_part_are_marked():
    text = "Шеф зевнул. Ускоряюсь до 12 и тараню Кота."
    marks = [(mark.part, text[mark.start : mark.end]) for mark in read(text).marks]
    assert marks == [("speed", "Ускоряюсь до 12"), ("ram", "тараню Кота")]


def test_a_nickname_is_declined_like_a_name():
    assert read("Тараню деда.").questions
    assert read("Тараню деда.", nicknames={"Петрович": ["дед"]}).keys == {"ram": "Петрович"}


def test_a_word_that_fits_two_drivers_is_asked_about():
    reading = read("Тараню Кота.", drivers=["Шеф", "Дикий Кот", "Чёрный Кот"])
    assert [str(question) for question in reading.questions] == ["Is it Дикий Кот / Чёрный Кот?"]


AWKWARD = [*DRIVERS[:-1], "Таран", "Номер 7", "Левый", "Mr. X", "Если", "«Газ» в пол", "🐺", "Max"]
RIVAL = st.sampled_from(AWKWARD)


@st.composite
def orders(draw):
    pace = st.one_of(
        st.fixed_dictionaries(
            {}, optional={"speed": st.integers(0, 30) | st.sampled_from([*SPEEDS])}
        ),
        st.fixed_dictionaries({"match": RIVAL}),
        st.fixed_dictionaries({"tail": RIVAL}),
    )
    lane = st.one_of(
        st.fixed_dictionaries({}, optional={"lanes": st.integers(-7, 7).filter(bool)}),
        st.fixed_dictionaries({"edge": st.sampled_from([*EDGES])}),
    )
    rest = {
        "ram": RIVAL | st.just("*"),
        "block": RIVAL | st.just("*"),
        "afterburner": st.just(True),
        "fire": st.lists(RIVAL, min_size=1, max_size=2, unique=True),
    }
    return draw(pace) | draw(lane) | draw(st.fixed_dictionaries({}, optional=rest))


@settings(max_examples=150)
@given(orders(), st.sampled_from([*LANGUAGES]), st.sampled_from(["", *EIGHT_CLEAR.values()]))
def test_the_one_line_form_is_always_read_right_whatever_stands_above_it(keys, language, story):
    line = order_line(Form(**keys), translator(language))
    reading = read(f"{story}\n{line}", drivers=["Шеф", *AWKWARD])
    assert {key: value for key, value in reading.keys.items() if key != "say"} == keys
    assert not reading.questions


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_of_the_form_are_read_with_no_question(language):
    for line in form_help(DRIVERS[:3], translator(language))[1]:
        assert read(line).keys and not read(line).questions


def test_a_secret_shot_and_a_correction_still_count_beside_the_form():
    secret = read("Заявка: скорость 9\n[private=Шеф]огонь по Осе[/private]")
    assert secret.keys == {"speed": 9, "fire": ["Оса"], "secret": True}
    assert read("Заявка: скорость 9; влево 1\nUPD: скорость 11").keys == {"speed": 11, "lanes": -1}


WORDS = [*" ".join(EIGHT_CLEAR.values()).split(), *"\n—:()[]?*-+«»", "[quote]", "если", "не", "999"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=25))
def test_any_text_is_read_without_a_fault_and_its_marks_lie_inside_it(words):
    text = " ".join(words)
    ends = [0, *(end for mark in read(text).marks for end in mark[:2]), len(text)]
    assert ends == sorted(ends)
