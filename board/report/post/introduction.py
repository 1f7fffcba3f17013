"""Introduces the track and the rules, in the post of the grid that opens a thread."""

from collections.abc import Iterator

from board.base.language import Translator
from board.base.message import nmsg, pmsg
from board.orders.order_form import form_help
from board.report.post.blocks import Block, Bullets, Heading, Paragraph
from board.report.post.league import fair_play_rules
from board.report.post.prices import weapon_facts
from board.report.post.venues import Venue
from board.report.wording import corner_numbers
from board.rules.model.house import HouseRules
from board.rules.public.view import PublicView


def introduction(view: PublicView, tr: Translator) -> Iterator[Block]:
    track = view.track
    yield Heading(tr("The track"))
    yield Paragraph(
        tr(
            "{laps} of {length}. A corner's numbers are its difficulty in the outside lane, and "
            "what each lane inward adds.",
            laps=nmsg("{n} lap", "{n} laps", view.laps),
            length=nmsg("{n} cell", "{n} cells", track.course.lap_length),
        )
    )
    met: dict[int | None, tuple[int, str]] = {}
    for cells, pose in enumerate(track.course.racing_line):
        if entry := track.corner_entry(pose):
            met.setdefault(entry.corner, (cells, entry.inside))
    corners = []
    for index in track.corner_numbers:
        line = f"{tr(track.corner_name(index))} — {corner_numbers(view, index)}"
        if index in met:
            cells, inside = met[index]
            side = pmsg("bend", "left") if inside == "left" else pmsg("bend", "right")
            line = tr(
                "{corner}, to the {side}, at cell {cells}", corner=line, side=side, cells=cells
            )
        corners.append(line)
    yield from [Bullets(corners)] if corners else ()


def basic_rules(house: HouseRules, tr: Translator) -> Iterator[Block]:
    """The rules in brief that hold on any track and for any car."""
    yield Heading(tr("The rules in brief"))
    yield Bullets(
        [
            tr(
                "Each turn, post how you drive, whom you shoot and what you say on the radio. "
                "Speed is cells a turn, and everyone moves at once."
            ),
            tr(
                "I roll a hidden d{die} for each risky move. Up to {margin} short is a skid; any "
                "more is a crash.",
                die=house.checks.die,
                margin=house.checks.partial_margin,
            ),
            tr(
                "A corner is checked once, on the way in, and not at speed {speed} or less. The "
                "inside is shorter, but harder. Your private block has your odds.",
                speed=house.corner.free_speed,
            ),
            tr("You may ram from the side or from behind, block a car that is passing, or dodge."),
            tr(
                "Guns fire after movement. Targets in a turn: {n} at most. Fire may be secret, "
                "but its target learns who shot.",
                n=house.shooting.targets,
            ),
            tr(
                "A post holds one “if” at most, and is never edited. You may answer another "
                "driver with a second post, but a drastic change of mind goes badly."
            ),
        ]
    )
    if league := [tr(rule) for rule in fair_play_rules(house)]:
        yield Bullets(league)


def rules_in_brief(view: PublicView, tr: Translator, venue: Venue) -> Iterator[Block]:
    if not (house := view.house):
        return
    yield from basic_rules(house, tr)
    if view.track.course.pits:
        pits = tr(
            "The pits mend {hp} HP a turn. To stop there, write “to the pits”.",
            hp=house.pits.repair,
        )
        yield Paragraph(pits)
    fitted = {m.letter: m.type for car in view.cars for row in car.modules for m in row if m}
    if weapons := [module for module in fitted.values() if module.gun or module.drop]:
        yield Heading(tr("The weapons in this race"))
        yield Bullets(
            [f"{m.name_in(tr.language)}: {', '.join(weapon_facts(m, tr))}" for m in weapons]
        )
    about, examples = form_help([car.name for car in view.cars], tr)
    yield Heading(tr("How to write an order"))
    yield Paragraph(about)
    yield Bullets(examples)
    yield Paragraph(tr(venue.secret_shots))
