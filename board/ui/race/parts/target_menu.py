"""The menus for orders that name another car."""

from functools import partial

from board.base.message import pmsg
from board.rules.model.orders import ANYONE, MAY_BE_ANYONE
from board.rules.model.state import State
from board.track.terms import Cell
from board.ui.kit.records import MenuItem
from board.ui.race.parts.odds import aim_words
from board.ui.race.session import RaceSession
from board.workflow.amending import latest_driving


def rivals(state: State, name: str) -> dict[str, str]:
    """Lists the other racing cars by place, as every list of cars has them."""
    racing = (car.name for car in state.standings() if car.status == "racing")
    return {other: other for other in racing if other != name}


def open_car_menu(
    session: RaceSession, name: str, target: str, cell: Cell | None, at: tuple[int, int]
) -> None:
    """What the selected driver can do about the car that was clicked."""
    tr, driving = session.tr, latest_driving(session.order(name))
    words = {
        "ram": tr("Ram {name}", name=target),
        "block": tr("Block {name}", name=target),
        "match": tr("Match speed with {name}", name=target),
        "tail": tr("Stay on the tail of {name}", name=target),
    }
    items: list[MenuItem | None] = []
    if session.state.car(target).status == "wrecked":
        words, shove = {}, partial(session.amend, name, shove=not driving.shove)
        allowed, lit = session.state.house.wrecks.shove, driving.shove
        items.append(
            MenuItem("target.shove", tr("Shove wrecks"), shove, checked=lit, enabled=allowed)
        )
    for field, text in words.items():
        given = getattr(driving, field) == target
        choose = partial(session.amend, name, **{field: None if given else target})
        items.append(MenuItem(f"target.{field}", text, choose, checked=given))
    items += [None, *_fire_items(session, name, target), None]
    if cell and cell in session.forecast.reach(name):
        drive = partial(session.drive_to, name, cell)
        items.append(MenuItem("target.cell", tr("Drive to this cell"), drive, "flag"))
    select = partial(session.select, target)
    items.append(MenuItem("target.select", tr("Select {name}", name=target), select, "car"))
    session.app.menu(items, at)


def _fire_items(session: RaceSession, name: str, target: str) -> list[MenuItem]:
    tr, order = session.tr, session.order_or_standing(name)
    armed = session.state.numbers(session.state.car(name)).guns > 0
    odds = tr(aim_words(session.forecast.aim(name, target))) if armed else tr("no guns")
    ways = {
        "fire": tr("Fire at {name} ({odds})", name=target, odds=odds),
        "secret": tr("Fire in secret"),
    }
    items = []
    for way, text in ways.items():
        secret, targets = way == "secret", order.targets()
        if given := targets.get(target) == secret:
            del targets[target]
        else:
            targets[target] = secret
        fire = partial(session.set_order, name, order.with_targets(targets))
        items.append(MenuItem(f"target.{way}", text, fire, checked=given, enabled=armed or given))
    return items


def open_rivals_menu(session: RaceSession, name: str, field: str, at: tuple[int, int]) -> None:
    """Asks whom to ram, block, match or tail."""
    tr, given = session.tr, getattr(latest_driving(session.order(name)), field)
    targets = {"": tr(pmsg("target", "nobody"))}
    if field in MAY_BE_ANYONE:
        targets[ANYONE] = tr(pmsg("target", "anyone"))
    items = [
        MenuItem(
            f"rival.{target}",
            words,
            partial(session.amend, name, **{field: target or None}),
            checked=target == (given or ""),
        )
        for target, words in (targets | rivals(session.state, name)).items()
    ]
    session.app.menu(items, at)
