"""Overruling one event of the draft. Each change resolves the turn again at once."""

from functools import partial
from typing import Any

from board.base.message import pmsg
from board.render.paint.theme import THEME
from board.rules.model.design import lines
from board.rules.model.events import Blow, Check, Collision, Rulable, Service, blows_of
from board.rules.model.kinds import COLLISION_KINDS
from board.rules.model.rulings import CustomCheck, EventKey, Landing, Modifier, Overrule
from board.text.log import number
from board.text.words import COLLISIONS, FACES
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.orders.driving_form import said
from board.ui.race.parts.log_lines import event_title
from board.ui.race.session import RaceSession
from board.ui.race.stunts.dialog import StuntDialog
from board.workflow.stunts import stunts_of

_CONTROL, _GAP = 28, 5
_PITCH = _CONTROL + _GAP
_MOST_MODIFIERS, _MOST_DAMAGE, _MODIFIER_STEP = 3, 1_000_000, 10
_OUTCOMES = {
    "pass": pmsg("verdict", "Pass"),
    "partial": pmsg("verdict", "Partial"),
    "total": pmsg("verdict", "Failure"),
}
_SHOT_OUTCOMES = {"pass": pmsg("verdict", "Hit"), "total": pmsg("verdict", "Miss")}


def _every(key: EventKey) -> EventKey:
    return key.but(against=None, nth=None)


