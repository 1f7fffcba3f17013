"""Posts that the demo's drivers might have written, for a new GM to practise on."""

from itertools import cycle

from board.base.language import Translator
from board.base.message import Message, msg
from board.rules.forecast.reach import reach
from board.rules.model.orders import Order
from board.rules.model.state import State

_SURE_ENOUGH = 0.75


def sample_posts(state: State, tr: Translator) -> str:
    """A chat log with a post by each driver. The last one leaves the reader in doubt."""
    names = [car.name for car in state.standings() if car.status == "racing"]
    lines = []
    for place, (name, kind) in enumerate(zip(names, cycle(range(5)))):
        speed, ahead = _sound_speed(state, name), names[place - 1]
        post = _clear_posts(speed, ahead)[kind]
        if name == names[-1]:
            post = msg("Speed {speed}, and I change lanes.", speed=speed)
        lines.append(f"{name}: {tr(post)}")
    return "\n".join(lines)


def _clear_posts(speed: int, ahead: str) -> tuple[Message, ...]:
    return (
        msg("Speed {speed}. Radio: “Catch me if you can!”", speed=speed),
        msg("Speed {speed}, and I fire at {name}.", speed=speed, name=ahead),
        msg("The cockpit smells of burnt rubber. I take a safe speed."),
        msg("Speed {speed}. I ram anyone who is in my way.", speed=speed),
        msg("Speed {speed}. I block anyone who tries to pass.", speed=speed),
    )


def _sound_speed(state: State, name: str) -> int:
    """The highest with good odds in the car's own lane, or else the one with the best."""
    ways = (
        (min(chance, _SURE_ENOUGH), order.speed)
        for order, chance, _ in reach(state, name, Order()).values()
        if isinstance(order.speed, int) and not order.lanes
    )
    return max(ways, default=(0, 0))[1]
