"""Takes the drivers of a new race from a pasted list."""

from collections.abc import Callable

import pygame

from board.base.message import RefusedError, msg
from board.rules.model.drivers import free_colour
from board.rules.model.house import HouseRules
from board.rules.model.kinds import MAX_CARS
from board.text.roster import read_roster
from board.ui.common.drivers import Entrant, first_design, known_designs
from board.ui.shell.dialogs import Prompt
from board.ui.shell.host import Host

_MOST_CHARACTERS = 10_000


def ask_roster(
    app: Host, house: HouseRules, entered: list[Entrant], done: Callable[[list[Entrant]], object]
) -> None:
    """`done` gets the drivers that are `entered` already, and then the list's new ones."""

    def take(text: str) -> None:
        entrants, unread = [entrant for entrant in entered if entrant.name.strip()], []
        for line in read_roster(text, known_designs(house)[0]):
            if all(entrant.name.strip() != line.name for entrant in entrants):
                colour = line.colour or free_colour(entrant.colour for entrant in entrants)
                entrants.append(Entrant(line.name, colour, line.design or first_design(house)))
                unread += [f"{line.name}: {line.unread}"] if line.unread else []
        if len(entrants) > MAX_CARS:
            raise RefusedError(msg("A race has at most {limit} cars.", limit=MAX_CARS))
        done(entrants)
        if unread:
            words = tr("Not a car or a colour, so left out: {words}", words="; ".join(unread)[:300])
            app.toast(words, "warning")

    tr, pasted = app.tr, pygame.scrap.get_text()[:_MOST_CHARACTERS]
    hint = tr("A driver to a line, in grid order. A car may follow the name: “Ada, Badger”.")
    app.open(
        Prompt(app, tr("Paste a list of drivers"), pasted, take, hint, _MOST_CHARACTERS, lines=12)
    )