class RulingEditor:
    """The controls that overrule one event. It is made for one frame."""

    def __init__(self, ui: Ui, session: RaceSession, event: Rulable) -> None:
        self.ui, self.session, self.event = ui, session, event

    @property
    def given(self) -> Overrule | None:
        """The ruling that has the last word on the event."""
        rulings = (r for r in reversed(self.session.race.rulings) if isinstance(r, Overrule))
        keys = self.event.key, _every(self.event.key)
        return next((ruling for ruling in rulings if ruling.on in keys), None)

    @property
    def ruling(self) -> Overrule:
        return self.given or Overrule(on=self.event.key)

    @property
    def height(self) -> float:
        if isinstance(self.event, Check):
            rows = 3 + len(self.ruling.modifiers)
        else:
            rows = self._is_rulebook_collision() + isinstance(self.event, Service)
            rows += 2 * len(self._blows())
        return (rows + 3) * _PITCH + 14

    def draw(self, card: Area) -> None:
        ui, tr, event, ruling = self.ui, self.ui.tr, self.event, self.ruling
        ui.box(card, border=THEME.link)
        area = card.inset(10, 8)
        head = self._row(area)
        close = partial(setattr, self.session, "picked", None)
        ui.button("rule.close", head.cut_right(28, 4), "", close, icon="close", kind="quiet")
        for check in stunts_of(self.session.race, event.key.car):
            if (event.key.kind, event.key.against) == ("custom", check.label):
                room, change = head.cut_right(28, 4), partial(self._open_stunt, check)
                ui.button("rule.stunt", room, "", change, icon="edit", tip=tr("Change the stunt"))
                break
        title = event_title(tr, self.session.race.track, event)
        ui.label(head, title, size=HEADING - 1, bold=True, elastic=True)
        if isinstance(event, Check):
            self._check(area, event)
        else:
            self._damage(area)
        ui.toggle(
            "rule.every",
            self._row(area),
            tr("For all such events of this car"),
            ruling.on.nth is None,
            lambda every: self._change(on=_every(event.key) if every else event.key),
            enabled=self.given is not None,
        )
        left, right = self._row(area).columns(2)
        cancel = partial(self._change, cancel=not ruling.cancel)
        ui.button("rule.cancel", left, tr("Cancel the event"), cancel, selected=ruling.cancel)
        remove, given = lambda: self.session.rule(self.given, None), self.given is not None
        ui.button("rule.remove", right, tr("Withdraw the ruling"), remove, enabled=given)

    def _open_stunt(self, check: CustomCheck) -> None:
        self.session.app.open(StuntDialog(self.session, old=check))

    def _row(self, area: Area) -> Area:
        return area.cut_top(_CONTROL, _GAP)

    def _change(self, **changes: Any) -> None:
        ruling = self.ruling.but(**changes)
        self.session.rule(self.given, None if ruling == Overrule(on=ruling.on) else ruling)
        self.session.refresh()
        self.session.player.play_from(self.event)

    def _check(self, area: Area, check: Check) -> None:
        ui, tr = self.ui, self.ui.tr
        row, die = self._row(area), check.die

        def roll(value: int) -> None:
            self._change(roll=None if value == die.value else value)

        ui.stepper("rule.roll", row.cut_right(130, 8), check.roll, roll, 1, die.sides)
        ui.label(row, tr("Roll (the die shows {die})", die=die.value), THEME.muted, SMALL)
        row, modifiers = self._row(area), self.ruling.modifiers
        more = (*modifiers, Modifier(value=_MODIFIER_STEP))
        ui.button(
            "rule.modifier",
            row.cut_right(130, 8),
            tr("Modifier"),
            partial(self._change, modifiers=more),
            icon="plus",
            enabled=len(modifiers) < _MOST_MODIFIERS,
        )
        ui.label(row, tr("Difficulty {value}", value=number(check.difficulty)), THEME.muted, SMALL)
        for index, modifier in enumerate(modifiers):
            self._modifier(self._row(area), index, modifier)
        forced = self.ruling.outcome
        named = _SHOT_OUTCOMES if check.kind == "shot" and forced != "partial" else _OUTCOMES
        outcomes = {None: tr("By the roll")} | said(tr, named)
        ui.choice(
            "rule.outcome", self._row(area), outcomes, forced, lambda o: self._change(outcome=o)
        )

    def _modifier(self, row: Area, index: int, modifier: Modifier) -> None:
        def change(**changes: object) -> None:
            """Changes this modifier or, with no changes, removes it."""
            old = self.ruling.modifiers
            new = [one.but(**changes) for one in old[index : index + 1] if changes]
            self._change(modifiers=(*old[:index], *new, *old[index + 1 :]))

        ui, id = self.ui, f"rule.modifier.{index}"
        ui.button(f"{id}.remove", row.cut_right(26, 4), "", change, icon="trash", kind="quiet")
        room, value = row.cut_right(100, 6), round(modifier.value)
        ui.stepper(f"{id}.value", room, value, lambda n: change(value=n), -999, 999, 5)
        ui.entry(
            f"{id}.label",
            row,
            modifier.label,
            on_done=lambda label: change(label=label),
            placeholder=ui.tr("What for"),
            limit=200,
        )

    def _blows(self) -> tuple[Blow, ...]:
        return tuple(blows_of([self.event]))

    def _is_rulebook_collision(self) -> bool:
        return self.event.key.kind in COLLISION_KINDS

    def _damage(self, area: Area) -> None:
        ui, event = self.ui, self.event
        if isinstance(event, Service):
            row, name = self._row(area), event.car
            room, mend = row.cut_right(130, 8), lambda hp: self._change(damage={name: hp})
            ui.stepper("rule.repair", room, event.repaired, mend, 0, _MOST_DAMAGE, 50)
            ui.label(row, ui.tr("HP mended"), THEME.muted, SMALL)
        elif isinstance(event, Collision) and self._is_rulebook_collision():
            row = self._row(area)
            ui.dropdown(
                "rule.kind",
                row.cut_right(200, 8),
                {kind: ui.tr(COLLISIONS[kind]) for kind in COLLISION_KINDS},
                event.kind,
                lambda kind: self._change(kind=None if kind == event.key.kind else kind),
            )
            ui.label(row, ui.tr("Counts as"), THEME.muted, SMALL)
        for blow in self._blows():
            self._blow(area, blow)

    def _blow(self, area: Area, blow: Blow) -> None:
        def deal(damage: int) -> None:
            self._change(damage={**self.ruling.damage, name: damage})

        def land(**changes: object) -> None:
            lands = {**self.ruling.lands, name: landing.but(**changes)}
            self._change(lands={car: place for car, place in lands.items() if place != Landing()})

        ui, tr, name, row = self.ui, self.ui.tr, blow.car, self._row(area)
        ui.stepper(
            f"rule.damage.{name}", row.cut_right(130, 8), blow.damage, deal, 0, _MOST_DAMAGE, 10
        )
        ui.label(row, tr("Damage to {name}", name=name), bold=True, elastic=True)
        landing = self.ruling.lands.get(name, Landing())
        left, right = self._row(area).columns(2)
        faces = said(tr, FACES)
        ui.dropdown(f"rule.face.{name}", left, faces, blow.face, lambda f: land(face=f, line=None))
        places: dict[int | None, str] = {None: tr("line by the dice")}
        for n in range(1, 1 + len(lines(self.session.state.car(name).design, blow.face))):
            across = blow.face in ("nose", "tail")
            places[n] = tr("column {n}", n=n) if across else tr("row {n}", n=n)
        ui.dropdown(f"rule.line.{name}", right, places, landing.line, lambda n: land(line=n))
