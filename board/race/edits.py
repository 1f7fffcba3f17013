"""The between-turn edits, each with its record for the log: `race.edit(*repair("Ada"))`."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from board.base.message import Message, RefusedError, msg, printable
from board.base.record import Record
from board.rules.model import edits
from board.rules.model.design import Design, Slot
from board.rules.model.drivers import checked_name
from board.rules.model.house import HouseRules
from board.rules.model.kinds import Weather
from board.rules.model.orders import StandingOrders
from board.rules.model.state import State
from board.track.grid.compass import OFFSET, Heading
from board.track.plan import Square
from board.track.terms import Cell, HazardKind
from board.track.track import Track

LINES = {
    "start": msg("The race begins"),
    "join": msg("{name} joins the race"),
    "move": msg("{name}: the car is moved to {x}, {y}"),
    "face_N": msg("{name} now faces north"),
    "face_E": msg("{name} now faces east"),
    "face_S": msg("{name} now faces south"),
    "face_W": msg("{name} now faces west"),
    "speed": msg("{name}: speed is set to {speed}"),
    "laps": msg("{name}: laps done are set to {laps}"),
    "checkpoints": msg("{name}: laps done are set to {laps}, checkpoints to {passed}"),
    "module": msg("{name}: the module in row {row}, column {column} is set to {hp} HP"),
    "rename": msg("{name} is now called {new}"),
    "replace": msg("{new} takes over the car of {name}"),
    "new_player": msg("{name} has a new player"),
    "repair": msg("{name}: the car is repaired"),
    "retire": msg("{name} leaves the race"),
    "return": msg("{name} returns to the race"),
    "standing": msg("{name}: new standing orders"),
    "obstacle": msg("An obstacle is put down at {x}, {y}"),
    "clear": msg("The obstacle at {x}, {y} is cleared"),
    "oil": msg("Oil is spilt at {x}, {y}"),
    "rough": msg("The ground is made rough at {x}, {y}"),
    "mine": msg("A mine is laid at {x}, {y}"),
    "sweep": msg("The hazard at {x}, {y} is cleared"),
    "spare": msg("{name} returns in a spare car"),
    "dry": msg("It will be dry from turn {turn}"),
    "rain": msg("It will rain from turn {turn}"),
    "fog": msg("There will be fog from turn {turn}"),
    "house": msg("The house rules are changed"),
}
"""By an edit's kind. Races store the kinds and the values' names; the words may change."""

_WITHOUT_COORDINATES = {
    "move": msg("{name}: the car is moved"),
    "obstacle": msg("An obstacle is put on the road"),
    "clear": msg("An obstacle is cleared"),
    "oil": msg("Oil is spilt on the road"),
    "rough": msg("A patch of road is made rough"),
    "mine": msg("A mine is laid"),
    "sweep": msg("A hazard is cleared"),
}


class EditRecord(Record):
    """What an edit was: enough to word it, and to make it again."""

    kind: str
    values: dict[str, str | int]

    @property
    def message(self) -> Message:
        return Message(LINES[self.kind].text, self.values)

    @property
    def public_message(self) -> Message:
        """Words the edit for the players, who know no coordinates."""
        text = _WITHOUT_COORDINATES.get(self.kind, LINES[self.kind]).text
        return Message(text, {key: v for key, v in self.values.items() if f"{{{key}}}" in text})

    @property
    def new_names(self) -> dict[str, str]:
        renames = self.kind in ("rename", "replace")
        return {str(self.values["name"]): str(self.values["new"])} if renames else {}

    @property
    def replaced_driver(self) -> str | None:
        """The driver whose player this edit replaces, by the name before it."""
        return str(self.values["name"]) if self.kind in ("replace", "new_player") else None

    def accounts_after(self, accounts: Mapping[str, str | None]) -> dict[str, str | None]:
        """Returns who posts for each driver, once this edit has been made."""
        names, after = self.new_names, dict(accounts)
        if old := self.replaced_driver:
            former = str(self.values.get("former", "")).splitlines()
            former += [account for account, driver in accounts.items() if driver == old]
            after |= dict.fromkeys([*former, *names])
            account = str(self.values.get("account", ""))
            after = _unbarred(after, old if not names else "", account)
            after |= {account: old} if account else {}
        after = _unbarred(after, *names.values())
        return {account: driver and names.get(driver, driver) for account, driver in after.items()}


def _unbarred(accounts: Mapping[str, str | None], *names: str) -> dict[str, str | None]:
    """Forgets that these names drive no car."""
    folded = {name.casefold() for name in names}
    return {a: driver for a, driver in accounts.items() if driver or a.casefold() not in folded}


class Edit(NamedTuple):
    change: Callable[[State], State]
    record: EditRecord


def _edit(kind: str, change: Callable[[State], State], **values: str | int) -> Edit:
    return Edit(change, EditRecord(kind=kind, values=values))


def add_car(
    name: str,
    design: Design,
    colour: str | None = None,
    place: Cell | Square | None = None,
    heading: Heading | None = None,
    on_grid: bool = False,
) -> Edit:
    def change(state: State) -> State:
        cell = cell_at(state.track, place) if place else None
        state = edits.add_car(state, name, design, colour, cell)
        added = state.cars[-1].name
        state = edits.keep_on_grid(state, added) if on_grid else state
        return _turned(state, added, heading) if heading else state

    return _edit("join", change, name=name.strip())


def move_car(track: Track, name: str, place: Cell | Square, heading: Heading | None = None) -> Edit:
    def change(state: State) -> State:
        cell = cell_at(track, place)
        facing = track.geometry.pose_toward(cell, OFFSET[heading]).facing if heading else None
        return edits.move_car(state, name, cell, facing)

    turned: dict[str, str] = {"heading": heading} if heading else {}
    return _edit("move", change, name=name, **turned, **_coordinates(track, place))


def set_heading(name: str, heading: Heading) -> Edit:
    return _edit(f"face_{heading}", lambda s: _turned(s, name, heading), name=name)


def _turned(state: State, name: str, heading: Heading) -> State:
    pose = state.track.geometry.pose_toward(state.car(name).cell, OFFSET[heading])
    return edits.set_facing(state, name, pose.facing)


def cell_at(track: Track, place: Cell | Square) -> Cell:
    """The cell with that id or on that tile, or a refusal."""
    cell = track.geometry.cell_of(place) if isinstance(place, tuple) else place
    if cell is None or cell not in track.road.cells:
        typed = "{}, {}".format(*place) if isinstance(place, tuple) else printable(place[:40])
        raise RefusedError(msg("The cell {cell} is not on the road.", cell=typed))
    return cell


def _coordinates(track: Track, place: Cell | Square) -> dict[str, str | int]:
    cell = track.geometry.cell_of(place) if isinstance(place, tuple) else place
    x, y = place if isinstance(place, tuple) else track.geometry.square(cell_at(track, place))
    return {"x": x, "y": y, "cell": cell or ""}


def set_speed(name: str, speed: int) -> Edit:
    return _edit("speed", lambda s: edits.set_speed(s, name, speed), name=name, speed=speed)


def set_laps(name: str, laps: int, checkpoints: int | None = None) -> Edit:
    kind, more = ("laps", {}) if checkpoints is None else ("checkpoints", {"passed": checkpoints})
    change = partial(edits.set_laps, name=name, laps=laps, checkpoints=checkpoints)
    return _edit(kind, change, name=name, laps=laps, **more)


def set_module_hp(name: str, slot: Slot, hp: int) -> Edit:
    change = partial(edits.set_module_hp, name=name, slot=slot, hp=hp)
    return _edit("module", change, name=name, row=slot[0] + 1, column=slot[1] + 1, hp=hp)


def rename(name: str, new: str) -> Edit:
    new = checked_name(new, ())
    return _edit("rename", lambda s: edits.rename(s, name, new), name=name, new=new)


def replace_player(name: str, new: str, account: str = "", former: Iterable[str] = ()) -> Edit:
    """Hands a car to another player, whose driver is called `new` and who posts as `account`.

    The old name and the `former` accounts no longer drive it, and nor does an autopilot.
    """
    new = checked_name(new, ())

    def change(state: State) -> State:
        return edits.rename(edits.set_standing(state, name, StandingOrders()), name, new)

    values = {"name": name, "account": " ".join(account.split()), "former": "\n".join(former)}
    if new == name:
        return _edit("new_player", change, **values)
    return _edit("replace", change, new=new, **values)


def repair(name: str) -> Edit:
    return _edit("repair", lambda s: edits.repair(s, name), name=name)


def give_spare(name: str) -> Edit:
    return _edit("spare", lambda s: edits.give_spare(s, name), name=name)


def retire(name: str) -> Edit:
    return _edit("retire", lambda s: edits.retire(s, name), name=name)


def bring_back(name: str) -> Edit:
    return _edit("return", lambda s: edits.bring_back(s, name), name=name)


def set_standing(name: str, standing: StandingOrders) -> Edit:
    return _edit("standing", lambda s: edits.set_standing(s, name, standing), name=name)


def set_obstacle(track: Track, place: Cell | Square, present: bool) -> Edit:
    def change(state: State) -> State:
        if not present and isinstance(place, tuple) and not track.geometry.cell_of(place):
            return state
        return edits.set_obstacle(state, cell_at(track, place), present)

    return _edit("obstacle" if present else "clear", change, **_coordinates(track, place))


def set_hazard(track: Track, place: Cell | Square, kind: HazardKind | None) -> Edit:
    change = partial(edits.set_hazard, cell=cell_at(track, place), kind=kind)
    return _edit(kind or "sweep", change, **_coordinates(track, place))


def set_weather(weather: Weather, turn: int) -> Edit:
    return _edit(weather, lambda s: edits.set_weather(s, weather, turn), turn=turn)


def set_house(house: HouseRules) -> Edit:
    return _edit("house", lambda s: edits.set_house(s, house))
