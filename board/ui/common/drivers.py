"""The dialogs that enter a driver: a name, a look and a car, before a race or during one."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from board.base.language import Translator
from board.base.message import nmsg
from board.race.content.designs import (
    designs_folder,
    load_design,
)
from board.race.content.posted_design import MAX_TEXT, posted_design
from board.render.actors.modules import draw_modules
from board.render.paint.theme import THEME, rgba
from board.rules.model.design import (
    Design,
    full_hp,
    numbers,
    price,
)
from board.rules.model.drivers import COLOURS, LONGEST_TYPED, free_colour
from board.rules.model.house import HouseRules
from board.rules.model.state import State
from board.rules.public.filter import module_grid
from board.ui.common.portraits import PortraitDialog
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.share import clipboard
from board.ui.shell.dialogs import Button, Dialog, Prompt
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host
from board.workflow.designs import (
    budget_warning,
    buildable,
    first_design,
    judge_design,
    keep_design,
    known_designs,
)
from board.workflow.preferences import Preferences
from board.workflow.setup import Entrant


def design_facts(tr: Translator, design: Design, house: HouseRules) -> str:
    found, hp = numbers(design, house), sum(map(sum, full_hp(design, house)))
    guns = nmsg("{n} gun", "{n} guns", found.guns)
    facts = tr("speed {speed} · {guns} · {hp} HP", speed=found.max_speed, guns=guns, hp=hp)
    return f"{facts} · {price(design, house)}/{house.car.budget}" if house.car.budget else facts


def copy_verdict(app: Host, design: Design, house: HouseRules) -> None:
    """Copies a reply to the player that says what is wrong with a design."""
    clipboard.copy_text(judge_design(design, house).reply(Preferences(app.settings).tr))
    app.toast(app.tr("The reply is copied."), "good")


def ask_posted_design(app: Host, house: HouseRules, take: Callable[[Design], object]) -> None:
    def read(text: str) -> None:
        design = posted_design(text, house)
        take(design.but(name=design.name or tr("New car")))

    tr, pasted = app.tr, pygame.scrap.get_text()[:MAX_TEXT]
    hint = tr("A player's post: the car's name, and then its rows of module letters, nose first.")
    app.open(Prompt(app, tr("Paste a design"), pasted, read, hint, MAX_TEXT, lines=12))


def draw_swatches(ui: Ui, area: Area, entrant: Entrant) -> None:
    """Cuts a row of colours, and a field for any other, off the top of `area`."""

    def typed(words: str) -> None:
        if found := re.fullmatch("#?([0-9a-f]{6})", words.strip().lower()):
            entrant.colour = f"#{found[1]}"

    row = ui.captioned(area, ui.tr("Colour"))
    ui.entry("colour", row.cut_right(84, 8), entrant.colour, typed, limit=9, align="centre")
    for number, (cell, colour) in enumerate(
        zip(row.columns(len(COLOURS), 4), COLOURS, strict=True)
    ):
        paint = partial(setattr, entrant, "colour", colour)
        ui.clickable(f"colour.{number}", cell, paint, rgba(colour))
        if colour == entrant.colour:
            ui.icon(cell, "check", THEME.ink)


def draw_design_button(
    app: Host, ui: Ui, id: str, area: Area, entrant: Entrant, house: HouseRules
) -> None:
    name, about = entrant.design.name_in(ui.tr.language), entrant.design.about_in(ui.tr.language)
    ui.picker(id, area, name, lambda: app.open(DesignDialog(app, entrant, house)), tip=about)


class LookDialog(PortraitDialog):
    """A driver's portrait and colour."""

    def __init__(self, app: Host, entrant: Entrant, title: str = "") -> None:
        title = title or entrant.name.strip() or app.tr("Driver")
        change = partial(setattr, entrant, "portrait")
        super().__init__(app, title, entrant.portrait, entrant.colour, change)
        self._entrant = entrant

    def body(self, ui: Ui, area: Area) -> None:
        self.colour = self._entrant.colour
        super().body(ui, area)
        draw_swatches(ui, area, self._entrant)


class DesignDialog(Dialog):
    """The bundled designs and the user's own, as far as these house rules can build them."""

    width = 900

    def __init__(self, app: Host, entrant: Entrant, house: HouseRules) -> None:
        super().__init__(app, app.tr("Choose a car"))
        self._entrant, self._house = entrant, house
        known, self._refused = known_designs(house)
        known += [entrant.design] * (entrant.design not in known)
        self._designs = [design for design in known if buildable(design, house)]

    def body(self, ui: Ui, area: Area) -> None:
        tr, cards = self.tr, area.grid(len(self._designs), 2, 104, 8)
        for number, (card, design) in enumerate(zip(cards, self._designs, strict=True)):
            choose, chosen = partial(self._choose, design), design == self._entrant.design
            ui.clickable(f"design.{number}", card, choose, selected=chosen)
            picture, colour = card.cut_left(94).inset(5), self._entrant.colour
            card = card.inset(8, 10)
            draw_modules(ui.surface, picture.rect, module_grid(design, self._house), colour=colour)
            ui.label(card.cut_top(22), design.name_in(tr.language), bold=True, elastic=True)
            ink = THEME.warning if budget_warning(design, self._house) else THEME.link
            ui.label(card.cut_bottom(20), design_facts(tr, design, self._house), ink, SMALL)
            with ui.clipped(card.inset(0).cut_top(36)):
                ui.paragraph(card, design.about_in(tr.language), THEME.muted, SMALL)
        for refusal in self._refused:
            ui.paragraph(area, tr(refusal), THEME.warning, SMALL, gap=4)

    def buttons(self) -> Sequence[Button]:
        browse = Button("file", self.tr("From a file…"), self._browse, closes=False)
        paste = partial(ask_posted_design, self.app, self._house, self._keep)
        posted = Button("paste", self.tr("From a post…"), paste, closes=False)
        return [posted, browse, self.cancel_button()]

    def _browse(self) -> None:
        def load(path: Path) -> None:
            self._choose(load_design(path, self._house))

        self.app.open(FileDialog(self.app, self.title, [".toml"], load, folder=designs_folder()))

    def _keep(self, design: Design) -> None:
        keep_design(design, self._house)
        self._choose(design)

    def _choose(self, design: Design) -> None:
        self._entrant.design = design
        self.close()


class DriverDialog(LookDialog):
    """Adds a driver to a race under way. A refusal from `on_add` is shown in the dialog."""

    focus = "driver.name"

    def __init__(self, app: Host, state: State, on_add: Callable[[Entrant], object]) -> None:
        self._house, self._on_add = state.house, on_add
        colour = free_colour(car.colour for car in state.cars)
        super().__init__(
            app, Entrant("", colour, first_design(state.house)), app.tr("Add a driver")
        )

    def body(self, ui: Ui, area: Area) -> None:
        entrant, tr = self._entrant, self.tr
        name = ui.captioned(area, tr("Name"))
        ui.entry("driver.name", name, entrant.name, entrant.rename, limit=LONGEST_TYPED)
        super().body(ui, area)
        car = ui.captioned(area, tr("Car"))
        draw_design_button(self.app, ui, "driver.design", car, entrant, self._house)
        if warning := budget_warning(entrant.design, self._house):
            ui.paragraph(area, tr(warning), THEME.warning)

    def buttons(self) -> Sequence[Button]:
        add = Button("ok", self.tr("Add"), partial(self._on_add, self._entrant), "primary")
        return [self.cancel_button(), add]
