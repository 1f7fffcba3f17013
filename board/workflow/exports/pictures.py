"""The pictures of a race's published turns."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pygame

from board.base.language import Translator
from board.publish.picture.card import card_path, draw_card, save_cards
from board.publish.picture.damage_sheet import draw_damage_sheet
from board.publish.picture.images import fitted, save_image
from board.publish.picture.turn import draw_map, draw_picture
from board.race.race import Race
from board.render.board import BoardRenderer
from board.report.post.venues import ELSEWHERE, Venue
from board.workflow.exports.files import refuse_to_replace_a_race
from board.workflow.exports.odds import outlook_after

PictureKind = Literal["picture", "map", "damage"]
"""The turn's picture for a phone, the bare map at full size, or the damage sheet of all cars."""


@dataclass(frozen=True)
class Pictures:
    """Draws and saves the pictures of one published turn, in the players' language."""

    race: Race
    turn: int
    tr: Translator
    renderer: BoardRenderer

    def draw(self, kind: PictureKind, square: bool = False) -> pygame.Surface:
        view = self.race.public_view(self.turn)
        if kind == "damage":
            return draw_damage_sheet(view, self.tr)
        if kind == "map":
            return draw_map(self.renderer, view, self.tr)
        return draw_picture(self.renderer, view, self.tr, square)

    def draw_for(self, venue: Venue, kind: PictureKind) -> pygame.Surface:
        """Draws a picture at a size that the venue takes."""
        surface = self.draw(kind, square=bool(venue.picture_side))
        return fitted(surface, venue.picture_side, venue.picture_bytes)

    def save(
        self, kind: PictureKind, path: Path, max_bytes: int | None, venue: Venue = ELSEWHERE
    ) -> None:
        """Saves a picture in the format that the path's suffix names."""
        surface = self.draw_for(venue, kind) if venue.picture_side else self.draw(kind)
        save_image(surface, path, max_bytes, for_phone=kind == "picture")

    def draw_card(self, driver: str) -> pygame.Surface:
        view = self.race.public_view(self.turn)
        return draw_card(
            view, view.car(driver), outlook_after(self.race, self.turn).of(driver), self.tr
        )

    def save_cards(self, folder: Path, suffix: str, max_bytes: int | None) -> list[Path]:
        """Saves a card for each driver, and returns the files."""
        view = self.race.public_view(self.turn)
        refuse_to_replace_a_race(card_path(folder, car, suffix) for car in view.cars)
        choices = outlook_after(self.race, self.turn).of_all()
        return save_cards(view, choices, self.tr, folder, suffix, max_bytes)
