"""The planner in real Chromium, on a phone's screen, from a post's link to the board's draft."""

import json
import math
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from board.base.language import translator
from board.cli import main
from board.publish.planner import FORMAT
from board.publish.planner.link import link_text
from board.race.race import Race
from board.rules.model import formulas
from board.rules.model.dice import BestDice
from board.rules.model.events import Check
from board.rules.model.throttle import speed_range
from board.rules.public.odds import percent
from board.rules.turn.resolve import resolve
from board.workflow.exports.planner import save_page
from board.workflow.inbox import Inbox
from tests.publish.planner.pack import NAMES, exported, pack
from tests.publish.planner.test_links import data_of

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
_, CAT, ODD, LEFT = NAMES


class Phone:
    def __init__(self, browser, folder):
        self.folder, self.race = folder, folder / "cup.race"
        with pack() as race:
            race.save_as(self.race)
        save_page(folder / "planner.html", translator("en"))
        self.address = (folder / "planner.html").as_uri()
        self.link = exported(self.race, self.address, "--lang", "en")["Ada"]
        self.page = browser.new_context(
            viewport={"width": 390, "height": 844},
            has_touch=True,
            is_mobile=True,
            permissions=["clipboard-read", "clipboard-write"],
        ).new_page()
        self.troubles = []
        self.page.on("pageerror", self.troubles.append)
        self.page.on("request", lambda r: r.url.startswith("file:") or self.troubles.append(r))

    def open(self, link):
        """As a second link does in one tab: only the part after the `#` changes."""
        self.page.goto(link.partition("#")[0] + "#")
        self.page.goto(link)

    def cell(self, words):
        return self.page.get_by_role("radio", name=re.compile(f"^{words}:"))

    def tap(self, *names):
        for name in names:
            self.page.locator(f"[name={json.dumps(name)}]:visible").tap()

    def rival(self, name, *rows):
        """Taps a car on the road and some rows of its sheet, and returns the chances shown."""
        self.page.locator("#cars").get_by_role("button", name=name).tap()
        chances = self.page.locator(".guns b").all_inner_texts()
        self.tap(*rows)
        self.close()
        return chances

    def close(self):
        self.page.locator("#sheet .primary").tap()

    def condition(self, **fields):
        self.tap("if")
        for name, value in fields.items():
            self.page.locator(f"select[name={name}]").select_option(value)
        self.close()

    def copy(self, button="#copy"):
        self.page.locator(button).tap()
        expect(self.page.locator(button)).to_have_class(re.compile("done"))
        return self.page.evaluate("navigator.clipboard.readText()")

    def enter(self, capsys, *posts):
        """Gives Ada's posts to `raceboard turn`. Returns her order, and the checks of its turn."""
        path, thread = self.folder / "played.race", self.folder / "thread.txt"
        shutil.copy(self.race, path)
        thread.write_text("\n".join(f"Ada: {post}" for post in posts), "utf-8")
        capsys.readouterr()
        assert main(["turn", str(path), "--posts", str(thread), "--json"]) == 0
        told = json.loads(capsys.readouterr().out)
        assert not told["to_check"], posts
        with Race.open(path, read_only=True) as race:
            house, events = race.state.house, resolve(race.state, race.orders, (), BestDice())[1]
        checks = [e for e in events if isinstance(e, Check) and e.car == "Ada"]
        return told["orders"]["Ada"], [(c.kind, formulas.odds(house, c.difficulty)) for c in checks]

    def clean(self):
        return self.page.locator(".stat.clean b").inner_text()


@pytest.fixture(scope="module")
def shared_phone(tmp_path_factory):
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("planner")
        patch.setenv("RACEBOARD_HOME", str(folder))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        yield Phone(browser, folder)


@pytest.fixture
def phone(shared_phone):
    shared_phone.open(shared_phone.link)
    yield shared_phone
    assert not shared_phone.troubles


def clean(checks):
    return f"{percent(math.prod(odds['pass'] for kind, odds in checks if kind != 'shot'))}%"


def test_each_kind_of_order_reaches_the_board_exactly_with_the_odds_that_were_shown(phone, capsys):
    def entered():
        return phone.enter(capsys, phone.copy())

    straight = {"speed": 14, "lanes": -1, "crossing": "straight"}
    phone.cell("speed 14, left 1, straight on at the crossing").tap()
    order, checks = entered()
    assert (order, clean(checks)) == (straight, phone.clean())
    assert phone.clean() != "100%"

    shown = phone.rival(CAT, "fire")
    phone.rival(ODD, "fire", "in_secret", "save_rockets")
    copied = phone.copy()
    assert re.fullmatch(r'[^\n]*\n\[private="DungeonMaster"\].*\[/private\]', copied)
    assert "fire" not in copied.splitlines()[0]
    secret = {"fire": [CAT, ODD], "save_rockets": True, "secret": True}
    assert entered()[0] == straight | secret
    phone.rival(ODD, "in_secret", "save_rockets", "fire")
    order, checks = entered()
    assert order == straight | {"fire": [CAT]}
    assert [f"{percent(odds['pass'])}%" for kind, odds in checks if kind == "shot"] == shown
    assert len(shown) == 2

    phone.open(phone.link)
    phone.page.locator("#language").tap()
    phone.tap("afterburner", "drop.mine", "radio")
    phone.page.locator("input[name=radio]").fill("Пока; огонь: Ada, «ха» [b]")
    phone.close()
    phone.page.locator("#slower").tap()
    phone.rival(CAT, "ram")
    phone.rival(LEFT, "block")
    phone.condition(when="faster_than", car=ODD, n="12", lanes="1", speed="9")
    order, _ = entered()
    with Race.open(phone.race, read_only=True) as race:
        top = speed_range(race.state, race.state.car("Ada"), afterburner=True)[1]
    assert order.pop("if") == {
        "when": "faster_than",
        "car": ODD,
        "speed": 12,
        "then": {key: value for key, value in order.items() if key != "say"}
        | {"speed": 9, "lanes": 1},
    }
    assert order == {
        "speed": top - 1,
        "afterburner": True,
        "crossing": "straight",
        "ram": CAT,
        "block": LEFT,
        "drop": "mine",
        "say": "Пока; огонь: Ada, 'ха' (b)",
    }

    phone.open(phone.link)
    phone.tap("pit")
    order, checks = entered()
    assert (order, clean(checks)) == ({"pit": True}, phone.clean())

    phone.rival(CAT, "fire", "in_secret", "fire", "tail")
    phone.condition(when="in_range", action="fire")
    assert "fire" not in phone.copy().splitlines()[0]
    order, _ = entered()
    assert (order["tail"], order["if"]["when"]) == (CAT, "in_range")
    assert order["if"]["then"] == {"tail": CAT, "fire": ["*"], "secret": True}


