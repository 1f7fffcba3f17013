"""Threads as forums and chats copy them, with the board's own posts in them."""

import json
import re
from datetime import datetime

import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.cli import main
from board.race import edits
from board.reading.thread.html import text_of_html
from board.reading.thread.stamps import read_stamp
from board.report.post.dialects import DIALECTS
from board.report.post.markup import write
from board.report.post.reminder import reminder_post
from board.rules.model.orders import Order
from board.workflow.exports.posts import report_post, rules_post
from board.workflow.inbox import Inbox
from board.workflow.players import replace_player
from tests.reading.posts import copied, field, scenario


@pytest.fixture
def race(tmp_path):
    with field(tmp_path) as race:
        yield race


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    """A race before its first turn, for the tests that accept nothing."""
    with field(tmp_path_factory.mktemp("grid")) as race:
        yield race


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A race after two turns. Its tests accept nothing, so it stays as it is."""
    with field(tmp_path_factory.mktemp("played")) as race:
        for _ in range(2):
            race.set_order("Оса", Order(speed=7, ram="Шеф", say="Скорость 9, тараню Грозу"))
            next_turn(race)
        yield race


def next_turn(race):
    race.resolve()
    race.publish()


def pasted(race, text, html=""):
    inbox = Inbox(race)
    inbox.paste(text, html=html)
    return inbox


def waiting(inbox):
    return [(entry.post.driver or entry.post.author, entry.post.text) for entry in inbox.waiting]


def written(post, markup):
    return "\n".join(part.text for part in write(post, markup) if not part.reader).strip()


def shown(text):
    """As a browser copies it once the forum or the chat has drawn its markup."""
    return re.sub(r"\[/?[a-z]+(=[^\]]*)?\]|\*\*|\\|```|^- ", "", text, flags=re.M)


def one_line(*posts):
    lines = (
        f"{a} user{n}\n02.11.2026 10:{n:02}\n  =  \n{t}\n{n}" for n, (a, t) in enumerate(posts)
    )
    return "\n".join(lines) + "\nСтраницы: 1 2 3\nНаверх"


def discord(*posts, day=""):
    return "\n".join(f"{a} — {day}0:{n:02}\n{t}" for n, (a, t) in enumerate(posts))


def telegram(*posts):
    return "\n".join(f"[02.11.2026 10:{n:02}] {a}: {t}" for n, (a, t) in enumerate(posts))


def log(*posts):
    return "\n".join(map(": ".join, posts))


FORMS = copied, one_line, discord, telegram, log


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_drivers_and_strangers_their_own_words(grid, form):
    posts = [("Дикий Кот", "до 8\nСтрельба: Оса"), ("Злой Шторм", "огонь по Осе"), ("Nova", "left")]
    inbox = pasted(grid, form(("DungeonMaster", "Тараню всех"), *posts))
    assert waiting(inbox) == posts and not inbox.waiting[1].post.driver


@pytest.mark.parametrize(
    "text",
    [
        "[23:40] Оса: до 8\r\n[23:41] шеф: влево\r\n",
        "Оса, [02.11.2026 23:40]\nдо 8\n\nШеф, [02.11.2026 23:41]\n[В ответ на Оса]\nвлево",
        "[2.11.26 10:00] Оса: до 8\n[2.11.26 11:00] Шеф in reply to Оса:\n> до 8\nвлево",
        "[2.11.26 10:00] Оса: до 8\n[2.11.26 11:00] Шеф в ответ Оса:\n> до 8\nвлево",
        "Оса [RACE],  — Вчера, в 21:58\nдо 8\nШеф\n [GO], \n — 9:00 PM\n[9:01 PM]влево",
        "Оса\nдо 8\n\nШеф\nвлево",
        "Оса\n12.03.2026 10:00\nдо 8\n\nШеф\n12.03.2026 11:00\nвлево",
        "Оса Jo Doe\n2.11.2026 9:00\n=\nдо 8\n7\nШеф Оса\n2.11.2026 9:05\n+ = -\nвлево\n8\nНаверх",
        copied(("Оса", "до 8\nРезультаты бросков:\n1) 2D6 + 2: 3 + 5 + 2 = 10"), ("Шеф", "влево")),
    ],
)
def test_headers_badges_replies_and_dice_are_no_player_s_words(grid, text):
    assert waiting(pasted(grid, text)) == [("Оса", "до 8"), ("Шеф", "влево")]


def test_a_reply_loses_every_line_that_it_quotes(grid):
    reply = "[10:05] Шеф in reply to Оса:\n> до 8\nтараню Кота\nвлево"
    assert waiting(pasted(grid, f"[10:00] Оса: до 8\nтараню Кота\n{reply}"))[1] == ("Шеф", "влево")


@pytest.mark.parametrize("name", ["Шторм", "storm_99", "Рыжий Бес", "вася"])
@pytest.mark.parametrize("form", ["{}: {}\n", "{}\n{}\n\n"])
def test_a_stranger_s_line_never_joins_the_post_above(grid, name, form):
    posts = [("Оса", "до 8"), (name, "огонь по Шефу")]
    assert waiting(pasted(grid, "".join(form.format(*post) for post in posts))) == posts


@pytest.mark.parametrize("line", ["Мастер: выстрел тайный", "Сноска: выстрел тайный"])
def test_a_shot_stays_secret_above_a_line_that_may_be_the_player_s_own(race, line):
    inbox = pasted(race, f"Оса: до 8, огонь по Шефу\n{line}\nШеф: влево")
    inbox.accept_all()
    assert race.orders["Оса"].secret and any("тайный" in e.post.text for e in inbox.entries)


@pytest.mark.parametrize(
    "words", ["Влево\n7", "Старт — 10:00\nдо 8", "Журнал\n02.11.2026 14:00\nдо 8", "Шеф: эй\nдо 8"]
)
def test_a_post_keeps_lines_that_only_look_like_the_forum_s(grid, words):
    text = f"Оса u1\n02.11.2026 10:00\n=\n{words}\nШеф u2\n02.11.2026 10:01\n=\nвлево"
    assert waiting(pasted(grid, text)) == [("Оса", words), ("Шеф", "влево")]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("markup", DIALECTS)
def test_the_board_s_own_report_ends_a_turn_whoever_posts_it(played, markup, language):
    report = written(report_post(played, 2, translator(language)), markup)
    texts = [(form, report) for form in FORMS] + [(form, shown(report)) for form in FORMS[:-1]]
    for form, text in texts:
        for poster in ("DungeonMaster", "Комментатор", "Седая"):
            above = f"Ну и денёк!\n\n{text}"
            inbox = pasted(played, form(("Оса", "тараню Шефа"), (poster, above), ("Шеф", "влево")))
            assert waiting(inbox) == [("Шеф", "влево")] and inbox.trusted, (form, poster)
            assert [post.driver for post in inbox.past] == ["Оса"]
    with pytest.raises(RefusedError, match="no player's post"):
        pasted(played, report)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("markup", DIALECTS)
def test_the_opening_post_is_a_report_but_a_reminder_and_the_rules_are_not(grid, markup, language):
    tr = translator(language)
    opening, rules, reminder = (
        written(post, markup)
        for post in (
            report_post(grid, 0, tr),
            rules_post(grid, 0, tr),
            reminder_post(1, ["Шеф"], ["Nova"], "02.11 23:59", tr),
        )
    )
    posts = [("Шеф", "я в деле"), ("Судья", opening), ("Оса", "до 8"), ("Секретарь", rules)]
    posts += [
        ("Седая", reminder),
        ("Мастер", "Ход 1. Жду Шефа."),
        ("Судья", "Ау"),
        ("Шеф", "влево"),
    ]
    assert waiting(pasted(grid, copied(*posts))) == [("Оса", "до 8"), ("Шеф", "влево")]


def test_a_player_who_quotes_the_report_ends_no_turn(played):
    report = written(report_post(played, 2, translator("ru")), "text")
    for quoted in (report, report.split("\n")[0], f"[quote]{report}[/quote]"):
        inbox = pasted(played, copied(("Мастер", report), ("Оса", "до 8"), ("Шеф", quoted)))
        assert [entry.post.driver for entry in inbox.waiting] == ["Оса", "Шеф"]


def test_posts_under_an_old_report_or_above_a_correction_want_a_check(played):
    old, last = (written(report_post(played, n, translator("ru")), "text") for n in (1, 2))
    for posts, doubt in (
        ([("Мастер", old), ("Оса", "до 8")], "turn 2"),
        ([("Мастер", last), ("Оса", "до 8"), ("Мастер", last)], "corrected report"),
    ):
        (entry,) = pasted(played, copied(*posts)).to_check
        assert doubt in str(entry.proposal.questions[0])


def test_a_reopened_turn_takes_only_the_posts_between_its_reports(race):
    for _ in range(2):
        next_turn(race)
    one, two = (("Мастер", written(report_post(race, n, translator("en")), "text")) for n in (1, 2))
    race.reopen(2)
    inbox = pasted(race, copied(one, ("Оса", "до 8"), two, ("Шеф", "влево")))
    assert waiting(inbox) == [("Оса", "до 8")] and len(inbox.past) == 1


@pytest.mark.parametrize("later", ["Вчера, в ", "Yesterday at ", "02.11.2020 "])
def test_a_post_is_the_same_when_discord_s_stamp_changes(race, later):
    posts = ("Оса", "Прибавляю 2"), ("Шеф", "Скорость 5")
    pasted(race, discord(*posts)).accept_trusted()
    inbox = pasted(race, discord(*posts, day=later) + "\nNova — 9:00\nSpeed 4")
    assert waiting(inbox) == [("Nova", "Speed 4")]
    inbox.accept_trusted()
    next_turn(race)
    assert waiting(pasted(race, discord(*posts, ("Седая", "7"), day=later))) == [("Седая", "7")]


def test_the_same_words_at_the_same_minute_of_a_later_day_are_asked_about(race):
    pasted(race, "Оса — Вчера, в 0:00\nСкорость 5").accept_trusted()
    next_turn(race)
    assert pasted(race, "Оса — 0:00\nСкорость 5").to_check
    assert pasted(race, "Оса — 0:01\nСкорость 5").trusted


@pytest.mark.parametrize("form", [log, lambda *posts: log(*((f"[9:00] {a}", t) for a, t in posts))])
def test_a_post_that_repeats_an_earlier_one_is_kept(race, form):
    text = form(("Оса", "до 8"), ("Оса", "до 7"), ("Оса", "до 8"))
    pasted(race, text).accept_all()
    assert race.orders["Оса"].reaction.then.speed == 8 and not pasted(race, text).waiting


@pytest.mark.parametrize(
    ("stamp", "minute"),
    [
        ("02.11.2026 14:21", "2026-11-02T14:21"),
        ("2026-11-02 14:21:59", "2026-11-02T14:21"),
        ("11/2/26, 12:05 AM", "2026-11-02T00:05"),
        ("2/11/2026 14:21", "2026-11-02T14:21"),
        ("2 ноября 2026 г., в 14:21", "2026-11-02T14:21"),
        ("30 дек. 9:00", "2026-12-30T09:00"),
        ("Вчера, в 21:58", "2026-12-31T21:58"),
        ("9:15", "2027-01-01T09:15"),
        ("21:58", ""),
        ("31.02.2026 10:00", ""),
        ("02.11.2026 25:61", ""),
    ],
)
def test_a_stamp_gives_its_minute_where_that_can_be_known(stamp, minute):
    assert read_stamp(stamp, datetime(2027, 1, 1, 12), bare_is_today=True).minute == minute


def test_a_post_after_the_deadline_wants_a_check(race):
    race.set_deadline(
        race.deadline_set.but(due=datetime(2026, 11, 2, 23, 1).astimezone().isoformat())
    )
    inbox = pasted(race, copied(("Оса", "до 8"), ("Шеф", "влево")))
    assert [entry.post.driver for entry in inbox.to_check] == ["Шеф"]


def test_an_account_is_tied_once_and_an_untied_one_drives_no_car(race):
    inbox = pasted(race, discord(("Tank", "до 8"), ("Tank", "огонь по Шефу")))
    inbox.assign(inbox.entries[0], "Оса")
    inbox.accept_trusted()
    assert race.orders == {"Оса": Order(speed=8, fire=("Шеф",))} and not race.nicknames
    next_turn(race)
    assert waiting(pasted(race, "tank: влево")) == [("Оса", "влево")]
    race.set_accounts({"Tank": None, "user1": None})
    inbox = pasted(race, one_line(("Tank", "влево"), ("Шеф", "влево"), ("Nova", "left")))
    assert [entry.post.driver for entry in inbox.entries] == [None, None, "Nova"]


def test_a_replaced_player_s_waiting_post_no_longer_drives_the_car(race):
    pasted(race, one_line(("Оса", "до 8 и кувырдыкаю"))).accept_trusted()
    replace_player(race, "Оса", "Оса", "user1")
    inbox = pasted(race, one_line(("Оса", "до 8 и кувырдыкаю"), ("Оса", "влево")))
    assert [entry.post.text for entry in inbox.waiting if entry.post.driver] == ["влево"]


def test_no_post_vanishes(race):
    race.edit(*edits.retire("Оса"))
    inbox = pasted(race, "ну я поехал\n" + one_line(("Оса", "до 8"), ("Шеф", "")))
    found = [(entry.post.driver, entry.post.state) for entry in inbox.entries]
    assert found == [(None, "left_out"), ("Оса", "left_out"), ("Шеф", "waiting")]


def test_a_closed_spoiler_waits_until_it_is_pasted_open(race):
    def thread(spoiler):
        return copied(("Оса", f"До 8.\n{spoiler}"))

    (inbox := pasted(race, thread("Показать содержимое"))).accept_trusted()
    assert "spoiler" in str(inbox.to_check[0].proposal.questions[0])
    (entry,) = inbox.paste(thread("Скрыть содержимое\nОгонь по Шефу."))
    inbox.accept(entry, in_the_open=True)
    assert race.orders["Оса"] == Order(speed=8, fire=("Шеф",), secret=True)
    assert not entry.post.edited and not pasted(race, thread("Показать содержимое")).waiting


PAGE = """<html><head><title>Игра</title><style>p {color: red}</style></head><body>
<div class="post"><div><a>Оса</a> <a>user1</a></div><div>02.11.2026 10:00</div><div>+ = -</div>
<div><s>Торможу до 4.</s> Разгоняюсь
   до&nbsp;8.<div class="quote">Шеф<br>01.11.2026 10:00<br>Тараню Грозу</div>
