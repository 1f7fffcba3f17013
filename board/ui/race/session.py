"""What the GM is working on, and the steps of a turn: orders, review, publish."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from board.base.language import Translator
from board.base.message import msg
from board.race import edits
from board.race.race import Race
from board.render.board import BoardRenderer
from board.rules.model.events import Event
from board.rules.model.orders import Order
from board.rules.model.rulings import EventKey, Ruling
from board.rules.model.state import Car, State
from board.track.terms import Cell, HazardKind
from board.ui.race.camera import CameraController
from board.ui.race.player import TurnPlayer
from board.ui.race.racer_watch import RacerWatch
from board.ui.shell.dialogs import Notice
from board.ui.shell.host import Host
from board.workflow.planning import ForecastCache
from board.workflow.racers import without_racers
from board.workflow.turn import amend_order, change_ruling, next_without_order, order_or_standing

Mode = Literal["orders", "review", "edit", "history"]


class RaceSession:
    def __init__(self, app: Host, race: Race) -> None:
        self.app, self.race = app, race
        self.selected: str | None = None
        self.picked: EventKey | None = None
        """The event of the draft that is being ruled on."""
        self.editing = False
        self.placing: HazardKind | Literal["obstacle"] | None = None
        """What a click on the road puts down, while the board is being edited."""
        self.past: int | None = None
        """The published turn that is being browsed."""
        self.resolved_at = -1.0
        self.camera_controller = CameraController(race.track)
        self.camera = self.camera_controller.camera
        self.player = TurnPlayer(race.gm_view())
        self.racers = RacerWatch(app, race)
        self._forecast: tuple[tuple[int, bool], ForecastCache] | None = None
        self._shown: tuple[int, int | None] = race.revision, None
        self.select(next_without_order(self.race, self.selected))
        if race.draft:
            self._frame_turn()

    @property
    def tr(self) -> Translator:
        return self.app.tr

    @cached_property
    def renderer(self) -> BoardRenderer:
        """One for the board and every dialog, since it takes a while to build."""
        return BoardRenderer(self.race.track, self.race.art)

    @property
    def state(self) -> State:
        return self.race.state

    @property
    def orders(self) -> Mapping[str, Order]:
        return self.race.orders

    @property
    def mode(self) -> Mode:
        if self.past is not None:
            return "history"
        return "edit" if self.editing else "review" if self.race.draft else "orders"

    @property
    def car(self) -> Car | None:
        return next((car for car in self.state.cars if car.name == self.selected), None)

    @property
    def driver(self) -> str | None:
        """The driver whose order a click on the board gives."""
        car = self.car
        return car.name if car and car.status == "racing" and self.mode == "orders" else None

    @property
    def waiting(self) -> list[str]:
        return list(self.race.waiting)

    @property
    def forecast(self) -> ForecastCache:
        key = self.race.revision, self.racers.are_ready()
        if not self._forecast or self._forecast[0] != key:
            turn = (self.state, self.orders) if key[1] else without_racers(self.state, self.orders)
            self._forecast = key, ForecastCache(*turn, self.race.rulings)
        return self._forecast[1]

    @property
    def events(self) -> tuple[Event, ...]:
        """The events of the turn that is on the board."""
        if self.mode == "review" and self.race.draft:
            return self.race.draft.events
        turn = self.race.published if self.past is None else self.past
        return self.race.turn(turn).events if turn else ()

    def refresh(self) -> None:
        """Puts on the board the turn that the race and the mode now call for."""
        if self.past is not None:
            self.past = min(self.past, self.race.published)
        turn = self.race.published if self.editing else self.past
        if self._shown != (self.race.revision, turn):
            self._shown = self.race.revision, turn
            self.player.show(self.race.gm_view(turn))

    def select(self, name: str | None) -> None:
        self.selected = name
        self.app.widgets.scrolls.pop("order", None)
        if self.camera_controller.following and name:
            self.camera_controller.following = name
        if self.mode in ("orders", "edit"):
            self.player.skip()
        self.camera_controller.show(self._cells_of_selected, close=name is None)

    def select_next(self, step: int = 1) -> None:
        """Steps through the list of cars, whether they have an order or not."""
        cars = self.state.standings()
        names = [car.name for car in cars if car.status == "racing" or self.editing]
        if names:
            at = names.index(self.selected) + step if self.selected in names else min(step, 0)
            self.select(names[at % len(names)])

    def advance(self) -> None:
        self.select(next_without_order(self.race, self.selected))

    def order(self, name: str) -> Order:
        return self.orders.get(name) or Order()

    def order_or_standing(self, name: str) -> Order:
        return order_or_standing(self.race, name)

    def set_order(self, name: str, order: Order | None) -> None:
        self.race.set_order(name, order)
        self.player.skip()

    def amend(self, name: str, **changes: Any) -> None:
        amend_order(self.race, name, **changes)
        self.player.skip()

    def drive_to(self, name: str, cell: Cell) -> None:
        self.set_order(name, self.forecast.order_to(name, cell))
        self.advance()

    def resolve(self) -> None:
        """Resolves the turn and plays its draft, as soon as the racers have planned."""
        self.racers.when_ready(self._resolve)

    def _resolve(self) -> None:
        self.race.resolve()
        self.editing, self.past, self.picked, self.selected = False, None, None, None
        self.resolved_at = self.app.now
        self.play()

    def play(self) -> None:
        """Plays the turn on the board from its start, with all of it in sight."""
        self.app.widgets.scrolls.pop("log", None)
        self.refresh()
        self._frame_turn()
        self.player.replay()

    def reopen(self) -> None:
        """Goes back to the orders, from wherever the GM is."""
        self.race.back_to_orders()
        self.editing, self.past = False, None
        self.select(self.selected or next_without_order(self.race, self.selected))

    def publish(self) -> None:
        left = self.race.publish()
        self.selected = self.picked = None
        self.advance()
        turn = self.race.published + 1
        if left:
            title = self.tr("Left for you to enter in turn {turn}", turn=turn)
            self.app.open(Notice(self.app, title, "\n".join(map(self.tr, left)), mood="warning"))
        elif self.orders or self.race.notes or self.race.rulings or self.race.edits:
            words = self.tr("What you had entered for turn {turn} is back. Check it.", turn=turn)
            self.app.toast(words)

    def reopen_turn(self, turn: int) -> None:
        self.race.reopen(turn)
        self.editing, self.past, self.picked, self.selected = False, None, None, None
        self.play()
        self._tell_of_kept_work()

    def rule(self, old: Ruling | None, new: Ruling | None) -> None:
        change_ruling(self.race, old, new)

    def rename(self, name: str, new: str) -> None:
        number = self.state.car(name).number
        self.race.edit(*edits.rename(name, new))
        self.refresh()
        self.select(next(car.name for car in self.state.cars if car.number == number))

    def toggle_editing(self) -> None:
        self.editing, self.past, self.placing = not self.editing, None, None
        self.select(self.selected)

    def browse(self, turn: int | None) -> None:
        self.editing, self.past = False, turn
        self.app.widgets.scrolls.pop("log", None)
        self.refresh()
        if turn is None:
            self.select(self.selected)
        else:
            self._frame_turn()

    def undo(self) -> None:
        before, published = dict(self.orders), self.race.published
        if undone := self.race.undo():
            self._show_undo_or_redo(before, self.tr("Undone: {step}", step=undone))
        if self.race.published < published:
            self._tell_of_kept_work()

    def _tell_of_kept_work(self) -> None:
        if turns := ", ".join(map(str, self.race.kept_turns)):
            words = msg("Your later work is kept, and will come back in turn {turns}.", turns=turns)
            self.app.toast(self.tr(words))

    def redo(self) -> None:
        before = dict(self.orders)
        if redone := self.race.redo():
            self._show_undo_or_redo(before, self.tr("Redone: {step}", step=redone))

    def _show_undo_or_redo(self, before: Mapping[str, Order], words: str) -> None:
        self.past = None
        self.selected = self.car.name if self.car else None
        self.app.toasts.clear()
        self.app.toast(words)
        names = {*before, *self.orders}
        changed = [name for name in names if before.get(name) != self.orders.get(name)]
        if self.mode == "review":
            self._frame_turn()
        elif len(changed) == 1:
            self.select(changed[0])

    def _cells_of_selected(self) -> list[Cell]:
        if self.driver and self.car:
            return [self.car.cell, *self.forecast.reach(self.driver)]
        if self.mode == "orders" and self.orders and not self.selected:
            return [point.cell for path in self.forecast.foresight.paths.values() for point in path]
        cars = self.player.view.cars
        return [car.cell for car in cars if car.name == self.selected]

    def _frame_turn(self) -> None:
        def cells() -> list[Cell]:
            view = self.player.view
            driven = [waypoint.cell for trail in view.trails for waypoint in trail.path]
            return driven or [car.cell for car in view.cars]

        self.camera_controller.show(cells, close=True)
