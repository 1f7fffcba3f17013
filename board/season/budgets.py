"""Prize money: how each driver's budget grows over a season."""

from board.base.message import Message, msg
from board.rules.model.design import Design
from board.rules.model.house import HouseRules, SeasonRules
from board.rules.public.season import SeasonView


def budgets(season: SeasonView, house: HouseRules) -> dict[str, int]:
    """Each driver's budget for the next race, by id. It is 0 where cars have no budget.

    For a race before a driver's first start, the driver is paid as the last in the table.
    """
    totals = dict.fromkeys((driver.id for driver in season.drivers), house.car.budget)
    for number, race in enumerate(season.rounds, 1):
        if race.results and house.car.budget:
            ranked = [row.driver.id for row in season.after(number).table() if row.starts]
            prizes = {id: prize(house.season, n, len(ranked)) for n, id in enumerate(ranked, 1)}
            for id in totals:
                totals[id] += prizes.get(id, house.season.prize_last)
    return totals


def prize(rules: SeasonRules, place: int, drivers: int) -> int:
    """What a place in the table adds to a budget. A half is rounded up."""
    share = (place - 1) / max(1, drivers - 1)
    return int(rules.prize_first + share * (rules.prize_last - rules.prize_first) + 0.5)


def with_budget(house: HouseRules, budget: int) -> HouseRules:
    return house.but(car=house.car.but(budget=budget))


def speed_problem(design: Design, house: HouseRules) -> Message | None:
    """Says so if a design spends prize money on speed, and these rules do not let it."""
    modules = (house.modules.get(letter) for letter in "".join(design.layout))
    cost = sum(
        m.price
        for m in modules
        if m and max(m.max_speed, m.acceleration, m.thrust_left, m.thrust_right, m.boost) > 0
    )
    if house.season.prize_buys_speed or not 0 < house.car.budget < cost:
        return None
    return msg(
        "Engines, thrusters and afterburners cost {cost}, but at most {most}: prize money buys "
        "no speed",
        cost=cost,
        most=house.car.budget,
    )
