"""The one filter between a turn and its audience."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from board.base.short_names import short_names
from board.rules.model.design import EMPTY, Design, HitPoints, full_hp
from board.rules.model.equipment import supplies
from board.rules.model.events import (
    Blow,
    Check,
    Collision,
    Drive,
    Drop,
    Event,
    Lap,
    Lapsed,
    Radio,
    Remark,
    Removal,
    Rulable,
    Service,
    Slide,
    Stunt,
    Throttle,
    Volley,
    Wreck,
)
from board.rules.model.house import HouseRules
from board.rules.model.kinds import ModuleHit
from board.rules.model.state import Car, State
from board.rules.model.throttle import burns_left, speed_range
from board.rules.public import view
from board.rules.public.marks import marks_of
from board.rules.public.private_report import PrivateReport
from board.rules.public.setbacks import damage_between, own_shots, setbacks


def public_view(
    before: State,
    after: State,
    events: Sequence[Event] = (),
    *,
    title: str = "",
    dice_hash: str = "",
) -> view.PublicView:
    cars = car_views(after)
    return view.PublicView(
        title=title,
        track=after.track,
        turn=after.position.turn,
        laps=after.position.laps,
        before=cars if before is after else car_views(before),
        cars=cars,
        obstacles=after.position.obstacles,
        trails=_trails(events),
        happenings=tuple(_happenings(events)),
        dice_hash=dice_hash,
        hazards_before=_hazards(before),
        hazards=_hazards(after),
        house=after.house,
        spells=after.position.weather,
    )


def _hazards(state: State) -> tuple[view.HazardView, ...]:
    return tuple(view.HazardView(hazard.cell, hazard.kind) for hazard in state.position.hazards)


def marks_left(after: State, events: Sequence[Event]) -> tuple[view.RoadMark, ...]:
    """What a turn leaves on the road for later ones."""
    colours = {car.name: car.colour for car in after.cars}
    return tuple(marks_of(_trails(events), _happenings(events), colours))


def with_secret_shots(events: Iterable[Event]) -> tuple[Event, ...]:
    """Makes every secret shot an open one. For the GM's own window only."""
    return tuple(e.but(secret=False) if isinstance(e, Volley) else e for e in events)


def car_views(state: State) -> tuple[view.CarView, ...]:
    short = short_names(tuple(sorted(car.name for car in state.cars)))
    return tuple(
        replace(_car_view(state, car, place, gap), rank=rank, short_name=short[car.name])
        for place, (rank, car, gap) in enumerate(_running_order(state), 1)
    )


def turn_summary(after: State, events: Sequence[Event] = ()) -> view.TurnSummary:
    """Sums a turn up as `PublicView.summary` does, without the cost of a whole view."""
    standings = tuple(
        view.Standing(car.number, car.name, car.status, car.speed, gap, rank)
        for rank, car, gap in _running_order(after)
    )
    return view.TurnSummary(after.position.turn, standings, tuple(_happenings(events)))


def _running_order(state: State) -> list[tuple[int, Car, int | None]]:
    """Returns each car with its rank and gap. Those that are out come below those that run."""
    ranked = [(n, state.car(name), gap) for n, (name, gap) in enumerate(state.ranking(), 1)]
    return sorted(ranked, key=lambda entry: entry[1].status in ("wrecked", "retired"))


def module_grid(design: Design, house: HouseRules, hp: HitPoints | None = None) -> view.ModuleGrid:
    return tuple(
        tuple(
            None if letter == EMPTY else view.ModuleView(letter, house.modules[letter], left)
            for letter, left in zip(letters, points, strict=True)
        )
        for letters, points in zip(design.layout, hp or full_hp(design, house), strict=True)
    )


def private_reports(after: State, events: Sequence[Event] = ()) -> tuple[PrivateReport, ...]:
    dealt = damage_between(events).items()
    reports = []
    players = (car for car in after.cars if not car.standing.rival)
    for car in sorted(players, key=lambda car: car.number):
        slowest, fastest = speed_range(after, car)
        burns = burns_left(after, car)
        reports.append(
            PrivateReport(
                car=car.name,
                modules=module_grid(car.design, after.house, car.hp),
                numbers=after.numbers(car),
                slowest=slowest,
                fastest=fastest,
                fastest_on_afterburner=speed_range(after, car, True)[1] if burns else None,
                burns_left=burns,
                shot_by=tuple((shooter, n) for (shooter, at), n in dealt if at == car.name),
                setbacks=setbacks(events, car.name),
                shots=own_shots(events, car.name),
                supplies=supplies(after.house, car),
            )
        )
    return tuple(reports)


