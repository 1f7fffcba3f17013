"""A card in a corner of the board, which moves to another corner rather than hide a car."""

from pygame import Rect

_CORNERS = "bottomleft", "bottomright", "topright", "topleft"


class Inset:
    def __init__(self, corner: str) -> None:
        self._corner = corner

    def place(
        self, size: tuple[int, int], room: Rect, precious: list[Rect], may_move: bool
    ) -> Rect:
        card = Rect((0, 0), size)
        places = {at: card.move_to(**{at: getattr(room, at)}) for at in (self._corner, *_CORNERS)}
        if may_move:
            self._corner = min(places, key=lambda at: len(places[at].collidelistall(precious)))
        return places[self._corner]
