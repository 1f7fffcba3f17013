import json
from dataclasses import replace

import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.cli import main
from board.race.race import Race
from board.race.scenario.play import play_scenario
from board.race.vocabulary import own_vocabulary, own_vocabulary_path, save_own_vocabulary
from board.report.post.markup import write
from board.report.post.report import turn_post
from board.rules.model.orders import Order
from board.workflow.inbox import Inbox
from tests.reading.posts import EIGHT_CLEAR, copied, field, scenario


@pytest.fixture
def race(tmp_path):
    with field(tmp_path) as race:
        yield race


def pasted(race, text, accept=Inbox.accept_all):
    inbox = Inbox(race)
    inbox.paste(text)
    accept(inbox)
    return inbox


def next_turn(race):
    race.resolve()
    race.publish()


@pytest.mark.parametrize(
    ("now", "text", "speed"),
    [
        (0, "Еду 10.", 10),
        (0, "+10", 10),
        (18, "Сбрасываю на 10.", 8),
        (18, "6, прямо", 6),
        (18, "Оса плавно сбросила скорость до пяти.", 5),
        (12, "Торможу с 12 на 9.", 9),
    ],
)
def test_a_change_of_speed_may_be_as_large_as_a_league_car_can_make(tmp_path, now, text, speed):
    path = scenario(tmp_path, speed=now)
    path.write_text('house = "league"\n' + path.read_text("utf-8"), "utf-8")
    with play_scenario(path) as race:
        pasted(race, f"Оса: {text}")
        assert race.orders == {"Оса": Order(speed=speed)}


def test_a_standing_car_that_is_given_no_speed_is_asked_about(tmp_path):
    with play_scenario(scenario(tmp_path, speed=0)) as race:
        inbox = pasted(
            race, "Оса: Стартую, прямо.\nШеф: Скорость 3.\nШеф: Ухожу влево.", Inbox.refresh
        )
        assert [bool(entry.proposal.questions) for entry in inbox.entries] == [True, False, False]


def test_a_second_post_is_a_reaction_that_changes_only_what_it_names(race):
    pasted(race, copied(("Оса", "До 8, вправо."), ("Оса", "Ухожу влево, стреляю по Шефу")))
    order = race.orders["Оса"]
    assert (order.speed, order.lanes, order.fire) == (8, 1, ())
    assert (order.reaction.then.speed, order.reaction.then.lanes) == (8, -1)
    assert order.reaction.fire == ("Шеф",)


def test_the_order_after_a_question_to_the_gm_is_no_reaction(race):
    question = ("Оса", "Мастер, какая сложность, если я разгонюсь до 9?")
    pasted(race, copied(question))
    assert not race.orders
    pasted(race, copied(question, ("Оса", "Тогда до 8.")))
    assert race.orders == {"Оса": Order(speed=8)}


def test_pasting_again_doubles_nothing_and_keeps_the_gm_s_change(race):
    thread = copied(*EIGHT_CLEAR.items())
    pasted(race, thread)
    race.set_order("Оса", Order(speed=3))
    revision = race.revision
    assert not pasted(race, thread, Inbox.accept_trusted).waiting
    assert (race.revision, len(race.posts), race.orders["Оса"].speed) == (revision, 8, 3)


@pytest.mark.parametrize("form", [copied, lambda *posts: "\n".join(map(": ".join, posts))])
def test_changed_text_is_flagged_and_waits_for_the_gm(race, form):
    pasted(race, form(("Шеф", "влево"), ("Оса", "Разгоняюсь до 8")))
    inbox = pasted(race, form(("Шеф", "влево"), ("Оса", "Разгоняюсь до 7")), Inbox.accept_trusted)
    (entry,) = inbox.waiting
    assert entry.post.was == "Разгоняюсь до 8" and entry.post.edited
    assert race.orders["Оса"] == Order(speed=8) and len(Inbox(race).to_check) == 1
    inbox.accept(entry)
    assert race.orders["Оса"] == Order(speed=7) and len(race.posts) == 2