def _car_view(state: State, car: Car, place: int, gap: int | None) -> view.CarView:
    racing, track = car.status == "racing", state.track
    wrong_way = racing and track.road.wrong_way(car.pose)
    ahead = to_finish = None
    if racing and (found := track.next_corner(car.pose)):
        distance, entry = found
        ahead = None if entry.corner is None else view.CornerAhead(distance, entry.corner)
    if ahead and not wrong_way:
        to_go = track.course.to_go(car.pose, car.progress, state.position.laps)
        # The shortest way may leave the lane, and meet a corner that the lane does not.
        lane = track.road.follow(car.pose, to_go)
        if to_go < ahead.distance and any(pose.cell in track.course.finish for pose in lane):
            ahead, to_finish = None, to_go
    return view.CarView(
        name=car.name,
        number=car.number,
        colour=car.colour,
        pose=car.pose,
        speed=car.speed,
        status=car.status,
        place=place,
        gap=gap,
        laps=car.progress.laps,
        hp=car.total_hp,
        full_hp=sum(map(sum, full_hp(car.design, state.house))),
        modules=module_grid(car.design, state.house, car.hp),
        wrong_way=wrong_way,
        corner_ahead=ahead,
        finish_ahead=to_finish,
        finished_turn=car.finished_at[0] if car.finished_at else None,
        stats=state.numbers(car),
        speeds=speed_range(state, car),
        cleared=car.status == "wrecked" and not car.on_road,
        spares=car.spares,
        slipstream=car.slipstream,
    )


def _trails(events: Sequence[Event]) -> tuple[view.Trail, ...]:
    return tuple(view.Trail(e.car, e.path) for e in events if isinstance(e, Drive))


def _happenings(events: Sequence[Event]) -> Iterator[view.Happening]:
    # Secret hits stand after all other fire and before the wrecks that it made, so that
    # their place in the list says nothing of who fired.
    last_shot = max((i for i, e in enumerate(events) if isinstance(e, Volley)), default=None)
    for index, event in enumerate(events):
        if happening := _happening(event):
            yield happening
        if index == last_shot:
            yield from _unseen_hits(events)


def _happening(e: Event) -> view.Happening | None:
    """Returns what the players see of an event, if anything."""
    if isinstance(e, Rulable):
        return None if e.cancelled else _outcome(e)
    match e:
        case Throttle():
            return view.Burn(e.time, e.car) if e.afterburner else None
        case Slide():
            return view.Skid(e.time, e.car, e.cell, e.to)
        case Wreck():
            return view.Wrecked(e.time, e.car, e.cell)
        case Lap():
            return view.LapDone(e.time, e.car, e.laps, e.finished)
        case Radio():
            return view.RadioLine(e.time, e.car, e.text)
        case Stunt():
            return _stunt(e)
        case Remark() | Drive() | Lapsed():
            return None
        case _:
            assert_never(e)


def _outcome(e: Rulable) -> view.Happening | None:
    """Returns what the players see of an event that the GM could have cancelled, and did not."""
    match e:
        case Check():
            if e.kind in ("shot", "custom", "photo_finish"):
                return None
            outcome = "partial" if e.boxed_in and e.outcome == "pass" else e.outcome
            return view.Manoeuvre(
                e.time, e.car, e.kind, outcome, e.cell, e.opponent, e.corner, e.dodging
            )
        case Collision():
            harms = tuple(map(_harm, e.blows))
            rammed = any(term.kind == "ramming" for blow in e.blows for term in blow.terms)
            return view.Impact(e.time, e.kind, e.struck, e.cell, e.toward, harms, rammed)
        case Volley():
            if e.secret:
                return None
            return view.OpenShot(e.time, e.car, e.cell, e.toward, e.blow.face, _harm(e.blow), e.gun)
        case Drop():
            return view.Dropped(e.time, e.car, e.kind, e.cells)
        case Service():
            return view.PitStop(e.time, e.car, e.cell, e.repaired)
        case Removal():
            return view.WreckCleared(e.time, e.car, e.cell, e.how)
        case _:
            assert_never(e)


def _stunt(e: Stunt) -> view.StuntOutcome:
    harms = tuple(_harm(blow) for blow in e.blows if blow.damage)
    mends = tuple(view.Mend(one.car, one.repaired, one.hp) for one in e.repairs if one.repaired)
    hazard = view.HazardView(e.hazard.cell, e.hazard.kind) if e.hazard else None
    return view.StuntOutcome(e.time, e.car, e.cell, e.to, harms, mends, hazard, e.speed, e.tell)


def _harm(blow: Blow) -> view.Harm:
    return view.Harm(blow.car, blow.damage, blow.hits)


def _unseen_hits(events: Sequence[Event]) -> Iterator[view.UnseenHit]:
    """One for each target, however many fired at it."""
    volleys: dict[str, list[Volley]] = defaultdict(list)
    for event in events:
        if isinstance(event, Volley) and event.secret and event.blow.damage:
            volleys[event.target].append(event)
    for target, taken in sorted(volleys.items()):
        merged: dict[tuple[int, int], ModuleHit] = {}
        for hit in (hit for volley in taken for hit in volley.blow.hits):
            earlier = merged.get(hit[:2])
            merged[hit[:2]] = hit._replace(damage=hit.damage + (earlier.damage if earlier else 0))
        damage = sum(volley.blow.damage for volley in taken)
        harm = view.Harm(target, damage, tuple(sorted(merged.values())))
        yield view.UnseenHit(taken[0].time, taken[0].toward, harm)
