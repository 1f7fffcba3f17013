"""Writes an order as a player with a secret shot sends it: an open line and a private one."""

from board.orders.line import write_line
from board.rules.model.orders import HOLD, Order


def write_lines(order, tr, drivers, turn=None):
    """The line for the open post, and the one with the secret fire. Either may be empty."""
    public = _shots(order, secret=False).but(
        condition=_public(order, order.condition), reaction=_public(order, order.reaction)
    )
    private = Order(**_shots(order, secret=True).fire_keys(), drives=False).but(
        autopilot=order.autopilot,
        condition=_private(order, order.condition),
        reaction=_private(order, order.reaction),
    )
    return write_line(public, tr, drivers, turn), write_line(private, tr, drivers, turn)


def _shots(fire, secret):
    """The open or the secret part of the fire."""
    targets = tuple(name for name in fire.fire if fire.is_secret(name) == secret)
    return fire.but(
        fire=targets,
        guns={name: guns for name, guns in fire.guns.items() if name in targets},
        save_rockets=fire.save_rockets and secret == (fire.secret is True),
        secret=secret and (bool(targets) or fire.secret is True),
    )


def _public(first, later):
    """Returns the open part of an "if" or a reaction, or None if it only fires in secret."""
    if not later:
        return None
    shown = _shots(later, secret=False)
    return None if later.fire and not shown.fire and later.then == first.driving() else shown


def _private(first, later):
    hidden = later and _shots(later, secret=True)
    unchanged = HOLD.but(autopilot=first.autopilot)
    return hidden.but(then=unchanged) if hidden and hidden.fire else None