def test_only_exact_and_sure_posts_are_trusted_and_the_rest_wait_with_the_turn(race):
    log = "Оса: до 8\nШеф: до 7 и кувырдыкаю\nШеф: влево\nNova: ORDER: speed 5"
    pasted(race, log, Inbox.accept_trusted)
    assert race.orders == {"Оса": Order(speed=8), "Nova": Order(speed=5)}
    inbox = Inbox(race)
    first, second = inbox.to_check
    assert not inbox.trusted and second.proposal.trust == "sure"
    with pytest.raises(RefusedError, match="earlier post"):
        inbox.accept(second)
    inbox.accept(first)
    assert inbox.trusted == [second]


@pytest.mark.parametrize("tail", ["Получатели: Оса.", "Показать содержимое", "Кувырдыкаю."])
def test_a_doubtful_post_s_shot_and_speech_are_private_until_the_gm_opens_them(race, tail):
    inbox = pasted(race, copied(("Оса", f"До 8, огонь по Шефу.\nРация: я тебя вижу\n{tail}")))
    assert race.orders["Оса"] == Order(speed=8, fire=("Шеф",), secret=True)
    inbox.offer_again(entry := inbox.entries[0])
    inbox.accept(entry, in_the_open=True)
    assert race.orders["Оса"] == Order(speed=8, fire=("Шеф",), say="я тебя вижу")
    inbox.offer_again(entry)
    inbox.accept_all()
    assert race.orders["Оса"] == Order(speed=8, fire=("Шеф",), secret=True)


def test_the_same_as_before_builds_on_this_turn_s_first_post(race):
    posts = ("Оса", "До 8, вправо."), ("Оса", "Всё как раньше, и ещё стреляю по Шефу.")
    pasted(race, copied(*posts))
    order = race.orders["Оса"]
    assert (order.speed, order.lanes, order.fire, order.reaction) == (8, 1, ("Шеф",), None)


def test_a_radio_line_alone_is_no_driving_order(race):
    pasted(race, "Оса: Рация: всем привет")
    assert race.orders["Оса"] == Order(say="всем привет", drives=False)
    pasted(race, "Оса: до 8")
    assert race.orders["Оса"] == Order(say="всем привет", speed=8)


def test_a_quotation_that_has_lost_its_tags_gives_no_order(race):
    line = "Разгоняюсь до восьми и тараню Барсука, будь что будет."
    pasted(race, copied(("Оса", line), ("Шеф", f"{line}\nНу-ну. Ухожу вправо.")))
    assert race.orders["Шеф"] == Order(lanes=1)


def test_posts_and_nicknames_stay_in_the_file_and_survive_a_correction(race, tmp_path):
    race.save_as(tmp_path / "kept.race")
    next_turn(race)
    race.set_nicknames("Петрович", ["дед", " "])
    pasted(race, copied(("дед", "до 8"), ("Оса", "Торможу.")), Inbox.accept_trusted)
    race.reopen(1)
    race.publish()
    next_turn(race)
    with Race.open(race.path, read_only=True) as again:
        assert again.nicknames == {"Петрович": ("дед",)}
        posts = [(p.driver, p.text, p.state) for p in again.turn(2).posts.values()]
    assert posts == [("Петрович", "до 8", "taken"), ("Оса", "Торможу.", "waiting")]


def test_one_undo_takes_back_a_whole_paste(race):
    pasted(race, copied(*EIGHT_CLEAR.items()))
    race.undo()
    assert not race.orders and not race.posts


def test_a_nickname_cannot_mean_two_drivers(race):
    with pytest.raises(RefusedError, match="already means Оса"):
        race.set_nicknames("Шеф", ["оса"])


