"""The menus for orders that name another car."""

from functools import partial

from board.message import pmsg
from board.rules.orders import ANYONE
from board.track.compass import Cell
from board.ui.kit.records import MenuItem
from board.ui.table.amending import latest_driving, with_fire_toggled
from board.ui.table.desk import Desk
from board.ui.table.driving_form import rivals
from board.ui.table.odds import aim_words


def open_car_menu(desk: Desk, name: str, target: str, cell: Cell, at: tuple[int, int]) -> None:
    """What the selected driver can do about the car that was clicked."""
    tr, driving = desk.tr, latest_driving(desk.order(name))
    words = {
        "ram": tr("Ram {name}", name=target),
        "block": tr("Block {name}", name=target),
        "match": tr("Match speed with {name}", name=target),
        "tail": tr("Stay on the tail of {name}", name=target),
    }
    items: list[MenuItem | None] = []
    for field, text in words.items():
        given = getattr(driving, field) == target
        choose = partial(desk.amend, name, **{field: None if given else target})
        items.append(MenuItem(f"target.{field}", text, choose, checked=given))
    items += [None, *_fire_items(desk, name, target), None]
    if cell in desk.outlook.reach(name):
        drive = partial(desk.drive_to, name, cell)
        items.append(MenuItem("target.cell", tr("Drive to this cell"), drive, "flag"))
    select = partial(desk.select, target)
    items.append(MenuItem("target.select", tr("Select {name}", name=target), select, "car"))
    desk.app.menu(items, at)


def _fire_items(desk: Desk, name: str, target: str) -> list[MenuItem]:
    tr, order = desk.tr, desk.order_or_standing(name)
    armed = desk.state.numbers(desk.state.car(name)).guns > 0
    odds = tr(aim_words(desk.outlook.aim(name, target))) if armed else tr("no guns")
    ways = {
        "fire": tr("Fire at {name} ({odds})", name=target, odds=odds),
        "secret": tr("Fire in secret"),
    }
    items = []
    for way, text in ways.items():
        secret, aimed = way == "secret", target in order.fire
        given = aimed and order.secret == secret
        changed = order if aimed and not given else with_fire_toggled(order, target)
        # Secrecy covers all of a turn's fire, and a second target must not give the first away.
        secret = secret or (order.secret and not aimed and bool(order.fire))
        fire = partial(desk.set_order, name, changed.but(secret=secret))
        items.append(MenuItem(f"target.{way}", text, fire, checked=given, enabled=armed or given))
    return items


def open_rivals_menu(desk: Desk, name: str, field: str, at: tuple[int, int]) -> None:
    """Whom to ram, block, match or tail."""
    tr, given = desk.tr, getattr(latest_driving(desk.order(name)), field)
    targets = {"": tr(pmsg("target", "nobody"))}
    if field in ("ram", "block"):
        targets[ANYONE] = tr(pmsg("target", "anyone"))
    items = [
        MenuItem(
            f"rival.{target}",
            words,
            partial(desk.amend, name, **{field: target or None}),
            checked=target == (given or ""),
        )
        for target, words in (targets | rivals(desk.state, name)).items()
    ]
    desk.app.menu(items, at)
