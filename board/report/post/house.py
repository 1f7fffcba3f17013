"""A race's house rules, as formulas that a player can work from."""

from collections.abc import Iterator

from board.base.language import Translator
from board.base.message import Message, msg, nmsg, pmsg
from board.report.post.blocks import Block, Bullets, Heading, Paragraph, Post
from board.report.post.league import fair_play_rules, season_rules, weather_effects
from board.report.post.prices import price_list
from board.report.wording import FormulaTerm, formula
from board.rules.model.house import HouseRules, ImpactDamage
from board.text.words import CHECKS, COLLISIONS, HAZARDS

_COVER = msg(
    "No shot passes through cover, into a tunnel or out of it, or between a bridge and the road "
    "beneath."
)


def house_rules_post(title: str, house: HouseRules, tr: Translator) -> Post:
    blocks: list[Block] = [
        Heading(tr("{title} — house rules", title=title)),
        Paragraph(
            tr(
                "The GM rolls d{die}, hidden. A roll of the difficulty or more passes; one short "
                "by {margin} or less is a partial failure; anything lower is a total failure.",
                die=house.checks.die,
                margin=house.checks.partial_margin,
            )
        ),
        Paragraph(
            tr(
                "v is speed, M is thrusters, S is thrusters that push the needed way, R is rams "
                "in the contact zone. A prime (′) marks the opponent's."
            )
        ),
        Heading(tr(pmsg("house rules", "Difficulties"))),
        Bullets([f"{tr(name)}: {formula(terms, tr)}" for name, terms in _checks(house)]),
        Heading(tr(pmsg("house rules", "Collision damage"))),
        Bullets(list(_collisions(house, tr))),
        Heading(tr(pmsg("house rules", "Other rules"))),
        Bullets(
            [*map(tr, (*fair_play_rules(house), *_check_rules(house), *_car_rules(house), _COVER))]
        ),
        Heading(tr("Weather")),
        Bullets([tr(weather_effects(house, weather)) for weather in ("rain", "fog")]),
        Heading(tr("Hazards, pits and wrecks")),
        Bullets([*_hazards(house, tr), *map(tr, _recovery_rules(house))]),
        Heading(tr("In a season")),
        Bullets([*map(tr, season_rules(house))]),
        Heading(tr(pmsg("house rules", "Modules"))),
        *price_list(house, tr),
    ]
    return Post(blocks)


def _checks(house: HouseRules) -> Iterator[tuple[Message, list[FormulaTerm]]]:
    lane, corner, ram = house.lane_change, house.corner, house.side_ram
    lanes = msg("(lanes − 1)") if lane.first_lane_free else msg("(lanes, if more than one)")
    painted = msg("the corner's base")
    yield (
        CHECKS["lane_change"],
        [
            (lane.base, ""),
            (lane.per_speed, "v"),
            (lane.per_obstacle, msg("(obstacles steered round)")),
            (lane.per_lane, lanes),
            (1, msg("the corner's base, if in one")),
            (-lane.per_thruster, "S"),
        ],
    )
    by_lane: list[FormulaTerm] = [(1, painted), (1, msg("its extra·lane"))]
    yield CHECKS["corner"], [*by_lane, (corner.per_speed, "v"), (-corner.per_thruster, "S")]
    sides: list[FormulaTerm] = [
        (ram.per_target_thruster, msg("S of the target")),
        (-ram.per_rammer_thruster, msg("S of the rammer")),
    ]
    yield CHECKS["side_ram"], [(ram.base, ""), *sides]
    control = house.control
    yield (
        CHECKS["control"],
        [(control.base, ""), (control.per_speed, "v"), (-control.per_thruster, "M")],
    )
    shed: FormulaTerm = (house.overtake.per_shed, msg("(speed that the blocker shed)"))
    for name, check, more in (
        (CHECKS["overtake"], house.overtake, [shed]),
        (CHECKS["rear_evade"], house.rear_evade, []),
    ):
        speeds: FormulaTerm = (check.per_speed, "(v′ − v)")
        yield name, [(check.base, ""), speeds, *more, (check.per_thruster, "(M′ − M)")]
    evade = house.head_on_evade
    yield CHECKS["head_on_evade"], [(evade.base, ""), (evade.per_thruster, "(M′ − M)")]


def _collisions(house: HouseRules, tr: Translator) -> Iterator[str]:
    side, wall = house.damage.side, house.damage.wall
    yield tr(
        "{kind}: {base} to both, +{each}·S for a car that rams, −{each}·S for one that dodges; "
        "{ram}·R more to the opponent",
        kind=COLLISIONS["side"],
        base=side.base,
        each=side.per_thruster,
        ram=side.per_ram,
    )
    yield tr(
        "{kind}: {damage}, and speed falls by {loss}",
        kind=COLLISIONS["wall"],
        damage=formula([(wall.base, ""), (wall.per_speed, "v")], tr),
        loss=wall.speed_loss,
    )
    impacts: list[tuple[Message, ImpactDamage, str]] = [
        (COLLISIONS["rear"], house.damage.rear, "(v − v′)"),
        (COLLISIONS["head_on"], house.damage.head_on, "(v + v′)"),
        (COLLISIONS["crossing"], house.damage.crossing, "(v + v′)"),
    ]
    for kind, impact, speeds in impacts:
        yield tr(
            "{kind}: {shared} to both; {ram} more to the opponent",
            kind=kind,
            shared=formula([(impact.per_speed, speeds)], tr),
            ram=formula([(impact.per_ram, f"{speeds}·R")], tr),
        )


