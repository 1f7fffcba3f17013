"""A GM's turn in the real window, under a real mouse."""

from board.race.race import Race
from board.rules.model.events import Check
from tests.ui.race.gm import EIGHT, at, race_of

SESSION = "app.screen.session"


def click_cell(program, place):
    program.until(f"not ({SESSION}.camera.gliding or {SESSION}.player.playing)")
    program.click(program.ask(f"app.screen.cell_centre({at(*place)!r})"))


def test_eight_cars_two_rams_two_shots_and_an_overruled_roll_take_twenty_clicks(launch):
    with race_of(EIGHT) as race:
        path = race.path
    attacks = {
        "Ada": ("ram", "Boris"),
        "Eva": ("ram", "Fox"),
        "Cleo": ("fire", "Ada"),
        "Hal": ("fire", "Ёж"),
    }
    program = launch(path)
    program.resize(1280, 720)
    for _ in EIGHT:
        name = program.ask(f"{SESSION}.selected")
        if name in attacks:
            attack, target = attacks[name]
            click_cell(program, EIGHT[target][0])
            program.click(f"target.{attack}")
        (lane, distance), speed = EIGHT[name]
        click_cell(program, (lane, distance - speed - 1))
    program.click("resolve")
    program.until(f"{SESSION}.player.ended")
    line = program.ask(
        "[type(line.event).__name__ for line in app.screen.log.lines].index('Check')"
    )
    program.click(f"log.{line}")
    program.fill("rule.roll", "1")
    program.key("Return")
    program.click("publish")
    program.until("app.screen.race.published == 1")
    assert program.quit() == 0

    with Race.open(path) as race:
        turn = race.turn(1)
    assert {n: o.speed for n, o in turn.orders.items()} == {n: v + 1 for n, (_, v) in EIGHT.items()}
    assert [name for name, order in sorted(turn.orders.items()) if order.ram] == ["Ada", "Eva"]
    assert [name for name, order in sorted(turn.orders.items()) if order.fire] == ["Cleo", "Hal"]
    assert [e.roll for e in turn.events if isinstance(e, Check) and e.ruled] == [1]
    assert program.clicks == 20
