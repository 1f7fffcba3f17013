"""The grades of trust, what is held back for want of it, and what the GM does with a leftover."""

import pytest

from board.base.language import LANGUAGES, translator
from board.orders.keys import order_keys
from board.race.vocabulary import keep, load_vocabulary, own_vocabulary_path
from board.reading.proposal import Reader
from board.reading.record import PlayerPost
from board.reading.summary import summary
from board.rules.model.orders import Condition, Driving, Order
from tests.orders.two_lines import write_lines
from tests.reading.posts import EIGHT_CLEAR, field, read


@pytest.fixture
def race(tmp_path):
    with field(tmp_path) as race:
        yield race


def reader(race):
    return Reader(race.state, race.nicknames, load_vocabulary())


def propose(race, text, given=None, meanings=(), **fields):
    post = PlayerPost(author="Шеф", driver="Шеф", text=text, **fields)
    return reader(race).propose(post, given, given is None, meanings=meanings)


def left_over(text):
    return [text[piece.start : piece.end] for piece in read(text).unread]


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("Скорость 11 или 12.", ["11 или"]),
        ("До 12, срезаю по траве.", ["срезаю по траве"]),
        ("До 12. Стреляю.", ["Стреляю"]),
        ("Скорость 10, Осе гостинец.", ["Осе гостинец"]),
        ("влево, потом ещё влево.", ["влево"]),
        ("влево не стреляю", ["влево"]),
        ("Ускоряюсь до 7.", ["Ускоряюсь"]),
        ("Скорость 10 🚀", ["🚀"]),
        # The reader takes these for a memory, a question, speech and a quotation.
        ("Скорость 10. Раньше Осы торможу до 5.", ["Раньше Осы торможу до 5"]),
        ("Скорость 10. Тараню Осу?", ["Тараню Осу"]),
        ("Скорость 10.\n— Огонь по Осе!", ["Огонь по Осе"]),
        ("> ракетой по Осе\nСкорость 10.", ["ракетой по Осе"]),
    ],
)
def test_what_was_not_used_is_left_over_whatever_the_reader_took_it_for(text, pieces):
    assert (read(text).trust, left_over(text)) == ("check", pieces)


def test_of_a_long_story_only_the_telling_words_are_listed():
    text = "Солнце медленно садилось за старые трибуны, пахло гарью. Где-то выла Оса. Скорость 10."
    assert left_over(text) == ["Где-то выла Оса"]
    assert str(read(text).reason) == "The post has much story, and an order may hide in it."


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Ну ладно.",
        "На пятую полосу.",
        "В левый ряд.",
        "Огонь по Осе и Нове ракетами.",
        "1 " * 500,
    ],
    ids=range(6),
)
def test_a_post_with_no_order_or_an_open_value_wants_a_check_and_says_why(text):
    reading = read(text)
    assert reading.trust == "check" and (reading.reason or reading.questions)


ORDERS = [
    Order(speed=9, lanes=-1, ram="Дикий Кот", ram_by="side", say="Тараню всех, мастер!"),
    Order(speed="safe", fire=("Оса", "Nova"), guns={"Оса": {"rockets": 1}}, secret=("Nova",)),
    Order(
        tail="Седая", condition=Condition(when="shot_at", fire=("*",), then=Driving(tail="Седая"))
    ),
]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("order", ORDERS, ids=range(len(ORDERS)))
def test_the_line_that_the_board_writes_is_exact_whatever_story_stands_round_it(order, language):
    numbers = {name: number for number, name in enumerate(EIGHT_CLEAR, 1)}
    public, private = write_lines(order, translator(language), numbers, turn=1)
    lines = f"{public}\n[private=Шеф]{private}[/private]" if private else public
    for story in EIGHT_CLEAR.values():
        reading = read(f"{story}\n{lines}\nШеф вспомнил, как таранил Осу.")
        assert reading.trust == "exact"
        assert reading.keys.items() >= order_keys(order).items()
        assert reading.keys.keys() - order_keys(order).keys() <= {"say"}


