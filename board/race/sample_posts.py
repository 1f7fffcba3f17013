"""Posts that the demo's drivers might have written, for a new GM to practise on."""

from board.base.language import Translator
from board.base.message import Message, msg
from board.rules.forecast.foresight import sights
from board.rules.forecast.reach import reach
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model.orders import Order
from board.rules.model.state import State

_SURE_ENOUGH = 0.75


def sample_posts(state: State, tr: Translator) -> str:
    """Returns a chat log with a post by each driver. A story and a vague post want a check."""
    names = [car.name for car in state.standings() if car.status == "racing"]
    speeds = {name: _sound_speed(state, name) for name in names}
    rehearsal = Rehearsal(state, {name: Order(speed=speed) for name, speed in speeds.items()})
    aims = [aim for name in names for aim in sights(rehearsal, name).values()]
    posts: dict[str, Message] = {}
    if shot := max(aims, key=lambda aim: aim.chance, default=None):
        posts[shot.car] = msg(
            "The cockpit smells of burnt rubber. Speed {speed}, and I fire at {name}.",
            speed=speeds[shot.car],
            name=shot.target,
        )
    others = [name for name in names if name not in posts]
    for place, name in enumerate(others):
        clear = _clear_posts(speeds[name])
        vague = msg("Speed {speed}, and I change lanes.", speed=speeds[name])
        posts[name] = vague if name == others[-1] else clear[place % len(clear)]
    return "\n".join(f"{name}: {tr(posts[name])}" for name in names)


def _clear_posts(speed: int) -> tuple[Message, ...]:
    return (
        msg("Speed {speed}. Radio: “Catch me if you can!”", speed=speed),
        msg("Order: safe speed"),
        msg("Speed {speed}. I ram anyone.", speed=speed),
        msg("Speed {speed}. I block anyone.", speed=speed),
    )


def _sound_speed(state: State, name: str) -> int:
    """The highest with good odds in the car's own lane, or else the one with the best."""
    ways = (
        (min(run.clean, _SURE_ENOUGH), order.speed)
        for order, run, _ in reach(state, name, Order()).values()
        if isinstance(order.speed, int) and not order.lanes
    )
    return max(ways, default=(0, 0))[1]
