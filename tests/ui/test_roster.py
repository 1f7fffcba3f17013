import pytest

from board.race.content.designs import bundled_designs
from board.text.roster import read_roster

DESIGNS = bundled_designs()


@pytest.mark.parametrize(
    "line",
    [
        "Бешеный Пёс, Bull",
        "1. Бешеный Пёс — бык",
        " 12) [b]Бешеный Пёс[/b] (Бык)\r",
        "[*]Бешеный Пёс - BULL",
        "3\tБешеный Пёс\tBull",
        '```csv\n"Имя","Машина"\n"Бешеный Пёс","Бык"\n```',
        "№\tГонщик\tМашина\n1\tБешеный Пёс\tБык",
        "Участники:\n\n• **Бешеный Пёс**: Бык",
    ],
)
def test_a_line_is_read_however_it_is_numbered_and_parted(line):
    found = list(read_roster(line, list(DESIGNS.values())))
    assert found == [("Бешеный Пёс", DESIGNS["bull"], None, "")]


def test_a_colour_may_come_first_and_a_driver_may_be_called_as_a_column_is():
    lines = read_roster("#00ff00 Пилот, Бык", list(DESIGNS.values()))
    assert list(lines) == [("Пилот", DESIGNS["bull"], "#00ff00", "")]


def test_digits_and_hyphens_in_a_name_stay():
    lines = read_roster("R2-D2 #FF8800\n007\nЖан-Поль, трактор", [])
    assert list(lines) == [
        ("R2-D2", None, "#ff8800", ""),
        ("007", None, None, ""),
        ("Жан-Поль", None, None, "трактор"),
    ]


def test_a_pasted_list_fills_a_new_race_and_doubles_nobody(drive):
    driver = drive()
    driver.app.routes.new_race()
    driver.step()
    for _ in range(2):
        driver.click("roster")
        driver.fill("dialog.text", "1. Вега\n2. Крот, трактор\n3. Док")
        driver.click("dialog.ok")
    assert driver.sees("left out: Крот: трактор")
    driver.click("start")
    assert [car.name for car in driver.app.screen.race.state.cars] == ["Вега", "Крот", "Док"]
