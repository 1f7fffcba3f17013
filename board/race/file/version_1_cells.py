"""Format 1 knew a cell by its x and y, and a heading by its letter. Format 2 stores the road."""

from typing import Any

from board.track.grid.build import FACINGS, cell_at, cells_at, grid_cells
from board.track.grid.compass import HEADINGS, beyond


def convert_plan(plan: Any) -> None:
    plan |= {"cells": grid_cells(plan["arrows"]), "curved": False, "pits": []}
    plan |= {"hazards": [], "cover": []}
    for key in ("finish", "obstacles", "starts"):
        plan[key] = cells_at(plan[key])
    plan["checkpoints"] = [cells_at(gate) for gate in plan["checkpoints"]]
    for corner in plan["corners"]:
        corner |= {"cells": cells_at(corner["cells"]), "name_ru": ""}


def convert_body(body: Any) -> None:
    body["position"]["obstacles"] = cells_at(body["position"]["obstacles"])
    for car in body["position"]["cars"]:
        car["pose"] = cell_at(car.pop("cell")), FACINGS[car.pop("heading")]
        car["turning_to"] = FACINGS.get(car["turning_to"])
    for event in body["events"]:
        if event.get("struck") == "wall":
            cell, toward = event["cell"], tuple(event["toward"])
            if way := next((way for way in HEADINGS if beyond(cell, way) == toward), None):
                event["toward"] = (cell_at(cell), FACINGS[way]), "nose"
        for key in ("cell", "toward", "to"):
            if isinstance(event.get(key), list):
                event[key] = cell_at(event[key])
        if "path" in event:
            event["path"] = [(t, (cell_at(c), FACINGS[way]), m) for t, c, way, m in event["path"]]
