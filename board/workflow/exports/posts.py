"""The posts of a race."""

from dataclasses import replace

from board.base.language import Translator
from board.race.race import Race
from board.report.post.blocks import Post
from board.report.post.house import house_rules_post
from board.report.post.prices import price_list_post
from board.report.post.report import turn_post
from board.report.post.venues import ELSEWHERE, Venue
from board.rules.model.house import HouseRules
from board.workflow.designs import stock_designs
from board.workflow.exports.odds import outlook_after, with_odds
from board.workflow.exports.planner import with_links


def report_post(
    race: Race, turn: int, tr: Translator, venue: Venue = ELSEWHERE, planner_at: str = ""
) -> Post:
    """The report of a published turn. That of turn 0 opens the thread.

    With the address of the planner, each driver's part ends with a link to it.
    """
    if planner_at:
        reports = with_links(race.private_reports(turn), race, turn, tr, venue, planner_at)
    else:
        reports = with_odds(race.private_reports(turn), outlook_after(race, turn))
    view = race.public_view(turn)
    if turn == race.published and (first := race.played_out_from):
        view = replace(view, played_out=tuple(map(race.public_view, range(first, turn))))
    return turn_post(view, reports, tr, venue)


def rules_post(race: Race, turn: int, tr: Translator) -> Post:
    """The house rules of a turn. For the last one, those that the next will be played by."""
    house = race.state.house if turn == race.published else race.turn(max(1, turn)).after.house
    return house_rules_post(race.title, house, tr)


def price_post(house: HouseRules, tr: Translator) -> Post:
    """The modules with their prices, and the bundled cars as examples."""
    return price_list_post(house, stock_designs(house), tr)
