"""A field of drivers, and their posts as a browser copies them."""

from board.race.scenario.play import play_scenario
from board.reading.grammar.vocabulary import bundled_vocabulary
from board.reading.post import read_post
from board.reading.result import Writer

DRIVERS = ["Гроза", "Барсук", "Дикий Кот", "Оса", "Петрович", "Nova", "Седая", "Шеф"]
EIGHT_CLEAR = {
    "Гроза": "Флаг упал. Гроза ждала этого четыре года.\n\nРазгоняюсь до 8, на полосу левее.",
    "Барсук": "Барсук почесал за ухом и плавно сбросил скорость до пяти.",
    "Дикий Кот": "+2 и бортую осу",
    "Оса": "— Брысь! — крикнула Оса в рацию.\nСкорость прежняя, стреляю по Коту.",
    "Петрович": "В прошлом ходу я таранил Шефа. Теперь просто еду семь.",
    "Nova": "Full throttle.",
    "Седая": "Сажусь на хвост Нове. Если Шеф полезет таранить, ухожу вправо.",
    "Шеф": "[s]Торможу до 4[/s] Ускоряюсь до 7.",
}


def scenario(folder, speed=6):
    cars = "".join(f'[[cars]]\nname = "{name}"\nspeed = {speed}\n' for name in DRIVERS)
    path = folder / "field.toml"
    path.write_text(f'track = "eight"\nseed = "posts"\n{cars}', encoding="utf-8")
    return path


def field(folder):
    return play_scenario(scenario(folder))


def read(text, author="Шеф", drivers=DRIVERS, nicknames=None):
    """Reads a post for turn 1, by a car at speed 9 in the second lane of four."""
    writer = Writer(
        author,
        dict.fromkeys(drivers, 9),
        nicknames or {},
        guns=frozenset({"laser", "rockets"}),
        lanes=dict.fromkeys(drivers, (2, 4)),
        numbers={name: number for number, name in enumerate(drivers, 1)},
    )
    return read_post(text, writer, bundled_vocabulary())


def copied(*posts, day=2):
    """Each post is its author and its text."""
    return "\n".join(
        f"{author}\nuser{n}\n{day:02}.11.2026 23:{n:02}\n+ = -\n{text}\nРедактировать Удалить\n{n}"
        for n, (author, text) in enumerate(posts, 1)
    )
