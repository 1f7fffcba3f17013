"""The report says only what is true, in good Russian, and does not repeat itself."""

import re
from dataclasses import replace
from functools import cache
from string import Formatter

import pytest

from board.base.message import Message
from board.base.short_names import short_names, with_short_names
from board.race import edits
from board.report.briefing import neighbours
from board.report.commentary import commentary, own_lines
from board.report.phrases import collisions, driving, gunfire, race
from board.report.post.markup import write
from board.report.post.report import turn_post
from board.report.sentences import sentences
from board.report.stories import turn_in_sum
from board.report.turn_json import turn_json
from board.rules.model.orders import Order
from board.rules.model.rulings import EventKey, Overrule
from board.rules.public.view import Harm, HazardView, Narration, OpenShot, StuntOutcome
from board.workflow.exports.posts import report_post
from tests.publish.races import EN, RU, fight, play, race_of, rolls, views_of

FIELD = (
    "Оса",
    "Кот",
    "Анна «Гроза» Северцева",
    "Глеб",
    "Капитан Джек Воробей",
    "Вера",
    "Зоя",
    "Тимур",
)
FORMS = {
    name: forms
    for module in (collisions, driving, gunfire, race)
    for name, forms in vars(module).items()
    if name.isupper()
}
MISHAPS = [name for name in FORMS if re.fullmatch("(CORNER|LANE|CONTROL|OIL)_(SKID|CRASH)", name)]
CRASHES = [name for name in FORMS if re.fullmatch("(WALL|WRECK|OBSTACLE)_(GLANCE|CRASH)", name)]


def russian(form):
    return RU.catalogue[None, form.text][0]


@cache
def brawl():
    played = race_of(FIELD, speed=4, laps=1)
    while not played.over:
        styles = "fighter", "reckless", "careful"
        played.set_orders(
            {c.name: Order(autopilot=styles[c.number % 3]) for c in played.state.racing}
        )
        played.resolve()
        played.publish()
    return played


def public_text(played, turn=None):
    return write(turn_post(played.public_view(turn), (), EN), "text")[0].text


def test_no_russian_form_declines_a_name_or_guesses_a_gender():
    for form in (form for forms in FORMS.values() for form in forms):
        text = re.sub(r"\{(car|cars|other)\}", "N", russian(form))
        assert not re.search(r"\b(в|на|с|к|у|от|по|за|из|о|под|для|без) N\b", text), text
        assert not re.search(r"N (не )?\w+(л|ла|лся|лась|ен|на)\b", text), text


def test_a_mishap_and_a_crash_can_be_joined_with_and():
    for form in (form for name in MISHAPS for form in FORMS[name]):
        assert "," not in form.text + russian(form) and russian(form).startswith("{car} ")
    for form in (f for name in (*CRASHES, "SPIN", "MINE", "ROUGH") for f in FORMS[name]):
        assert form.text.startswith("{car} ") and russian(form).startswith("{car} ")


def test_no_sentence_comes_again_within_five_turns():
    def forms_in(message):
        fields = {name for _, name, _, _ in Formatter().parse(message.text)}
        inner = (v for key, v in message.values.items() if key in fields and isinstance(v, Message))
        return (message.text, *(text for value in inner for text in forms_in(value)))

    known, last_used = {form.text for forms in FORMS.values() for form in forms}, {}
    for view in views_of(brawl())[1:]:
        told = [sentence.message for sentence in sentences(view)]
        told += [message for _, message in turn_in_sum(view, not told)]
        for form in filter(known.intersection, map(forms_in, told)):
            assert view.turn - last_used.get(form, -9) > 5, form
            last_used[form] = view.turn
    assert len(last_used) > 40


def test_no_half_of_a_shots_sentence_comes_again_in_a_long_firefight():
    view = fight(race_of()).public_view()
    shot = next(h for h in view.happenings if isinstance(h, OpenShot) and h.harm.damage)
    view, last_used, records = replace(view, happenings=(shot,) * 8), {}, 0
    for turn in range(2, 14):
        view = replace(view, turn=turn, earlier=(*view.earlier, view.summary))
        for told in (sentence.message for sentence in sentences(view)):
            records += "firing" not in told.values
            for half in (told.text, told.values["firing"].text) if "firing" in told.values else ():
                assert turn - last_used.get(half, -9) > 5
                last_used[half] = turn
    assert len(last_used) > 30 and 0 < records < 8 * 12


def test_the_gms_words_stay_on_a_line_that_counted_a_wreck_in_its_place():
    ruling = Overrule(on=EventKey(car="Cleo", kind="fire", nth=None), damage={"Ada": 5000})
    played = play(race_of(), {"Cleo": Order(fire=("Ada",))}, [ruling])
    # Ada's wreck is ahead of Boris until this turn, so only then did he take the lead.
    view = play(played).public_view()
    assert "leads 2" not in [line.key for line in own_lines(view, EN)]
    words = Narration(reworded={"leads 2": "Boris at last!", "leads 3": "Not in this outcome."})
    told = [line.text for line in commentary(replace(view, narration=words), EN)]
    assert "Boris at last!" in told and "Not in this outcome." not in told


def test_a_slipstream_is_not_told_as_a_change_of_the_car():
    played = play(play(race_of()))
    view = played.public_view()
    car, stats = view.cars[0], view.cars[0].stats
    faster = stats._replace(max_speed=stats.max_speed + 4, acceleration=stats.acceleration + 4)
    view = replace(view, cars=(replace(car, slipstream=4, stats=faster), *view.cars[1:]))
    text = write(turn_post(view, played.private_reports(), EN), "forum")[0].text
    assert "Slipstream gives +4" in text and "Now:" not in text


