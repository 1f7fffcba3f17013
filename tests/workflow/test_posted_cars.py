import pytest

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.workflow.posted_cars import read_posted_cars

LEAGUE = bundled_house("league")
STOCK = bundled_designs("league")
DRIVERS = {"Ада": ["ada_99"], "Дикий Кот": []}
ROWS = ("AGA", "<C>", "E.E")


def forum(*posts):
    return "\n".join(
        f"{author}\n03.11.2026 10:{minute:02}\n+ = -\n{text}\n{minute}"
        for minute, (author, text) in enumerate(posts, 1)
    )


@pytest.mark.parametrize(
    ("post", "name"),
    [
        ("Ласточка (88/130)\nA G A\n< C >\nE . E", "Ласточка"),
        ("Вот моя машина:\n[code]AGA\n<C>\nE.E[/code]\nок", ""),
        ("Переделала свою «Ласточку», смотрите\nAGA\n<С>\nЕ.Е", "Ласточку"),
        ("Машина: AGA / <C> / E.E\nНазвание: Ласточка", "Ласточка"),
        ("Машина: Барсук\nAGA\n<C>\nE.E\n[quote]KAK\n<C>[/quote]", ""),
        ("~~EEE\nECE~~\nОса\nAGA\n<C>\nE.E", "Оса"),
    ],
)
@pytest.mark.parametrize("thread", [lambda text: forum(("Ада ada", text)), "ada_99:\n{}".format])
def test_a_drivers_own_rows_are_read_however_they_are_posted(post, name, thread):
    cars, unread = read_posted_cars(thread(post), LEAGUE, DRIVERS)
    assert (cars["Ада"].layout, cars["Ада"].name, unread) == (ROWS, name, [])


def test_the_last_car_counts_and_every_other_post_is_accounted_for():
    thread = forum(
        ("DungeonMaster", "Гараж открыт.\nKAK\n<C>"),
        ("Ада ada", "AGA\n<C>\nE.E"),
        ("Дикий Кот cat", "Оса"),
        ("Ада ada", "Передумала. Пересаживаюсь на Коршуна."),
        ("Дикий Кот cat", "А может, взять Носорога?"),
        ("Шторм storm", "Гонщик: Ада\nМашина: Скунс"),
        ("Дикий Кот cat", "AGA\nE.E"),
    )
    cars, unread = read_posted_cars(thread, LEAGUE, DRIVERS)
    assert cars == {"Ада": STOCK["kite"], "Дикий Кот": STOCK["wasp"]}
    assert [(post.author, str(post.cause)) for post in unread] == [
        ("Дикий Кот", "No car was found in this post."),
        ("Шторм", "This car's author is not one of the drivers."),
        ("Дикий Кот", "A car needs exactly one cockpit; this one has 0."),
    ]