<span class="private-message" data-recipients="Оса">[/private] Огонь по Шефу.</span></div>
<button>Ответить</button><div>41</div></div>
<div class="post"><div>Шеф user2</div><div>02.11.2026 10:05</div><div>+ = -</div>
<p>Влево.<p><a class="spoiler-head">Скрыть содержимое</a>
<div class="spoiler">Огонь по Осе.</div>
<div>42</div></div>"""


def test_a_page_keeps_what_is_struck_out_quoted_and_private(tmp_path, capsys):
    (page := tmp_path / "thread.HTML").write_text(PAGE, encoding="utf-8")
    assert main(["read", str(scenario(tmp_path)), str(page), "--json"]) == 0
    assert [post["order"] for post in json.loads(capsys.readouterr().out)["posts"]] == [
        {"speed": 8, "fire": ["Шеф"], "secret": True},
        {"lanes": -1, "fire": ["Оса"], "secret": True},
    ]


def test_discord_s_page_keeps_its_lines_and_loses_the_message_that_is_answered():
    page = (
        '<li><div class="repliedMessage_c19a55">@Шеф тараню</div><h3><span>Оса</span>'
        '<time><i> — </i>21:58</time></h3><div class="markup__75297">до 8\n'
        '<span class="spoilerContent__299eb">огонь</span> '
        '<span style="text-decoration: line-through">влево</span></div></li>'
    )
    assert text_of_html(page) == "Оса — 21:58\nдо 8\n[spoiler]огонь[/spoiler] [s]влево[/s]\n"


def test_the_plain_text_is_read_if_the_page_names_no_author(grid):
    assert waiting(pasted(grid, "Оса: до 8", "<b>Оса</b><b>до 8</b>")) == [("Оса", "до 8")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Оса: 7\n" * 301, "300 posts"), ("a\n" * 20_002, "lines"), ("a" * 500_001, "characters")],
    ids=["posts", "lines", "characters"],
)
def test_a_text_past_a_limit_is_refused(grid, text, cause):
    with pytest.raises(RefusedError, match=cause):
        pasted(grid, text)