@pytest.mark.parametrize(
    ("text", "trust", "keys"),
    [
        ("**Заявка скорость 7, таран Дикого Кота**", "exact", {"speed": 7, "ram": "Дикий Кот"}),
        (
            "Заявка: скорость 7\n[private=Шеф]по Осе огонь[/private]",
            "exact",
            {"speed": 7, "fire": ["Оса"], "secret": True},
        ),
        ("Заявка: +2, левее", "sure", {"speed": 11, "lanes": -1}),
        ("Заявка на ход 2: скорость 7", "check", {"speed": 7}),
        ("Заявка на ход 2: +2", "check", {"speed": 11}),
        ("Заявка: скорость 7; прыжок через газон", "check", {"speed": 7}),
        ("Заявка: скорость 7; влево 1\nUPD: скорость 11", "check", {"speed": 11, "lanes": -1}),
        ("Заявка: скорость 7\nОтмена.", "check", {"speed": 7}),
        ("Заявка: скорость 7; таран Оса\nЗаявка: скорость 7", "check", {"speed": 7}),
        ("Заявка: скорость 7\n[private=Шеф]Осе подарочек[/private]", "check", {"speed": 7}),
        ("[quote]Заявка: скорость 7[/quote]\nДо 10.", "sure", {"speed": 10}),
    ],
)
def test_a_line_is_exact_only_if_all_of_it_is_understood_and_nothing_amends_it(text, trust, keys):
    reading = read(text)
    assert (reading.trust, reading.keys) == (trust, keys)


@pytest.mark.parametrize(
    "text",
    [
        "Скорость 9.\nМастеру:\n\nОгонь по Осе.\n\nРация: я стрелял",
        "Скорость 9. Мастеру (в приват): огонь по Осе.",
        "Speed 4. To the GM: fire at Оса",
        "Огонь по Осе. Тайно.",
        "[spoiler=Для своих]Огонь по Осе. Рация: это я[/spoiler]",
        "[скрыть]Огонь по Осе.[/скрыть]",
        "||" + "Мотор гудит. " * 200 + "Огонь по Осе.||",
        "||Огонь по Осе.",
        "Мастеру: Заявка: скорость 9; огонь Оса",
    ],
    ids=range(9),
)
def test_what_the_player_marks_private_stays_so_even_in_a_post_that_is_opened(race, text):
    keys = propose(race, text, released=True).keys
    assert (keys["fire"], keys["secret"], keys.get("say")) == (["Оса"], True, None)


@pytest.mark.parametrize(
    "text",
    [
        "Огонь по Осе, и чтоб шито-крыто.\nРация: Эй!",
        "Огонь по Осе 🤫\nРация: Эй!",
        "Для твоих глаз:\nЗаявка: огонь Оса; рация «Эй!»",
        "Заявка: огонь Оса; рация «Эй!»\nИ пусть никто не узнает.",
    ],
)
def test_a_wording_that_is_not_known_keeps_the_shot_secret_until_the_gm_opens_it(race, text):
    held, opened = propose(race, text), propose(race, text, released=True)
    assert (held.trust, held.can_open, held.held_speech) == ("check", True, "Эй!")
    assert (held.order.secret, held.order.say) == (True, "")
    assert (opened.order.secret, opened.order.say) == (False, "Эй!")


def test_the_shot_of_an_if_is_held_back_too(race):
    order = propose(race, "Шеф зевнул. Если Оса таранит, стреляю в неё.").order
    assert (order.condition.fire, order.condition.secret) == (("Оса",), True)


@pytest.mark.parametrize(
    "text",
    [
        "Шеф выключил рацию. «Осу я сброшу с моста», — подумал он.",
        "По закрытому каналу Осе: «Вдвоём бьём Нову»",
        "Рация (Осе): бьём Нову",
        "— Бьём Нову, — сказал Шеф Осе по рации.",
    ],
)
def test_speech_that_is_not_plainly_for_all_is_not_proposed(race, text):
    assert "say" not in propose(race, f"Скорость 7.\n{text}", released=True).keys


def test_speech_in_the_story_of_an_exact_post_waits_to_be_opened(race):
    proposal = propose(race, "— Эй! — крикнул Шеф в рацию.\nЗаявка: скорость 7")
    assert (proposal.trust, proposal.keys, proposal.held_speech) == ("exact", {"speed": 7}, "Эй!")


FIRST = Order(speed=8, lanes=-1, fire=("Nova",))


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Всё как раньше, и ещё стреляю в Осу.", FIRST.but(fire=("Nova", "Оса"))),
        ("Same as before, and also fire at Оса.", FIRST.but(fire=("Nova", "Оса"))),
        ("Всё так же, стреляю в Осу.", FIRST.but(fire=("Оса",))),
        ("Не стреляю.", FIRST.but(fire=())),
    ],
)
def test_a_second_post_that_changes_only_the_fire_keeps_the_driving(race, text, order):
    proposal = propose(race, text, FIRST)
    assert (proposal.trust, proposal.role, proposal.order) == ("sure", "addition", order)


def test_the_same_as_before_needs_a_first_post_and_the_same_speed_is_ambiguous_after_one(race):
    assert propose(race, "Всё как раньше, и ещё стреляю в Осу.").questions
    assert propose(race, "Скорость прежняя, тараню Осу.", FIRST).questions


