"""Work for later: timers, and calls handed over by other threads."""

import math
import threading
from collections import deque
from dataclasses import dataclass

from board.ui.kit.records import Action


@dataclass(eq=False)
class Timer:
    due: float
    action: Action
    period: float
    owner: object = None

    def cancel(self) -> None:
        self.due = math.inf


class Schedule:
    def __init__(self) -> None:
        self._timers: list[Timer] = []
        self._handed: deque[Action] = deque()
        self._woken = threading.Event()

    def add(self, timer: Timer) -> Timer:
        self._timers.append(timer)
        return timer

    def cancel_all(self, owner: object) -> None:
        for timer in self._timers:
            if timer.owner is owner:
                timer.cancel()

    def hand_over(self, action: Action) -> None:
        self._handed.append(action)
        self._woken.set()

    def take_handed(self) -> list[Action]:
        self._woken.clear()
        return [self._handed.popleft() for _ in range(len(self._handed))]

    def due(self, now: float) -> list[Timer]:
        self._timers = [timer for timer in self._timers if timer.due < math.inf]
        return [timer for timer in self._timers if timer.due <= now]

    def sleep(self, seconds: float) -> None:
        """Ends early if a call is handed over."""
        self._woken.wait(max(0, seconds))
