"""What a racer expects a failed check or a hit to cost it, in turns."""

from board.rules.model import formulas
from board.rules.model.design import CarStats
from board.rules.model.formulas import Terms
from board.rules.model.house import HouseRules
from board.track.terms import HazardKind

TURNS_PER_HP = 1 / 100
"""Lost modules slow a car for the rest of the race, and bring a wreck nearer."""
_TURNS_TO_RESTART = 1.5


def check_cost(house: HouseRules, terms: Terms, speed: int) -> float:
    """The expected cost of a check whose failure ends in the wall."""
    odds = formulas.odds(house, formulas.total(terms))
    if odds["pass"] == 1:
        return 0
    wall, stop = house.damage.wall, house.damage.head_on
    scrape = (wall.base + wall.per_speed * speed) * TURNS_PER_HP
    crash = stop.per_speed * speed * TURNS_PER_HP + _TURNS_TO_RESTART
    return odds["partial"] * scrape + odds["total"] * crash


def hazard_cost(house: HouseRules, car: CarStats, kind: HazardKind, speed: int) -> float:
    """The expected cost of driving onto a hazard."""
    rule = house.hazards.of(kind)
    if speed <= rule.free_speed:
        return 0
    terms = formulas.hazard(rule, car, speed)
    failing = 1 - formulas.odds(house, formulas.total(terms))["pass"]
    harm = formulas.total(formulas.hazard_damage(rule, speed)) * TURNS_PER_HP
    harm += rule.speed_loss / speed
    return failing * harm + (check_cost(house, terms, speed) if rule.slide else 0)
