"""Keeps the panels' pictures while only the board moves: drawing them is half of a frame."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame

from board.ui.kit.area import Area
from board.ui.kit.records import Action, Caption, Field, Region
from board.ui.kit.widgets import Ui


class Moving(NamedTuple):
    """The part of a panel that is drawn in every frame."""

    rect: pygame.Rect
    draw: Callable[[Ui], None]


Paint = Callable[[Ui, Area], Moving | None]


@dataclass(frozen=True, eq=False)
class _Still:
    facts: object
    moving: Moving | None
    image: pygame.Surface
    regions: list[Region]
    captions: list[Caption]
    fields: list[Field]
    hotkeys: dict[str, Action]
    stub: object = field(default_factory=object)
    """What a frame holds in its place: old frames wait for the collector, and pixels must not."""


class Stills:
    """Any key, or click off the board, ends them all. What else they show must be in `facts`."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, ...], _Still] = {}
        self._scene: object = None

    def begin(self, ui: Ui, facts: object) -> None:
        widgets = ui.widgets
        scrolls = [(id, scroll.offset) for id, scroll in widgets.scrolls.items()]
        pointer = [None if id == "board" else id for id in (widgets.hovered, widgets.pressed)]
        scene = facts, ui.surface.size, ui.tr, pointer, widgets.hotkeys_pressed, scrolls
        if scene != self._scene or widgets.focus:
            self._kept.clear()
        self._scene = None if widgets.focus else scene

    def draw(self, ui: Ui, area: Area, paint: Paint, facts: object = None) -> None:
        """These `facts` concern this panel alone."""
        rect = area.rect.clip(ui.surface.get_rect())
        if (still := self._kept.get(tuple(rect))) and still.facts == facts:
            if still.stub not in ui.intact:
                ui.surface.blit(still.image, rect)
            elif still.moving:
                part = still.moving.rect
                ui.surface.blit(still.image, part, part.move(-rect.x, -rect.y))
            ui.regions += still.regions
            ui.captions += still.captions
            ui.fields += still.fields
            ui.hotkeys |= still.hotkeys
        else:
            still = self._paint(ui, area, rect, paint, facts)
        ui.stills.append(still.stub)
        if still.moving:
            still.moving.draw(ui)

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