def test_races_that_differ_only_in_the_text_of_posts_give_the_same_public_bytes(tmp_path, capsys):
    outputs = []
    for number, story in enumerate(("Тайна первая.", "Совсем другая тайна.\nПолучатели: Оса.")):
        (folder := tmp_path / str(number)).mkdir()
        with field(folder) as race:
            race.set_nicknames("Шеф", [f"кличка{'ab'[number]}"])
            pasted(race, copied(("Оса", f"До 8. {story}"), ("Шеф", f"Торможу. {story}")))
            next_turn(race)
            race.save_as(folder / "r.race")
            post = turn_post(race.public_view(), race.private_reports(), translator("ru"))
            seen = [repr(replace(race.public_view(), track=None)), write(post, "bbcode")]
        assert main(["export", str(folder / "r.race"), "--json"]) == 0
        outputs.append([*seen, capsys.readouterr().out])
    assert outputs[0] == outputs[1] and "айна" not in str(outputs)


def test_the_gm_s_own_words_are_read_and_a_faulty_file_is_refused(race):
    assert pasted(race, "Оса: шмякаю Шефа", Inbox.refresh).entries[0].proposal.trust == "check"
    save_own_vocabulary(own_vocabulary().replace('\nram = ""', '\nram = "шмяк*"'))
    assert pasted(race, "Оса: шмякаю Шефа") and race.orders["Оса"].ram == "Шеф"
    for fault, cause in (
        ('rma = "x"', "no sense"),
        ("ram = 3", "in quotes"),
        ('ram = "x', "quote"),
    ):
        with pytest.raises(RefusedError, match=cause):
            save_own_vocabulary(fault)
    assert "шмяк*" in own_vocabulary()
    own_vocabulary_path().write_text("ram = ", encoding="utf-8")
    assert pasted(race, "Шеф: до 8").trouble and race.orders["Шеф"].speed == 8


def test_the_command_prints_orders_that_a_scenario_takes(tmp_path, capsys):
    path, text = scenario(tmp_path), tmp_path / "post.txt"
    text.write_text("+2, вправо. [private=Оса]По Коту из пушки[/private]", encoding="utf-16")
    assert main(["read", str(path), str(text), "--as", "оса", "--json"]) == 0
    (post,) = json.loads(capsys.readouterr().out)["posts"]
    assert (post["driver"], post["questions"], post["unread"]) == ("Оса", [], [])
    assert post["order"] == {"speed": 8, "lanes": 1, "fire": ["Дикий Кот"], "secret": True}
    text.write_text("До 8 и кувырдыкаю", encoding="utf-8")
    assert main(["read", str(path), str(text), "--as", "оса", "--json"]) == 0
    (post,) = json.loads(capsys.readouterr().out)["posts"]
    assert (post["trust"], post["unread"]) == ("check", ["кувырдыкаю"])
    assert main(["read", str(path), str(text)]) == 1
    assert "--as" in capsys.readouterr().err
    text.write_text("Оса: до 8\nШеф: торможу", encoding="utf-8")
    assert main(["read", str(path), str(text)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Оса: speed 8",
        "Шеф: no driving order in this post",
        "  ? No order was found in the post.",
        "  ? Left over: торможу",
    ]


@pytest.mark.parametrize(
    ("text", "saves"),
    [
        ("Из пулемёта по Осе.", True),
        ("Огонь по Осе, но без ракет.", True),
        ("Ракетой и пулемётом по Осе.", False),
        ("Огонь по Осе.", False),
    ],
)
def test_a_post_that_chooses_another_gun_saves_the_rockets(tmp_path, text, saves):
    cars = '[[cars]]\nname = "Шеф"\nlayout = ["GAM", "<C>", "EAE"]\n[[cars]]\nname = "Оса"\n'
    (path := tmp_path / "league.toml").write_text(
        f'track = "eight"\nhouse = "league"\n{cars}', encoding="utf-8"
    )
    with play_scenario(path) as race:
        pasted(race, f"Шеф: {text}")
        assert (race.orders["Шеф"].fire, race.orders["Шеф"].save_rockets) == (("Оса",), saves)
