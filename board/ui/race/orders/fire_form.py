"""The controls for a fire order: each target's secrecy and guns, and the saving of rockets."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from board.base.message import pmsg
from board.orders.parts import GUN_COUNT, GUN_KINDS, THAT_CAR, filled
from board.rules.model.equipment import is_loaded, mounts, supplies
from board.rules.model.kinds import GunKind
from board.rules.model.orders import ANYONE, Condition, Fire
from board.rules.model.state import Car, State
from board.rules.model.validation import names_a_car
from board.ui.kit.area import Area
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.parts.target_menu import rivals


class FireForm:
    """The controls of an order's fire.

    Its controls' ids start with `id`. `change` is called with the fields of `Fire`.
    """

    def __init__(
        self, id: str, state: State, car: Car, fire: Fire, change: Callable[..., object]
    ) -> None:
        self.id, self.state, self.car, self.fire, self._change = id, state, car, fire, change
        self._loaded = Counter(m.gun.kind for m in mounts(state.house, car) if is_loaded(car, m))

    def draw(self, ui: Ui, area: Area) -> None:
        """The whole fire of an "if" or a reaction: a row for each target, and one for the next."""
        if not (self._loaded or self.fire.fire):
            return
        tr, fire = ui.tr, self.fire
        meets = isinstance(fire, Condition) and names_a_car(fire.when)
        cars = ({ANYONE: tr(THAT_CAR)} if meets else {}) | rivals(self.state, self.car.name)
        for index, target in enumerate([*fire.fire, ""][: self.state.house.shooting.targets]):
            row = area.cut_top(ROW, 6)
            ui.label(row.cut_left(104, 6), tr("And at") if index else tr("Fire at"))
            nobody = tr(pmsg("target", "nobody")) if index else tr("as in the first post")
            room, aim = row.cut_left(160, 8), partial(self._aim, index)
            ui.dropdown(f"{self.id}.fire{index}", room, {"": nobody} | cars, target, aim)
            if target:
                self.draw_target(ui, row, target)
        if fire.fire:
            self.draw_saving(ui, area)

    def draw_target(self, ui: Ui, row: Area, target: str) -> None:
        """Whether this target is shot in secret, and with which guns."""
        tr, guns = ui.tr, self.fire.guns.get(target, {})
        ui.toggle(
            f"{self.id}.secret.{target}",
            row.cut_left(112, 4),
            tr("In secret"),
            self.fire.is_secret(target),
            lambda secret: self._set_targets(self.fire.targets() | {target: secret}),
            tip=tr("Secret: only the target learns who fired"),
        )
        if isinstance(guns, int):
            # A post has given a number of guns, and not their kind.
            counts = range(max(guns, self._loaded.total()) + 1)
            options: dict[Any, str] = {None: tr("any guns that reach")}
            options |= {n: tr(filled(GUN_COUNT, n=n)) for n in counts}
            ui.dropdown(f"{self.id}.guns.{target}", row, options, guns, partial(self._set, target))
            return
        kinds = list(dict.fromkeys([*self._loaded, *guns]))
        widths = [ui.measure(tr(GUN_KINDS[kind])) + 80 for kind in kinds]
        rooms = row.columns(widths if len(kinds) > 1 else 2, 6)
        for kind, room in zip(kinds, rooms, strict=False):
            counts_of: dict[Any, object] = {None: tr(pmsg("guns", "auto"))}
            counts_of |= {"all": tr(pmsg("guns", "all"))}
            counts_of |= {n: n for n in range(self._loaded[kind] + 1)}
            ui.dropdown(
                f"{self.id}.{kind}.{target}",
                room,
                {key: f"{tr(GUN_KINDS[kind])}: {words}" for key, words in counts_of.items()},
                guns.get(kind),
                partial(self._assign, target, guns, kind),
                tip=tr("Guns that are not assigned go to a target that they can reach."),
            )

    def draw_saving(self, ui: Ui, area: Area) -> None:
        """The switch that saves the rockets, for a car that has some."""
        if rockets := [n for module, n in supplies(self.state.house, self.car) if module.gun]:
            ui.toggle(
                f"{self.id}.save",
                area.cut_top(ROW, 8),
                ui.tr("Save the rockets; {n} left", n=sum(rockets)),
                self.fire.save_rockets,
                lambda save: self._change(save_rockets=save),
            )

    def _aim(self, index: int, name: str) -> None:
        """Sets one of the targets. A new target is as secret as the fire was."""
        fire = self.fire
        names = filter(None, [*fire.fire[:index], name, *fire.fire[index + 1 :]])
        self._set_targets({name: fire.targets().get(name, bool(fire.secret)) for name in names})

    def _set_targets(self, secrecy: dict[str, bool]) -> None:
        self._change(**self.fire.with_targets(secrecy).fire_keys())

    def _assign(self, target: str, guns: dict[GunKind, Any], kind: GunKind, count: object) -> None:
        kinds = {key: n for key, n in (guns | {kind: count}).items() if n is not None}
        self._set(target, kinds or None)

    def _set(self, target: str, guns: object) -> None:
        assigned = {**self.fire.guns, target: guns}
        self._change(guns={name: guns for name, guns in assigned.items() if guns is not None})
