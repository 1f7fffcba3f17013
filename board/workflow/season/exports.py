"""What a GM publishes of a season."""

from board.base.language import Translator
from board.report.post.blocks import Post
from board.report.season.garage import garage
from board.report.season.table import season_table
from board.season.season import Season


def table_post(season: Season, tr: Translator) -> Post:
    """The table and, between two races, the call to the garage with each player's budget."""
    blocks = list(season_table(season.view, tr))
    if season.view.races_run and season.next_entry and not season.running:
        players = (d.id for d in season.record.drivers if d.left is None and not d.standing.rival)
        budgets = {id: season.budgets[id] for id in players}
        blocks += garage(season.view, budgets, season.record.house, tr) if budgets else ()
    return Post(blocks)


def table_json(season: Season) -> dict[str, object]:
    view = season.view
    last = max((n for n, race in enumerate(view.rounds, 1) if race.results is not None), default=0)
    contenders = {row.driver.id for row in view.contenders()}
    standings = [
        {
            "driver": row.driver.name,
            "points": row.points,
            "places": [
                result.place if (result := race.result_of(row.driver.id)) else None
                for race in view.rounds[:last]
            ],
            "budget": season.budgets[row.driver.id],
            "can_win": row.driver.id in contenders,
        }
        for row in view.table()
    ]
    champion = view.champion and view.champion.driver.name
    return {"standings": standings, "races_left": view.races_left, "champion": champion}
