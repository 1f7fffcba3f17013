"""Finds the cars that have ended the turn in a slipstream."""

from board.rules.model.slipstream import slipstream_cells
from board.rules.turn.resolution import TurnResolution


def find_slipstreams(turn: TurnResolution) -> None:
    """Gives a slipstream to each moving car close behind another that runs its way."""
    moving = [car for car in turn.racing() if car.speed]
    for car in moving if turn.house.slipstream.speed else ():
        cells = slipstream_cells(turn.house.slipstream, turn.road, car.pose)
        ahead = [
            other
            for other in moving
            if other.cell in cells
            and turn.road.wrong_way(other.pose) == turn.road.wrong_way(car.pose)
        ]
        if ahead:
            nearest = min(ahead, key=lambda other: turn.road.distance(car.cell, other.cell))
            car.slipstream = turn.house.slipstream.speed
            turn.remark(car, "slipstream", nearest.name, car.slipstream)
