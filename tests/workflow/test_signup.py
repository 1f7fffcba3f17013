import csv
import html
import io
import re

import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.race.content.calendar import Leg
from board.race.content.designs import bundled_designs, user_designs
from board.race.content.house_rules import bundled_house
from board.report.post.markup import write
from board.tiled.load import find_track, load_track
from board.workflow.exports.recruiting import signup_post
from board.workflow.posted_cars import thread_text
from board.workflow.setup import Setup
from board.workflow.signup import Signup, is_list
from tests.workflow.test_posted_cars import forum

LEAGUE = bundled_house("league")
STOCK = bundled_designs("league")
ROWS = "A G A\n< C >\nE . E"
NAIL = 'Иван "Гвоздь" Гвоздев'


@pytest.fixture(scope="module")
def track():
    return load_track(find_track("oval"))


@pytest.fixture
def setup(track):
    return Setup(track, LEAGUE, track_ref="oval")


def enter(text, setup, **overruled):
    signup = Signup(text, setup, **overruled)
    signup.apply()
    return signup


def roster(setup):
    return [(driver.name, driver.design.name) for driver in setup.drivers]


def discord(*posts):
    return "\n".join(f"{who} — 03.11.2026 10:{n:02}\n{text}" for n, (who, text) in enumerate(posts))


def telegram(*posts):
    return "\n\n".join(f"{w}, [03.11.2026 10:{n:02}]\n{text}" for n, (w, text) in enumerate(posts))


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize(
    ("markup", "thread"),
    [("forum", forum), ("text", forum), ("markdown", discord), ("telegram", telegram)],
)
def test_the_recruiting_posts_own_form_is_read_back(setup, language, markup, thread):
    parts = [part.text for part in write(signup_post(setup, translator(language)), markup)]
    labels = re.sub(r"\[/?code\]|```", "", parts[-1]).strip().split("\n")[-3:]

    def form(*values):
        return "\n".join(f"{label} {value}" for label, value in zip(labels, values, strict=True))

    signup = enter(
        thread(
            *(("vasya", part) for part in parts),
            ("ada_99", form("Ада Квилл", STOCK["wasp"].name_in(language), "")),
            ("bob", form("Бо", STOCK["kite"].name_in(language), "Ласточка")),
            ("cat", f"Всем привет!\n{form('Дикий Кот', '', '')}\n{ROWS}"),
            ("dan", f"{parts[-1]}\n{form(NAIL, '', 'Молоток')}\n{ROWS}"),
        ),
        setup,
    )
    cars = [
        ("Ада Квилл", "Wasp"),
        ("Бо", "Ласточка"),
        ("Дикий Кот", "Дикий Кот"),
        (NAIL, "Молоток"),
    ]
    assert (roster(setup), signup.unread) == (cars, [])
    layouts = [STOCK["wasp"].layout, STOCK["kite"].layout, *[("AGA", "<C>", "E.E")] * 2]
    assert [driver.design.layout for driver in setup.drivers] == layouts
    assert {design.name for design in user_designs()[0].values()} == {"Дикий Кот", "Молоток"}


def test_a_seasons_post_has_its_calendar_and_points(setup):
    setup.title, setup.later = "Cup", [Leg(track="eight", laps=4, weather="rain")]
    (part,) = write(signup_post(setup, translator("en")), "text")
    for words in (
        "Cup — sign-up",
        "Race 1: Oval",
        "2: Eight — 4 laps, rain",
        "Points",
        "Price list",
    ):
        assert words in part.text


@pytest.mark.parametrize(
    ("post", "car"),
    [
        ("[b]Гонщик:[/b] Ада\n[b]Машина:[/b] барсук", "Badger"),
        ("1. **Имя персонажа** — Ада\n2. **Тачка** — «Барсук»", "Badger"),
        ("ГОНЩИК:Ада, машина: Барсук, название: «Ёж»", "Ёж"),
        ("Гонщик:\nАда\n\nМашина:\nБарсук\nНазвание машины: -", "Badger"),
        ("Пилот: Ада\nВозраст: 25\nМашина: беру стокового Барсука\nИмя: Ёж", "Ёж"),
        ("Гонщик: Ада\nМашина: Барсук «Ёж»", "Ёж"),
        ("Гонщик: Ада\nМашина: [s]Оса[/s] Барсук", "Badger"),
        ("[quote]Гонщик: Бо\nМашина: Оса[/quote]\nИмя: Ада\nПоеду на Барсуке!", "Badger"),
        ("*Гонщик:* Ада\n__Машина:__ Барсук\nВсем ок", "Badger"),
        ("гонщик Ада, машина Барсук", "Badger"),
        ("Привет! Меня зовут Ада, поеду на Барсуке.", "Badger"),
        ("> Гонщик: Бо\nName: Ада\nCar - the Badger", "Badger"),
    ],
)
@pytest.mark.parametrize("wrap", [str, lambda post: forum(("ada_99", post))])
def test_a_messy_entry_is_read(setup, post, car, wrap):
    enter(wrap(post), setup)
    assert roster(setup) == [("Ада", car)]
    assert setup.drivers[0].design.layout == STOCK["badger"].layout


