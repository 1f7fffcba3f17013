"""The season that the screen and its dialogs share."""

from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, ParamSpec

from board.season.season import Season
from board.ui.shell.host import Host

_P = ParamSpec("_P")


class SeasonSession:
    def __init__(self, app: Host, folder: Path) -> None:
        self.app, self.season = app, Season.open(folder)

    def handler(self, action: Callable[Concatenate[Season, _P], Season]) -> Callable[_P, None]:
        """Binds an action of `workflow/season` to the season on the screen."""

        def run(*args: _P.args, **keys: _P.kwargs) -> None:
            self.season = action(self.season, *args, **keys)

        return run