def _check_rules(house: HouseRules) -> Iterator[Message]:
    checks, corner = house.checks, house.corner
    if checks.keep_halves:
        yield msg("Difficulties are not rounded.")
    else:
        yield msg("Difficulties are rounded down.")
    yield msg(
        "A corner needs no check at speed {speed} or less. Its outside lane is number {lane}. "
        "An unpainted crossing is {base} ({extra}).",
        speed=corner.free_speed,
        lane=corner.outside_lane,
        base=corner.crossing_base,
        extra=corner.crossing_extra,
    )
    if house.side_ram.dodger_rolls:
        yield msg("A target that dodges a side ram rolls to escape it.")
    else:
        yield msg("If the target of a side ram dodges, the rammer rolls to land it.")
    if house.side_ram.wind_up:
        yield msg(
            "Cars that start alongside cannot be rammed in the first {share}% of the turn.",
            share=f"{100 * house.side_ram.wind_up:.10g}",
        )
    if corner.ring_is_circuit:
        yield msg("A corner's lanes are numbered from the outside of the whole circuit.")
    penalty = f"{checks.contest_penalty:.10g}"
    if checks.contest_whole_turn:
        yield msg(
            "Blocking or evading adds {penalty} to all the car's checks in that turn.",
            penalty=penalty,
        )
    else:
        yield msg(
            "Blocking or evading adds {penalty} to the car's later checks in that turn.",
            penalty=penalty,
        )
    yield msg(
        "A drastic reaction post adds {penalty} to the car's checks. Changing the speed by "
        "{speed} or the lane by {lanes} usually is one; the GM decides.",
        penalty=f"{checks.drastic_penalty:.10g}",
        speed=house.reaction.speed_change,
        lanes=house.reaction.lane_change,
    )
    yield msg(
        "In a corner, “as fast as is safe” wants a chance of {safe}%, a careful autopilot "
        "{careful}% and a reckless one {reckless}%.",
        safe=house.speed.safe_chance,
        careful=house.autopilot.careful_chance,
        reckless=house.autopilot.reckless_chance,
    )


def _hazards(house: HouseRules, tr: Translator) -> Iterator[str]:
    yield tr("A car that drives or slides onto a hazard makes a check, once for a whole patch.")
    for kind, name in HAZARDS.items():
        rule = house.hazards.of(kind)
        terms: list[FormulaTerm] = [(rule.base, ""), (rule.per_speed, "v")]
        effects = [tr("loss of control")] if rule.slide else []
        if rule.damage or rule.damage_per_speed:
            damage = formula([(rule.damage, ""), (rule.damage_per_speed, "v")], tr)
            effects.append(tr("damage {damage}", damage=damage))
        effects += [tr("speed falls by {loss}", loss=rule.speed_loss)] if rule.speed_loss else []
        effects += [tr("the hazard is gone")] if rule.once else []
        line = tr(
            "{hazard}: difficulty {formula} above speed {free}. On a failure: {effects}.",
            hazard=name,
            formula=formula([*terms, (-rule.per_thruster, "M")], tr),
            free=rule.free_speed,
            effects=", ".join(effects) or "—",
        )
        lasts = tr(
            nmsg(
                "A dropped one stays for {n} turn.",
                "A dropped one stays for {n} turns.",
                rule.lasts,
            )
        )
        yield f"{line} {lasts}" if rule.lasts else line


def _recovery_rules(house: HouseRules) -> Iterator[Message]:
    pits, wrecks = house.pits, house.wrecks
    yield msg(
        "A car that is ordered to the pits stops in a box from speed {speed} or less. Each turn "
        "that it ends standing there mends {hp} HP.",
        speed=pits.speed,
        hp=pits.repair,
    )
    if pits.reload:
        yield msg("A pit stop also refills rockets, drops and the afterburner.")
    if pits.once_a_lap:
        yield msg("The pit crew serves a car for only one turn in each lap.")
    if not pits.fire:
        yield msg("Nobody fires from a pit box.")
    if wrecks.towed_after:
        yield nmsg(
            "A wreck is towed away after {n} turn.",
            "A wreck is towed away after {n} turns.",
            wrecks.towed_after,
        )
    if wrecks.hp:
        yield msg("Gunfire of {hp} damage in all clears a wreck away.", hp=wrecks.hp)
    if wrecks.shove:
        yield msg(
            "A car may be ordered to shove a wreck off the road. It takes {each}·v, and loses half "
            "its speed.",
            each=wrecks.shove_per_speed,
        )
    yield msg(
        "The GM may give a wrecked driver a spare car. It has {hp}% of its HP, and stands {cells} "
        "behind {what}.",
        hp=house.spare.hp,
        cells=nmsg("{n} cell", "{n} cells", house.spare.behind),
        what=msg("the last car") if house.spare.behind_field else msg("its wreck"),
    )
    pilots = (
        msg("Every autopilot") if house.autopilot.equipment else msg("Only a fighter autopilot")
    )
    yield msg(
        "{pilots} uses its car's equipment, and makes for the pits below {hp}% of its HP.",
        pilots=pilots,
        hp=house.autopilot.pit_below,
    )


def _car_rules(house: HouseRules) -> Iterator[Message]:
    kit = house.car
    yield msg(
        "A car above its maximum speed loses {loss} a turn. It can turn round at speed {speed} "
        "or less.",
        loss=house.speed.overspeed_loss,
        speed=house.speed.turn_round,
    )
    yield msg("Most targets fired at in a turn: {n}.", n=house.shooting.targets)
    if house.shooting.secret_any_face:
        yield msg("A secret hit lands on a random side of the car, so as not to show who fired.")
    yield msg(
        "The base kit has maximum speed {top}, acceleration {gain} and braking {loss}. "
        "A car's module grid is at most {rows} long and {columns} wide.",
        top=kit.max_speed,
        gain=kit.acceleration,
        loss=kit.braking,
        rows=kit.rows,
        columns=kit.columns,
    )
