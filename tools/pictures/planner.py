"""The planner on a phone, as Chromium shows it."""

import io
import re
import shutil
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from board.base.language import Language, translator
from board.race.race import Race
from board.report.briefing import neighbours
from board.report.post.venues import VENUES
from board.rules.public.view import CarView
from board.workflow.exports.odds import outlook_after
from board.workflow.exports.planner import save_turn_file
from tools.pictures.race import played

_PHONE, _SCALE, _GAP = {"width": 390, "height": 844}, 1.5, 18
_FIRST_TURN, _SPEED = 5, 11


def _before_a_corner(language: Language) -> tuple[Race, CarView]:
    """A race in which a car has a corner and several rivals close ahead."""
    for attempt in count():
        race = played(language, attempt // 3, _FIRST_TURN + attempt % 3)
        view, outlook = race.public_view(), outlook_after(race, race.published)
        for car in view.cars:
            ahead = [near for near in neighbours(view, car) if 0 < near.cells < 10]
            if car.corner_ahead and 4 <= car.corner_ahead.distance <= 7 and len(ahead) > 1:
                choices = outlook.of(car.name)
                if choices and any(m.speed == _SPEED and m.shots for m in choices.moves):
                    return race, car
    raise AssertionError


def planner(language: Language, path: Path) -> None:
    """A risky move, a shot at a rival, and the copied order in the light theme."""
    race, car = _before_a_corner(language)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder) / "turn.html"
        save_turn_file(race, race.published, translator(language), VENUES["forum"], file)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=_PHONE, device_scale_factor=_SCALE, color_scheme="dark")
        page.goto(file.as_uri())
        page.get_by_role("button", name=car.name).click()
        page.get_by_role("radio", name=re.compile(rf"^\S+ {_SPEED}\b")).last.dispatch_event("click")
        shots = [page.screenshot()]
        page.locator("[name=rivals]").click()
        page.locator("#sheet .row:has(.hit)").first.click()
        page.locator("[name=fire]").click()
        shots.append(page.screenshot())
        page.locator("#sheet .primary").click()
        page.locator("#copy").click()
        page.emulate_media(color_scheme="light")
        shots.append(page.screenshot())
    screens = [Image.open(io.BytesIO(shot)) for shot in shots]
    width, height = screens[0].size
    sheet = Image.new("RGBA", (len(screens) * (width + _GAP) - _GAP, height))
    for index, screen in enumerate(screens):
        sheet.paste(screen, (index * (width + _GAP), 0))
    sheet.save(path, quality=85)
