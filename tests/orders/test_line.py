"""The exact line says every order, and is read back to the same one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from board.base.language import LANGUAGES, translator
from board.orders.keys import order_keys
from board.orders.line import write_line
from board.orders.line_reader import PostLine, has_heading, read_order
from board.orders.line_words import line_name, templates
from board.orders.order_form import form_help
from board.orders.parts import CAR, CONDITIONS, GUN_KINDS, PARTS, STYLE_NAMES, Count
from board.orders.phrases import PHRASES, other_wordings
from board.race.scenario.format import CarTurn
from board.rules.model.orders import (
    ANYONE,
    MAY_BE_ANYONE,
    NAMING_A_CAR,
    STYLES,
    Condition,
    Driving,
    Order,
    Reaction,
)
from board.rules.model.validation import names_a_car
from tests.orders.two_lines import write_lines

AWKWARD = ["Таран", "Номер 7", "Левый", "Mr. X", "Если", "«Газ» в пол", "🐺", "Max", "anyone"]
AWKWARD += ["Bo; left 1", "rockets", "x_X_x", "-2", "Bo (Jr)", "O'Neil", "7", "Ракета", "radio"]
DRIVERS = {name: n for n, name in enumerate(["Bo", "Bo Diddley", "Оса", "Дикий Кот", *AWKWARD], 1)}
NAMES = st.sampled_from([*DRIVERS])
DECLINED = {"осу": "Оса", "осе": "Оса", "осой": "Оса", "коту": "Дикий Кот"}
DECLINED |= {"дикого кота": "Дикий Кот", "кота": "Дикий Кот"}
COUNTS = st.integers(0, 9)
KINDS = st.dictionaries(st.sampled_from([*GUN_KINDS]), COUNTS | st.just("all"), min_size=1)
SPEECH = st.text('ab ,;.:«»"рация', max_size=12) | st.just('Hi"; fire Bo')


def values_of(part):
    def of(key):
        if isinstance(key, Count):
            return st.integers(1, 64).map(lambda n: n * key.sign)
        if key == CAR:
            return NAMES | st.just(ANYONE) if part.key in MAY_BE_ANYONE else NAMES
        return st.just(key)

    return st.one_of(*map(of, part.words), *[st.just(0)] * (part.key == "speed"))


VALUES = {key: values_of(part) for key, part in PARTS.items()}


@st.composite
def drivings(draw):
    keys = draw(st.lists(st.sampled_from([*PARTS]), max_size=6, unique=True))
    return {key: draw(VALUES[key]) for key in keys}


@st.composite
def armed(draw, order, targets=NAMES):
    secrecy = draw(st.dictionaries(targets, st.booleans(), max_size=2))
    if not (secrecy or isinstance(order, Order)):
        return order
    guns = {name: draw(COUNTS | KINDS) for name in secrecy if draw(st.booleans())}
    return order.but(guns=guns, save_rockets=draw(st.booleans())).with_targets(secrecy)


@st.composite
def orders(draw):
    first = draw(drivings())
    later = st.builds(
        lambda new, keep: Driving(**first if keep else {}).but(**new), drivings(), st.booleans()
    )
    order = draw(armed(Order(**first, say=" ".join(draw(SPEECH).split()))))
    if draw(st.booleans()):
        key = draw(st.sampled_from([*CONDITIONS]))
        when, _, side = key.partition(".")
        car = draw(NAMES | st.just(ANYONE)) if names_a_car(when) else ANYONE
        speed = draw(COUNTS) if "{n}" in CONDITIONS[key].text else 0
        head = Condition(when=when, side=side or "left", car=car, speed=speed, then=draw(later))
        targets = NAMES | st.just(ANYONE) if names_a_car(when) else NAMES
        order = order.but(condition=draw(armed(head, targets)))
    if draw(st.booleans()):
        head = Reaction(then=draw(later), drastic=draw(st.none() | st.booleans()))
        order = order.but(reaction=draw(armed(head)))
    if order.autopilot and not order.fire:
        order = order.but(secret=draw(st.booleans()))
    only_adds = (order.fire or order.say) and not (first or order.condition or order.reaction)
    return order.but(drives=not only_adds or draw(st.booleans()))


def read(*lines, by_gm=False):
    pieces = [PostLine(line, private=index > 0) for index, line in enumerate(lines)]
    return read_order(pieces, DRIVERS, lambda words: DECLINED.get(words.lower()), by_gm)


def open_first(fire):
    """The rules take open targets before secret ones, so their order in a line is nothing."""
    return fire and fire.with_targets(dict(sorted(fire.targets().items(), key=lambda t: t[1])))


@settings(max_examples=150)
@given(orders(), st.sampled_from([*LANGUAGES]))
def test_every_order_is_read_back_from_its_line_and_its_keys(order, language):
    tr = translator(language)
    reading = read(write_line(order, tr, DRIVERS, turn=3), by_gm=True)
    assert (reading.order, reading.exact, reading.turn) == (order, True, 3)
    assert CarTurn.model_validate(order_keys(order)).order == order.but(drives=True)

    public, private = write_lines(order, tr, DRIVERS)
    apart = read(public, private, by_gm=True)
    assert apart.exact
    assert apart.order == (open_first(order) if order.fire else order).but(
        condition=open_first(order.condition), reaction=open_first(order.reaction)
    )
    shown = read(public, by_gm=True).order
    assert not any(fire.secret for fire in (shown, shown.condition, shown.reaction) if fire)


def test_the_table_has_every_field_and_no_two_parts_share_a_place():
    assert PARTS.keys() == Driving.model_fields.keys()
    assert {key for key, part in PARTS.items() if CAR in part.words} == set(NAMING_A_CAR)
    assert len({part.place for part in PARTS.values()}) == len(PARTS)
    assert tuple(STYLE_NAMES) == STYLES
    assert other_wordings().keys() <= PHRASES.keys()


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("Order: speed safe; outer edge", {"speed": "safe", "edge": "outer"}),
        ("Order: speed same", {}),
        ("Заявка: скорость максимум; таран любой", {"speed": "max", "ram": "*"}),
        ("Заявка: на хвост Mr. X; огонь Таран, Оса", {"tail": "Mr. X", "fire": ["Таран", "Оса"]}),
        ("Заявка: вровень Номер 7; левый край.", {"match": "Номер 7", "edge": "left"}),
        ("заявка скорость 9, 2 влево, тараню Осу", {"speed": 9, "lanes": -2, "ram": "Оса"}),
        ("ЗАЯВКА — скорость: 9 блок Дикого Кота", {"speed": 9, "block": "Дикий Кот"}),
        ("Order: ram car 3 from behind", {"ram": "Оса", "ram_by": "rear"}),
        ("Заявка: огонь по Осе ракетой", {"fire": ["Оса"], "guns": {"Оса": {"rockets": 1}}}),
        (
            "Заявка: огонь лазером по Осе, 2 ракеты по Коту",
            {
                "fire": ["Оса", "Дикий Кот"],
                "guns": {"Оса": {"laser": "all"}, "Дикий Кот": {"rockets": 2}},
            },
        ),
        ("Заявка: огонь по Осе и Коту тайно", {"fire": ["Оса", "Дикий Кот"], "secret": True}),
        ("Order: fire Bo; secret fire Оса", {"fire": ["Bo", "Оса"], "secret": ["Оса"]}),
        ("Order: radio: Bye, all!; speed 3", {"say": "Bye, all!", "speed": 3}),
        (
            "Заявка: скорость 9, если меня таранят, то влево 1, форсаж",
            {
                "speed": 9,
                "if": {
                    "when": "rams_me",
                    "then": {"lanes": -1, "afterburner": True},
                    "amend": True,
                },
            },
        ),
        ("Order: reaction: speed 5; left 1", {"speed": 5, "lanes": -1}),
    ],
)
def test_the_earlier_form_and_loose_spellings_are_exact(line, keys):
    reading = read(line)
    assert has_heading(line)
    assert (reading.keys, reading.exact) == (keys, True)


@pytest.mark.parametrize(
    ("line", "unread"),
    [
        ("Заявка: скорость 9; не таран Оса", "не"),
        ("Order: speed 9; cut the corner", "cut the corner"),
        ("Order: speed -2", "speed -2"),
        ("Order: speed 9?", "?"),
        ("Order: speed 9,5", "speed 9 5"),
        ("Order: speed 999", "speed 999"),
        ("Order: speed 9; speed 10", "speed 10"),
        ("Order: ram Nobody", "ram Nobody"),
        ("Order: tail anyone", "tail anyone"),
        ("Order: fire that car", "fire that car"),
        ("Order: speed 9; rockets 1", "rockets 1"),
        ("Заявка: огонь Оса, Ракета", "Ракета"),
        ("Order: speed 9; calm reaction: left 1", "calm reaction"),
        ("Order: fire Bo, if Bo is in range, left 1", "if Bo is in range"),
        ("Order: if Bo rams me: left 1; if I lose control: pit", "if I lose control"),
        ("Order: radio hello, fire at Bo", "radio hello"),
        ("Order: if Bo rams me: left 1; fire Bo", ""),
        ("Order: speed 9; if Bo rams me", ""),
        ("Order:", ""),
    ],
)
def test_a_line_that_is_not_wholly_understood_is_not_exact(line, unread):
    reading = read(line)
    assert not reading.exact
    assert " ".join(line[start:end] for start, end in reading.unread) == unread


def test_a_private_piece_fires_in_secret_and_is_never_on_the_radio():
    reading = read("Заявка: скорость 9; огонь Bo", "огонь по Осе")
    assert reading.keys == {"speed": 9, "fire": ["Bo", "Оса"], "secret": ["Оса"]}
    whispered = read("Order: speed 9", 'radio "Psst"')
    assert not (whispered.exact or whispered.order.say)
    assert not read("Order for turn 3: speed 9", "Order for turn 2: fire Bo").exact


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_that_players_are_shown_are_exact(language):
    examples = form_help([*DRIVERS], translator(language))[1]
    assert len(examples) == 4 and all(read(line).exact for line in examples)


def test_used_words_are_placed_in_the_post():
    post = "Story.\nOrder: speed 9, ram Bo"
    used = read_order([PostLine(post[7:], 7)], DRIVERS).used
    assert [(post[start:end], group) for start, end, group in used] == [
        ("Order", "heading"),
        ("speed 9", "speed"),
        ("ram Bo", "ram"),
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_page_that_only_joins_the_templates_writes_the_same_line(language):
    tr = translator(language)
    words, car = templates(tr), line_name("Max", DRIVERS["Max"], tr)
    guns = words["with_guns"].format(guns=words["gun.rockets.n"].format(n=1))
    said = [
        words["lanes.left"].format(n=2),
        f"{words['fire'].format(car=car)} {guns}",
        f"{words['if.faster_than'].format(car=car, n=9)} {words['speed.max']}",
        words["radio"].format(text="Bye"),
    ]
    condition = Condition(
        when="faster_than", car="Max", speed=9, then=Driving(lanes=-2, speed="max")
    )
    order = Order(
        lanes=-2, fire=["Max"], guns={"Max": {"rockets": 1}}, condition=condition, say="Bye"
    )
    assert f"{words['heading'].format(n=4)} {'; '.join(said)}" == write_line(order, tr, DRIVERS, 4)
