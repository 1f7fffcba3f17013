"""What the GM has chosen to see on the board. The choice is kept from race to race."""

from functools import partial
from typing import Literal

from board.base.language import Translator
from board.base.message import Message, msg
from board.ui.kit.records import MenuItem
from board.workflow.settings import Settings

Layer = Literal["foresight", "trails", "markers", "damage", "distances", "minimap"]
_NAMES: dict[Layer, Message] = {
    "foresight": msg("Foresight"),
    "trails": msg("Trails of the last turn"),
    "markers": msg("Collision and shot markers"),
    "damage": msg("Modules of the cars just hit"),
    "distances": msg("Distance to the next corner"),
    "minimap": msg("Minimap"),
}


class Layers:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def __contains__(self, layer: Layer) -> bool:
        return self._settings.get(f"show_{layer}", layer != "distances")

    def toggle(self, layer: Layer) -> None:
        self._settings.set(f"show_{layer}", layer not in self)

    def menu(self, tr: Translator) -> list[MenuItem]:
        return [
            MenuItem(f"layer.{layer}", tr(name), partial(self.toggle, layer), checked=layer in self)
            for layer, name in _NAMES.items()
        ]
