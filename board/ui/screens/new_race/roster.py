"""Takes the drivers of a new race from a pasted list."""

import pygame

from board.ui.shell.dialogs import Prompt
from board.ui.shell.host import Host
from board.workflow.setup import Setup

_MOST_CHARACTERS = 10_000


def ask_roster(app: Host, setup: Setup) -> None:
    def take(text: str) -> None:
        if unread := setup.add_roster(text):
            words = tr("Not a car or a colour, so left out: {words}", words="; ".join(unread)[:300])
            app.toast(words, "warning")

    tr, pasted = app.tr, pygame.scrap.get_text()[:_MOST_CHARACTERS]
    hint = tr("A driver to a line, in grid order. A car may follow the name: “Ada, Badger”.")
    app.open(
        Prompt(app, tr("Paste a list of drivers"), pasted, take, hint, _MOST_CHARACTERS, lines=12)
    )