RANDOM_ORDERS = """count => {
  let seed = 1;
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const all = (query) => [...document.querySelectorAll(query)];
  const speech = ["", "Hi; fire Ada", 'a "b" «c»', "если [/private] 5: да, нет", "*x* _y_ ||z||"];
  return Array.from({ length: count }, () => {
    pick(all(pick([".move", ".rival", ".rival", ".tool", "[name=if]", "#language"]))).click();
    for (let n = 0; n < 3 && all("#sheet[open]").length; n++) {
      const control = pick(all("#sheet-body :is(select, input, .row)"));
      if (control.matches(".row")) control.click();
      else control.value = control.options ? pick(control.options).value : pick(speech);
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
    }
    document.querySelector("#sheet").close();
    return document.querySelector("#line").textContent;
  });
}"""


def test_whatever_is_tapped_the_board_reads_the_line_as_exact(phone):
    posts = {*phone.page.evaluate(RANDOM_ORDERS, 60)}
    assert len(posts) > 35
    with Race.open(phone.race, read_only=True) as race:
        for post in sorted(posts):
            inbox = Inbox(race)
            inbox.paste(post, "Ada")
            assert [entry.proposal.trust for entry in inbox.trusted] == ["exact"], post
            race.undo()


def test_an_order_from_an_old_link_waits_for_a_check(phone):
    with Race.open(phone.race, read_only=True) as race:
        race.resolve()
        race.publish()
        inbox = Inbox(race)
        inbox.paste(phone.copy(), "Ada")
        assert not inbox.trusted


def test_the_keyboard_and_the_slider_choose_a_move_and_a_screen_reader_is_told_it(phone):
    page = phone.page
    page.locator("#speed").fill("12")
    page.get_by_role("radio", checked=True).press("ArrowRight")
    page.keyboard.press("ArrowUp")
    told = page.locator(":focus").get_attribute("aria-label")
    assert re.fullmatch(r"speed 13, right 1.*: \d+% clean, \d+% crash, up to \d+ damage.*", told)
    expect(page.locator("[aria-live] h2")).to_have_text("Speed 13, right 1")
    page.locator("[name=radio]").press("Enter")
    page.keyboard.type("Bye\n")
    expect(page.locator("#tools [name=radio]")).to_be_focused()
    expect(page.locator("#line")).to_contain_text('radio "Bye"')
    unnamed = re.findall(
        r"- (?:button|radio|slider)\b(?! \").*", page.locator("body").aria_snapshot()
    )
    assert not unnamed


def test_the_file_for_all_drivers_gives_a_chat_its_secret_shot_apart(phone, capsys):
    path = phone.folder / "turn.html"
    assert main(["export", str(phone.race), "--planner", str(path), "--venue", "discord"]) == 0
    assert path.stat().st_size < 400_000
    phone.page.goto(path.as_uri())
    expect(phone.page.locator("#picker strong")).to_have_text(NAMES)
    phone.page.get_by_role("button", name="Ada").tap()
    phone.rival(CAT, "fire", "in_secret")
    post, message = phone.copy(), phone.copy("#copy-secret")
    assert "fire" not in post
    order, _ = phone.enter(capsys, post, message)
    assert (order["fire"], order["secret"], "speed" in order) == ([CAT], True, True)


def test_a_cut_newer_or_forged_link_gets_a_plain_message_and_names_stay_text(phone):
    page, text = phone.page, phone.link.partition("#")[2]
    for link, message in (
        (text[:-40], "cut short"),
        (f"{FORMAT + 1}{text[1:]}", "newer than the page"),
        (link_text([[], 7]), "cut short"),
        ("", "The planner is ready"),
    ):
        phone.open(f"{phone.address}#{link}")
        expect(page.get_by_role("alert")).to_contain_text(message)
    data, attack = data_of(phone.link), "<img src=x onerror=alert(1)>{n}"
    data[0][2] = data[3][0][0] = data[3][0][1] = data[3][2][1] = attack
    phone.open(f"{phone.address}#{link_text(data)}")
    expect(page.locator("h1")).to_have_text(attack)
    page.locator("#cars").get_by_role("button", name=attack).tap()
    expect(page.locator("#sheet-title strong")).to_have_text(attack)
    assert page.locator("img").count() == 0
