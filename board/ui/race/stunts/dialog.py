"""The dialog for a stunt: a check of the GM's own, and what each of its outcomes does."""

from collections.abc import Sequence
from functools import partial

from board.base.message import RefusedError, msg, pmsg
from board.render.paint.theme import THEME
from board.rules.model.kinds import OUTCOMES, Outcome
from board.rules.model.orders import Orders
from board.rules.model.rulings import MAX_LABEL, CustomCheck, Effects
from board.rules.public.view import PublicView
from board.text.log import describe_effects
from board.track.terms import Cell
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action, MenuItem
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.session import RaceSession
from board.ui.race.stunts.effects_form import EffectsForm
from board.ui.race.stunts.map import StuntMap
from board.ui.shell.dialogs import Button, Dialog
from board.workflow import stunts
from board.workflow.stunts import OwnStunts, StuntPattern

_NOTHING = Effects()
_MAP_HEIGHT = 330
_TABS = {
    "pass": pmsg("stunt", "Success"),
    "partial": pmsg("stunt", "Partial failure"),
    "total": pmsg("stunt", "Total failure"),
}
_FAILURE = pmsg("stunt", "Failure")


class StuntDialog(Dialog):
    """Adds a stunt to the open turn, before or after it is resolved, or changes the `old` one."""

    width = 900

    def __init__(
        self,
        session: RaceSession,
        name: str | None = None,
        label: str = "",
        on_done: Action | None = None,
        old: CustomCheck | None = None,
        proposed: Orders | None = None,
    ) -> None:
        """The map shows the `proposed` orders of posts that wait, on top of those entered."""
        super().__init__(session.app, session.tr("Stunt"))
        self.session, self._old, self._on_done = session, old, on_done
        self._orders = {**session.orders, **(proposed or {})}
        # A scenario can go on after the finish, and so leave a draft in which nobody races.
        self._cars = {car.name: car.name for car in session.state.racing or session.state.cars}
        name = name if name in self._cars else next(iter(self._cars))
        paused = session.mode == "review" and not session.player.ended
        time = round(session.player.turn_time, 2) if paused else stunts.MID_TURN
        label = " ".join(label.split())[:MAX_LABEL]
        self.check = old or CustomCheck(car=name, label=label, difficulty=50, time=time)
        self.map = StuntMap(session.renderer, self._pick_cell)
        self._own, self._pattern_label = OwnStunts(session.app.settings), ""
        self._timed = paused or old is not None
        """The GM has chosen its moment, so a ready stunt leaves that alone."""
        self._wanted: set[Outcome] = set()
        """The outcomes that still need a cell."""
        self._outcome: Outcome = "pass"
        self._apart, self._placing = self._failures_differ(), False
        self._rehearsed: tuple[object, PublicView] | None = None

    def body(self, ui: Ui, area: Area) -> None:
        self._patterns(ui, area.cut_top(ROW, 10))
        self._head(ui, area.cut_top(ROW + 21, 12))
        left = area.cut_left(area.width * 0.48, 16)
        self._moment(ui, left)
        self._effects(ui, area)
        area.cut_top(max(0, left.rect.y - area.rect.y) / ui.scale)

    def buttons(self) -> Sequence[Button]:
        keep = Button("keep", self.tr("Keep among my stunts"), self._keep, "quiet", closes=False)
        usual = [keep, self.cancel_button(), Button("ok", self.tr("OK"), self._enter, "primary")]
        remove = partial(self.session.rule, self._old, None)
        withdraw = Button("remove", self.tr("Withdraw the ruling"), remove, "danger")
        return [withdraw, *usual] if self._old else usual

    def _patterns(self, ui: Ui, row: Area) -> None:
        ready = stunts.ready_stunts(self.session.state.car(self.check.car), self.tr)
        if own := list(self._own):
            room = row.cut_right(150, 6)
            ui.picker("stunt.own", room, self.tr("My stunts"), partial(self._offer, own, room))
        labels = {key: pattern.check.label for key, pattern in ready.items()}
        chosen = next((key for key in labels if labels[key] == self._pattern_label), None)
        ui.choice("stunt.ready", row, labels, chosen, lambda key: self._start_from(ready[key]))

    def _offer(self, own: list[StuntPattern], room: Area) -> None:
        items: list[MenuItem | None] = [
            MenuItem(f"stunt.own.{index}", pattern.check.label, partial(self._start_from, pattern))
            for index, pattern in enumerate(own)
        ]
        if any(pattern.check.label == self._pattern_label for pattern in own):
            words = self.tr("Forget “{label}”", label=self._pattern_label)
            forget = partial(self._own.forget, self._pattern_label)
            items += [None, MenuItem("stunt.own.forget", words, forget, "trash")]
        self.app.menu(items, room.rect.bottomleft)

    def _start_from(self, pattern: StuntPattern) -> None:
        """A label that the GM typed, or that came from a post, stays."""
        typed = self.check.label if self.check.label != self._pattern_label else ""
        check = stunts.given_to(pattern.check, self.check.car)
        self.check = check.but(label=typed or check.label, time=self.check.time)
        self._pattern_label, self._wanted = check.label, set(pattern.moves)
        self._outcome, self._apart, self.refusal = "pass", self._failures_differ(), None
        self._choose_moment()

    def _give_to(self, name: str) -> None:
        self.check = stunts.given_to(self.check, name)
        self._choose_moment()

    def _choose_moment(self) -> None:
        if self._wanted and not self._timed:
            self._change(
                time=stunts.moment_before_corner(self.session.race, self._orders, self.check.car)
            )

    def _head(self, ui: Ui, row: Area) -> None:
        tr, check, change = self.tr, self.check, self._change
        label, car, difficulty = row.columns([2.4, 1.3, 1], 12)
        room = ui.captioned(label, tr("What is checked (only you see this)"))
        ui.entry("custom.label", room, check.label, lambda s: change(label=s), limit=MAX_LABEL)
        room = ui.captioned(car, tr("Who rolls"))
        ui.dropdown("custom.car", room, self._cars, check.car, self._give_to)
        room, number = ui.captioned(difficulty, tr("Difficulty")), round(check.difficulty)
        ui.stepper("custom.difficulty", room, number, lambda n: change(difficulty=n), -999, 999, 5)

    def _moment(self, ui: Ui, area: Area) -> None:
        def slide(share: float) -> None:
            self._timed = True
            self._change(time=round(share, 2))

        check, effects = self.check, self._effects_of(self._outcome)
        marked = filter(None, (effects.cell, effects.hazard_cell))
        room = area.cut_top(_MAP_HEIGHT, 8)
        self.map.draw(ui, room, self._rehearsal(), check.car, check.time, marked)
        words = self.tr("When: {n}% into the turn", n=round(100 * check.time))
        ui.slider("custom.time", ui.captioned(area, words, 24, 0), check.time, slide)

    def _rehearsal(self) -> PublicView:
        """The turn with the outcome that is on show. Typed words do not change it."""
        mute = {outcome: effects.but(tell="") for outcome, effects in self.check.effects.items()}
        key = self.check.but(label="", effects=mute), self._outcome
        if not self._rehearsed or self._rehearsed[0] != key:
            self._rehearsed = key, stunts.rehearse(self.session.race, self._orders, self._old, *key)
        return self._rehearsed[1]

    def _effects(self, ui: Ui, area: Area) -> None:
        tr, outcome, state = self.tr, self._outcome, self.session.state
        tabs = {key: tr(_TABS[key]) for key in OUTCOMES if self._apart or key != "total"}
        tabs |= {} if self._apart else {"partial": tr(_FAILURE)}
        ui.choice("stunt.outcome", area.cut_top(ROW, 8), tabs, outcome, self._show)
        car = state.car(self.check.car)
        form = EffectsForm(ui, state, car, self._effects_of(outcome), self._change_effects)
        form.sentence(area)
        form.move(area, outcome in self._wanted)
        form.speed(area)
        form.hazard(area, self._placing, lambda: setattr(self, "_placing", not self._placing))
        form.amounts(area)
        if outcome != "pass":
            self._failure(ui, area)
        for other, title in tabs.items():
            if other != outcome:
                words = f"{title}: {tr(describe_effects(self._effects_of(other)))}"
                ui.paragraph(area, words, THEME.muted, SMALL, gap=4)

    def _failure(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        slides = {
            None: tr(pmsg("on failure", "keeps control")),
            "left": tr(pmsg("on failure", "slides left")),
            "right": tr(pmsg("on failure", "slides right")),
        }
        room, slide = area.cut_top(28, 6), self.check.slide
        ui.choice("custom.slide", room, slides, slide, lambda side: self._change(slide=side))
        words = tr("A total failure has effects of its own")
        ui.toggle("stunt.apart", area.cut_top(28, 6), words, self._apart, self._set_apart)

    def _show(self, outcome: Outcome) -> None:
        self._outcome, self._placing = outcome, False

    def _set_apart(self, apart: bool) -> None:
        self._apart = apart
        if not apart:
            self._outcome = "partial"
            self._wanted -= {"total"}
            self._change_effects()

    def _failures_differ(self) -> bool:
        return self._effects_of("partial") != self._effects_of("total")

    def _effects_of(self, outcome: Outcome) -> Effects:
        return self.check.effects.get(outcome, _NOTHING)

    def _pick_cell(self, cell: Cell) -> None:
        placing, self._placing = self._placing and self._effects_of(self._outcome).hazard, False
        self._change_effects(**{"hazard_cell" if placing else "cell": cell})

    def _change_effects(self, **changes: object) -> None:
        """Changes the outcome that is on show, which may stand for both kinds of failure."""
        both = self._outcome != "pass" and not self._apart
        outcomes: list[Outcome] = ["partial", "total"] if both else [self._outcome]
        if "cell" in changes:
            self._wanted -= set(outcomes)
        changed = dict.fromkeys(outcomes, self._effects_of(self._outcome).but(**changes))
        effects = self.check.effects | changed
        self._change(effects={key: one for key, one in effects.items() if one != _NOTHING})

    def _change(self, **changes: object) -> None:
        self.check, self.refusal = self.check.but(**changes), None

    def _labelled(self) -> CustomCheck:
        if not self.check.label.strip():
            raise RefusedError(msg("Say what is checked: the log names the check by it."))
        return self.check.but(label=self.check.label.strip())

    def _keep(self) -> None:
        check = self._labelled()
        self._own.keep(check, tuple(sorted(self._wanted)))
        self.app.toast(self.tr("“{label}” is kept among your stunts.", label=check.label))

    def _enter(self) -> None:
        check = self._labelled()
        if waiting := [outcome for outcome in OUTCOMES if outcome in self._wanted]:
            self._show(waiting[0])
            raise RefusedError(msg("Click the cell on the map where the car comes down."))
        self.session.rule(self._old, check)
        if self._on_done:
            self._on_done()
