"""What a league's GM does besides a turn: pasting a page, giving out the planner, a season."""

import base64
import hashlib
import json
import re
from pathlib import Path

from PIL import Image

from tests.window.desktop import wait_for
from tests.window.test_program import RACE
from tools.windows.trial.hands import PATIENCE, copy_from_a_browser

SEASON = """
title = "Лига выходного дня"
house = "league"
track = "speedway"
[[cars]]
name = "Ёж"
[[cars]]
name = "Лиса"
"""


def test_what_is_struck_out_in_pasted_html_is_no_order(launch, race):
    program = launch(race)
    program.point("resolve")
    # Only the HTML tells that the first speed is withdrawn.
    copy_from_a_browser("<p>Ёж: скорость 5 <s>скорость 2</s></p>", "Ёж: скорость 5 скорость 2")
    program.key("ctrl+v")
    program.until("len(app.dialogs)")
    program.screenshot("pasted HTML")
    program.key("Return")
    program.until(f"'Ёж' in {RACE}.orders")
    assert program.ask(f"{RACE}.orders['Ёж'].speed") == 5


def test_the_planner_is_saved_whole_with_the_turn_that_the_post_links_to(installed, launch, race):
    page = installed.documents / "Планировщик.html"
    program = launch(race)
    program.click("export")
    program.click("share.planner_file")
    program.fill("file.name", str(page))
    program.key("Return")
    wait_for(page.exists, "the planner", PATIENCE)
    text = page.read_bytes().decode()
    # A browser runs the script only if it has the hash that the page allows.
    scripts = re.findall(r"<script[^>]*>(.*?)</script>", text, re.DOTALL)
    hashes = (base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts)
    assert any(f"sha256-{digest}" in text for digest in hashes)
    (turn,) = re.findall(r'"drivers": \["(\w+)"\]', text)

    address = "https://example.org/planner.html"
    installed.run("export", race, "--post", "Ссылки.txt", "--planner-at", address)
    post = (installed.documents / "Ссылки.txt").read_text(encoding="utf-8")
    assert f"{address}#{turn.partition('x')[0]}x" in post


def test_a_season_is_begun_by_commands_and_goes_on_in_the_window(installed, launch):
    (installed.documents / "Лига.toml").write_text(SEASON, encoding="utf-8")
    installed.run("season", "new", "Сезон", "--from", "Лига.toml", "--tracks", "speedway:1,pass:1")
    first = installed.documents / installed.run("season", "next", "Сезон").splitlines()[-1]
    installed.run("turn", first, "--play-out")
    table = installed.run("season", "table", "Сезон", "--json", "--image", "Таблица.png")
    leader, second = json.loads(table)["standings"]
    assert leader["places"] == [1] and leader["points"] > second["points"]
    with Image.open(installed.documents / "Таблица.png") as picture:
        assert len(picture.getcolors(2**24)) > 100

    program = launch(installed.documents / "Сезон")
    program.point("season.next")
    assert program.sees(leader["driver"])
    program.screenshot("season")
    program.click("season.next")
    program.point("resolve")
    following = Path(program.ask(f"str({RACE}.path)"))
    assert following.parent.samefile(first.parent) and following.name != first.name
    assert program.quit() == 0
