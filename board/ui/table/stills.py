"""Keeps the panels' pictures while only the board moves: drawing them is half of a frame."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from board.ui.kit.area import Area
from board.ui.kit.records import Action, Caption, Field, Region
from board.ui.kit.widgets import Ui

Paint = Callable[[Ui, Area], Callable[[Ui], None] | None]
"""Draws a panel, and may return what draws the part of it that moves."""


@dataclass(frozen=True, eq=False)
class _Still:
    facts: object
    moving: Callable[[Ui], None] | None
    image: pygame.Surface
    regions: list[Region]
    captions: list[Caption]
    fields: list[Field]
    hotkeys: dict[str, Action]


class Stills:
    """Any click or key ends them all. What else the panels show must be in `facts`."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, ...], _Still] = {}
        self._scene: object = None

    def begin(self, ui: Ui, facts: object) -> None:
        memory = ui.memory
        scrolls = [(id, scroll.offset) for id, scroll in memory.scrolls.items()]
        scene = facts, ui.surface.size, ui.tr, memory.hovered, memory.pressed, scrolls
        if scene != self._scene or memory.focus:
            self._kept.clear()
        self._scene = None if memory.focus else scene

    def draw(self, ui: Ui, area: Area, paint: Paint, facts: object = None) -> None:
        """These `facts` concern this panel alone."""
        rect = area.rect.clip(ui.surface.get_rect())
        if (still := self._kept.get(tuple(rect))) and still.facts == facts:
            if still.moving or still not in ui.intact:
                ui.surface.blit(still.image, rect)
            ui.regions += still.regions
            ui.captions += still.captions
            ui.fields += still.fields
            ui.hotkeys |= still.hotkeys
        else:
            still = self._paint(ui, area, rect, paint, facts)
        ui.stills.append(still)
        if still.moving:
            still.moving(ui)

    def _paint(self, ui: Ui, area: Area, rect: pygame.Rect, paint: Paint, facts: object) -> _Still:
        regions, captions, fields = len(ui.regions), len(ui.captions), len(ui.fields)
        others, ui.hotkeys = ui.hotkeys, {}
        moving = paint(ui, area)
        own, ui.hotkeys = ui.hotkeys, others | ui.hotkeys
        recorded = ui.regions[regions:], ui.captions[captions:], ui.fields[fields:]
        still = _Still(facts, moving, ui.surface.subsurface(rect).copy(), *recorded, own)
        if ui.settled:
            self._kept[tuple(rect)] = still
        return still

    def end(self, ui: Ui) -> None:
        ui.hotkeys = {key: partial(self._press, action) for key, action in ui.hotkeys.items()}

    def _press(self, action: Action) -> None:
        self._kept.clear()
        action()