def test_a_post_for_eight_cars_is_about_six_thousand_characters():
    sizes = [len(write(report_post(brawl(), n, RU), "forum")[0].text) for n in range(2, 7)]
    assert sum(sizes) / len(sizes) <= 6000


def test_weapons_modules_and_legends_are_posted_only_when_they_change():
    played = play(play(race_of()))
    quiet = write(turn_post(played.public_view(), played.private_reports(), EN), "forum")[0].text
    assert not re.search("laser gun|Gap:|nose up|aximum speed|C 2", quiet)
    ruling = Overrule(on=EventKey(car="Cleo", kind="fire", nth=None), damage={"Ada": 30})
    play(played, {"Cleo": Order(fire=("Ada",))}, [ruling])
    post = turn_post(played.public_view(), played.private_reports(), EN)
    tables = {car: sum(hasattr(b, "rows") for b in part) for car, part in post.private.items()}
    assert tables == {"Ada": 1, "Boris": 0, "Cleo": 0, "Ёж": 0}
    played.edit(*edits.repair("Ada"))
    post = turn_post(play(played).public_view(), played.private_reports(), EN)
    assert any(hasattr(block, "rows") for block in post.private["Ada"])


def test_a_neighbour_is_as_far_off_as_the_standings_say():
    pairs = [
        (car.gap - near.car.gap, near.cells)
        for view in views_of(brawl())
        for car in view.cars
        for near in neighbours(view, car)
        if {car.status, near.car.status} == {"racing"} and not (near.oncoming or car.wrong_way)
        if near.counted
    ]
    assert len(pairs) > 100 and all(gap == cells for gap, cells in pairs)


def test_a_car_that_is_stopped_dead_gets_a_line_once():
    played = play(race_of(["Ada"], speed=13), {}, [rolls("Ada", "corner", 1, outcome="total")])
    assert "stopped 1" in [line.key for line in own_lines(played.public_view(), EN)]
    play(played, {"Ada": Order(speed=0)})
    assert [line.key for line in own_lines(played.public_view(), EN)] == ["quiet"]


def test_a_wreck_is_listed_below_the_running_cars_and_keeps_its_place_in_the_json():
    ruling = Overrule(on=EventKey(car="Cleo", kind="fire", nth=None), damage={"Ada": 5000})
    view = play(race_of(), {"Cleo": Order(fire=("Ada",))}, [ruling]).public_view()
    assert [(car.place, car.name) for car in view.cars[::3]] == [(1, "Boris"), (4, "Ada")]
    assert turn_json(view)["cars"]["Ada"]["place"] == 1


def test_the_gms_formatting_works_in_a_line_and_is_left_out_of_a_caption():
    view = fight(race_of(["**A**", "Bo", "Cy", "Di"])).public_view()
    key = own_lines(view, EN)[0].key
    view = replace(view, narration=Narration(added={key: "*Ouch* ||he meant it||"}))
    assert commentary(view, EN)[0].text.endswith(". Ouch …")
    text = write(turn_post(view, (), EN), "forum")[0].text
    assert re.search(r"• \*\*A\*\* .*\. \[i\]Ouch\[/i\] \[spoiler\]he meant it\[/spoiler\]\n", text)


def test_a_stunt_is_told_in_the_gms_sentence_with_its_damage_and_no_coordinates():
    view = play(race_of()).public_view()
    cell, harms = view.car("Ada").cell, (Harm("Boris", 30, ()),)
    stunt = StuntOutcome(
        0.5, "Ada", cell, None, harms, (), HazardView(cell, "oil"), None, "Ada {leaps}."
    )
    view = replace(view, happenings=(stunt,))
    told = "Ada {leaps}. There is oil on the road. Damage: Boris takes 30."
    assert own_lines(view, EN)[0].text == told
    assert turn_json(view)["events"][0].items() >= {"type": "stunt", "to": None}.items()


def test_the_closing_post_tells_the_race():
    played = brawl()
    views, text = views_of(played), public_text(played)
    winner = views[-1].cars[0]
    assert f"Turn {winner.finished_turn}. {winner.short_name} wins." in text
    behind = [view.turn for view in views[1:] if view.cars[0].name != winner.name]
    assert f"Turn {max(behind, default=0) + 1}. {winner.short_name} " in text
    assert re.search(rf"Records\n• Fastest lap: {winner.short_name} .*\n• Turns in the lead", text)
    assert "Awards\n• " in text and "Records" not in public_text(played, played.published - 1)


def test_a_lead_that_is_taken_in_the_winning_turn_is_not_said_to_be_kept():
    last = brawl().public_view()
    won = last.cars[0].finished_turn
    earlier = (replace(t, standings=t.standings[::-1]) if t.turn < won else t for t in last.earlier)
    text = write(turn_post(replace(last, earlier=tuple(earlier)), (), EN), "text")[0].text
    assert f"Turn {won}. {last.cars[0].short_name} takes the lead in the run to the flag." in text


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (
            ["Анна «Гроза» Северцева", "Капитан Джек Воробей", "Ivy Lane"],
            ["Гроза", "Воробей", "Ivy Lane"],
        ),
        (["Константин Иванов", "Екатерина Иванова", "Иванов"], ["Константин", "Иванова", "Иванов"]),
        (["Ludwig van der Rohe the third", "Ж" * 20], ["Rohe", "Ж" * 13 + "…"]),
        (["Driver number 01", "Driver number 02"], ["Driver number 01", "Driver number 02"]),
    ],
)
def test_a_long_name_gets_a_short_form_that_is_nobody_elses(names, short):
    assert list(short_names(tuple(names)).values()) == short
    assert with_short_names("; ".join(names), names) == "; ".join(short)