def test_a_pages_quotation_is_nobodys_entry(setup):
    def post(user, minute, body):
        return f"<div>{user}</div><div>03.11.2026 10:0{minute}</div><div>{body}</div>"

    rows = html.escape(ROWS).replace("\n", "<br>")
    page = post("ada", 1, "Гонщик: Ада<br>Машина: <s>Оса</s> Коршун")
    page += post("bob", 2, f'<div class="quote">Гонщик: Ада</div>Гонщик: Бо<br>{rows}')
    enter(thread_text("plain", page), setup)
    assert roster(setup) == [("Ада", "Kite"), ("Бо", "Бо")]
    assert thread_text("Ada\tKite", "<table><td>Ada<td>Kite</table>") == "Ada\tKite"


def test_a_plain_copy_of_a_quoted_entry_or_a_ready_made_design_adds_nothing(setup):
    old, rows = "Гонщик: Ада\nМашина: Оса", "\n".join(STOCK["rhino"].layout)
    bo = f"{old}\nГонщик: Бо\nНосорог (100/100)\n{rows}"
    enter(forum(("ada", old), ("ada", "Меняю на Коршуна"), ("bob", bo)), setup)
    assert roster(setup) == [("Ада", "Kite"), ("Бо", "Rhino")]
    assert (setup.drivers[1].accounts, user_designs()[0]) == (("bob",), {})


def test_a_log_with_no_times_is_told_from_a_form_with_fields_of_its_own(setup):
    log = "Ада:\nГонщик: Ада\nМашина: Барсук\nБорис:\nБеру Носорога\nВера:\nМашина: «Ёж»\n"
    enter(log + ROWS, setup)
    enter("Анкета:\nГонщик: Кот\nВозраст: 25\nОписание:\nРыжий\nМашина: Скунс", setup)
    cars = [("Ада", "Badger"), ("Борис", "Rhino"), ("Вера", "Ёж"), ("Кот", "Skunk")]
    assert roster(setup) == cars


def test_what_is_not_understood_is_shown(setup):
    thread = forum(
        ("ada", "Гонщик: Ада\nМашина: Трактор"),
        ("bob", "А Барсук лучше Осы?"),
        ("eve", "Гонщик: ада\nМашина: Оса"),
        ("Шторм", "Я в деле"),
        ("cat", "Гонщик: Кот\nAGA\nE.E"),
    )
    signup = Signup(thread, setup)
    assert [(u.post.author, u.may_join) for u in signup.unread] == [
        ("bob", True),
        ("eve", False),
        ("Шторм", True),
    ]
    assert "Трактор" in str(signup.changes[0].notes[0])
    enter(thread, setup, joining={"Шторм"})
    assert [name for name, _ in roster(setup)] == ["Ада", "Шторм", "Кот"]
    assert "cockpit" in str(setup.line_up().refusals[setup.drivers[2]])


def test_a_growing_thread_keeps_the_gms_changes_and_takes_the_players(setup):
    posts = [("nail", f"Гонщик: {NAIL}\nМашина: Оса"), ("bob", "Гонщик: Бо\nМашина: Скунс")]
    posts += [("cat", f"Гонщик: Кот\nНазвание: Ёж\n{ROWS}"), ("dan", "Когда старт?")]
    enter(forum(*posts), setup)
    setup.drivers[0].change_quotes()
    setup.drivers[0].design = STOCK["rhino"]
    del setup.entrants[1]
    signup = enter(forum(*posts, ("cat", "Добавил брони:\nAGA\n<C>\nEAE")), setup)
    assert roster(setup) == [("Иван «Гвоздь» Гвоздев", "Rhino"), ("Кот", "Ёж")]
    assert [(c.name, c.wanted) for c in signup.changes if not c.entrant] == [("Бо", False)]
    assert not signup.unread
    assert [design.layout[2] for design in user_designs()[0].values()] == ["EAE"]
    with setup.start("Cup") as race:
        assert race.accounts == {"nail": "Иван «Гвоздь» Гвоздев", "cat": "Кот"}


