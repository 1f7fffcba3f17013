"""No state of the screen cuts or overlaps its text, and no run of clicks and keys breaks it."""

import random

import pytest

from board.rules.model.events import Check, Collision
from board.rules.model.orders import Order
from tests.ui.race.gm import EIGHT, finished_race, played, race_of

KEYS = [*"saxrbmtgyikodnelvfc", "tab", "shift+tab", "enter", "enter", "ctrl+enter", "escape"]
KEYS += ["up", "down", "left", "right", "space", "home", "end", "delete", "pageup", "pagedown"]
KEYS += ["ctrl+z", "ctrl+z", "ctrl+y", "f1"]
# These leave the screen, or reach for the clipboard, a second window or the disk.
SPARED = ("menu.home", "menu.save", "menu.png", "menu.export", "menu.stream", "copy_", "save_")
SPARED += ("export", "stream", "history.branch", "history.export", "house.", "design")
SPARED += ("dialog.dice", "dialog.picture", "dialog.post")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_state_fits_the_smallest_window(gm, language):
    race = race_of(EIGHT | {"W" * 40: ((2, 22), 7)})
    race.set_order("Ada", Order(speed=12, ram="Boris", fire=("Cleo",)))
    race.set_order("Boris", Order(dodge=False))
    g = gm(race, language=language)

    def look(*ids):
        for id in ids:
            g.press(id)
            assert g.blemishes() == [], id

    look("car.Ada")
    for dialog in ("more", "if", "reaction", "fire", "radio", "note", "standing"):
        look(f"order.{dialog}", "dialog.ok")
    look("help", "dialog.close", "resolve", "dialog.ok", "skip")
    g.pick(g.event(Check, kind="corner"))
    look("rule.modifier", "rule.outcome.partial", "rule.outcome.total")
    g.pick(g.event(Collision))
    look("rule.cancel", "tab.rulings", "tab.cars", "custom", "dialog.cancel", "publish")
    look("edit", "edit.modules", "edit.obstacles", "edit.retire", "history", "tab.orders")
    assert gm(finished_race(), language=language).blemishes() == []


@pytest.mark.parametrize("seed", range(2))
def test_random_clicks_and_keys_never_raise(gm, seed, steps=90):
    chance, g = random.Random(seed), gm(played(race_of(laps=1), turns=seed % 3))
    first = g.race.revision
    for _ in range(steps):
        regions = [r for r in g.app.ui.regions if r.takes_mouse and "@" not in r.id]
        ok = [r for r in regions if not r.id.startswith(SPARED)]
        rect, move = chance.choice(ok).rect, chance.random()
        point = rect.x + chance.randrange(rect.w), rect.y + chance.randrange(rect.h)
        if move < 0.3:
            g.key(chance.choice(KEYS))
        elif move < 0.35:
            g.type(chance.choice(["7", "-300", "{0} ё", "99999999"]))
        elif move < 0.5 and g.has("board"):
            g.settle()
            x, y = g.screen.cell_centre(chance.choice(g.session.player.view.cars).cell)
            start = x + chance.choice([0, 0, 6]) * g.session.camera.cell_px, y
            if g.region("board").rect.collidepoint(start):
                g.drag(start, (start[0] + chance.choice([0, 0, 60]), start[1]))
        else:
            g.click(point, pause=0.45)
    assert g.race.revision > first