def choose(race, text, kind, value):
    """Returns the meaning of the post's first leftover, and the proposal once it is given."""
    (meaning,) = [m for m in propose(race, text).unread[0].meanings if m[2:] == (kind, value)]
    return meaning, propose(race, text, meanings=[meaning])


@pytest.mark.parametrize(
    ("text", "kind", "value", "keys"),
    [
        ("До 8. Стреляю.", "fire", "Оса", {"speed": 8, "fire": ["Оса"], "secret": True}),
        ("Чуть приторможу.", "speed", 4, {"speed": 4}),
        ("До 8, роняю гостинец.", "drop", "mine", {"speed": 8, "drop": "mine"}),
        ("До 8, прыгаю через канаву.", "stunt", "", {"speed": 8}),
        ("До 8, пою.", "nothing", "", {"speed": 8}),
    ],
)
def test_a_meaning_changes_the_order_and_explains_the_leftover(race, text, kind, value, keys):
    _, proposal = choose(race, text, kind, value)
    assert (proposal.keys, proposal.unread, proposal.trust) == (keys, (), "check")
    assert proposal.stunts == (("прыгаю через канаву",) if kind == "stunt" else ())


def test_a_target_given_to_private_words_stays_secret_when_the_post_is_opened(race):
    text = "До 8. [private]Осе гостинец[/private]"
    meaning, _ = choose(race, text, "fire", "Оса")
    assert propose(race, text, meanings=[meaning], released=True).order.secret is True


@pytest.mark.parametrize(
    ("text", "kind", "value", "later", "keys"),
    [
        ("Тараню деда.", "ram", "Петрович", "Огонь по деду.", {"fire": ["Петрович"]}),
        ("Шмякаю Осу.", "ram", "Оса", "Шмякаю Кота.", {"ram": "Дикий Кот"}),
        ("Роняю гостинец.", "drop", "mine", "Оставляю гостинец.", {"drop": "mine"}),
        ("До 8, пою.", "nothing", "", "До 7, пою.", {"speed": 7}),
    ],
)
def test_what_the_gm_teaches_is_read_next_time(race, text, kind, value, later, keys):
    meaning, proposal = choose(race, text, kind, value)
    assert propose(race, later).trust == "check"
    keep(reader(race).lesson(proposal.post, meaning), race)
    assert (propose(race, later).trust, propose(race, later).keys) == ("sure", keys)


def test_a_taught_word_joins_the_gm_s_file_and_keeps_its_comments(race):
    own_vocabulary_path().parent.mkdir(parents=True, exist_ok=True)
    own_vocabulary_path().write_text('# Мои\nplain = ["эге"]\n[numbers]\n12 = "дюжинка"\n', "utf-8")
    for text, kind, value in ("До 8, пою.", "nothing", ""), ("Шмякаю Осу.", "ram", "Оса"):
        meaning, proposal = choose(race, text, kind, value)
        keep(reader(race).lesson(proposal.post, meaning), race)
    assert own_vocabulary_path().read_text("utf-8").startswith("# Мои\n")
    assert propose(race, "Эге, до дюжинка, шмякаю Осу, пою.").trust == "sure"


def test_the_summary_says_what_is_ordered_and_what_is_kept(race):
    lines = summary(propose(race, "Скорость прежняя, на две левее. Тайно стреляю в Осу."))
    assert [(part, str(words)) for part, words in lines] == [
        ("lane", "left 2"),
        ("fire", "secret fire Оса"),
        ("speed", "the same speed"),
    ]


def test_a_part_that_the_rules_refuse_is_asked_about_and_the_rest_is_proposed(race):
    proposal = propose(race, "До 8. Огонь по Осе, Нове и Коту.")
    assert (proposal.order, proposal.trust) == (Order(speed=8), "check")
    assert "no more than 2 targets" in str(proposal.questions[0])


@pytest.mark.parametrize(
    ("text", "trust"),
    [
        ("Ну, с богом. Скорость 10.", "sure"),
        ("Ход 1: тараню господина Барсука", "sure"),
        ("Ну, с богом. [private]Огонь по Осе.[/private]", "sure"),
        ("Ну, с богом. Огонь по Осе.", "check"),
        ("Ну, с богом. Рация: «Эй!»", "check"),
        ("Ход 7: влево", "check"),
        ("Скорость 10, по косогору.", "check"),
        ("Скорость 10, ручник.", "check"),
        ("Скорость 10. Это не заявка.", "check"),
        ("Скорость 10. 🚀", "check"),
    ],
)
def test_a_short_remark_is_harmless_unless_it_may_be_an_order_or_ask_for_secrecy(text, trust):
    assert read(text).trust == trust