def test_a_players_new_name_is_shown_and_may_be_a_second_driver(setup):
    thread = forum(("ada", "Гонщик: Ада\nМашина: Оса"), ("ada", "Гонщик: Адель"))
    (change,) = Signup(thread, setup).changes
    assert (change.name, change.former_name, change.design.name) == ("Адель", "Ада", "Wasp")
    assert [c.name for c in Signup(thread, setup, apart={"Адель"}).changes] == ["Ада", "Адель"]


@pytest.mark.parametrize(
    "text",
    [
        "Бешеный Пёс, Badger",
        "1. Бешеный Пёс — барсук",
        " 12) [b]Бешеный Пёс[/b] (Барсук)\r",
        "[*]Бешеный Пёс - BADGER",
        "Бешеный Пёс на Барсуке",
        "3\tБешеный Пёс\tBadger\r\n",
        "12/1/2026 10:02:11\tБешеный Пёс\tBadger",
        '```csv\n"Имя","Машина"\n"Бешеный Пёс","Барсук"\n```',
        "Кубок\t\t\n№\tМашина\tГонщик\n1\tБарсук\tБешеный Пёс",
        "Отметка времени\tВаш ник\tКак зовут персонажа?\tНа какой машине едете?\n"
        "01.12.2026 10:02:11\tdog\tБешеный Пёс\tБарсук",
        "| Driver | Car |\n|---|---|\n| Бешеный Пёс | Badger |",
        "Участники:\n\n• **Бешеный Пёс**: Барсук",
        "Осенний кубок\nБешеный Пёс    Барсук",
        "Отчёт\nБешеный\xa0Пёс\tБарсук",
        "2026-12-01 10:02:11,Бешеный Пёс,Барсук",
        "Кубок осени\n1. Бешеный Пёс — Барсук",
        "Гонщик — Машина\nБешеный Пёс — Барсук",
    ],
)
def test_a_list_is_read_however_it_is_laid_out(setup, text):
    enter(text, setup)
    assert roster(setup) == [("Бешеный Пёс", "Badger")]
    assert is_list(text, setup)


@pytest.mark.parametrize(
    "text",
    ["Ада, Бо, Кот", "1 Ада\n2 Бо\n3 Кот", "Имя\nАда\nБо\nКот", "Оса\tАда\nОса\tБо\nKite\tКот"],
)
def test_names_are_told_from_their_numbers_header_and_cars(setup, text):
    enter(text, setup)
    assert [driver.name for driver in setup.drivers] == ["Ада", "Бо", "Кот"]


NAMES = [NAIL, '"Nail" Smith', "R2-D2", "007", "Человек-Носорог", "Ада (Тень) Квилл", "*Star*"]
NAMES += ["[RUS] Ivan", "-Ace-", "Оса", "12 Обезьян", "Пилот", "O'Neil", "Д" * 50]


def written(rows, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize(
    "write_list",
    [
        "\n".join,
        lambda names: "\n".join(f"{n}. {name} — Kite" for n, name in enumerate(names, 1)),
        lambda names: "\n".join(f"{name}\tKite" for name in names),
        lambda names: written([[name, "Kite"] for name in names], delimiter="\t"),
        lambda names: written([["Name", "Car"], *([name, "Kite"] for name in names)]),
        lambda names: written([[n, "Kite"] for n in names], delimiter=";", quoting=csv.QUOTE_ALL),
        lambda names: forum(*((f"p{n}", f"Гонщик: {name}") for n, name in enumerate(names))),
    ],
)
def test_no_name_is_changed(setup, write_list):
    enter(write_list(NAMES), setup)
    assert [driver.name for driver in setup.drivers] == NAMES
    assert not any(is_list(name, setup) for name in NAMES)


def test_a_forms_cell_may_hold_a_design(setup):
    rows = [["Timestamp", "Character name", "Car", "Car name"], ["1/2/2026", "Ada", ROWS, "Ёж"]]
    enter(written(rows), setup)
    assert (roster(setup), setup.drivers[0].design.layout[0]) == ([("Ada", "Ёж")], "AGA")


def test_too_many_drivers_are_refused_and_none_is_entered(setup):
    with pytest.raises(RefusedError, match="at most"):
        enter("\n".join(f"Driver {n}" for n in range(100)), setup)
    assert not setup.drivers
