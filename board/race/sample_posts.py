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
    """Returns a chat log with a post by each driver. The story and the last post want a check."""
    names = [car.name for car in state.standings() if car.status == "racing"]
    speeds = {name: _sound_speed(state, name) for name in names}
    rehearsal = Rehearsal(state, {name: Order(speed=speed) for name, speed in speeds.items()})
    lines = []
    for place, (name, speed) in enumerate(speeds.items()):
        aims = [(aim.chance, aim.target) for aim in sights(rehearsal, name).values()]
        posts = _clear_posts(speed, max(aims, default=(0, names[0]))[1])
        post = posts[place % len(posts)]
        if name == names[-1]:
            post = msg("Speed {speed}, and I change lanes.", speed=speed)
        lines.append(f"{name}: {tr(post)}")
    return "\n".join(lines)


def _clear_posts(speed: int, target: str) -> tuple[Message, ...]:
    return (
        msg("Speed {speed}. Radio: “Catch me if you can!”", speed=speed),
        msg(
            "The cockpit smells of burnt rubber. Speed {speed}, and I fire at {name}.",
            speed=speed,
            name=target,
        ),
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
