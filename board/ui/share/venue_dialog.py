"""Asks where the race is played."""

from collections.abc import Sequence
from functools import partial

from board.base.message import Message, pmsg
from board.render.paint.theme import THEME
from board.report.post.venues import VENUES, VenueName
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.host import Host
from board.workflow.preferences import Preferences

WHAT_IT_SETS: dict[VenueName, Message] = {
    "forum": pmsg(
        "venue",
        "Such as dm.am. One post, with each driver's part in a private tag. The game's setting "
        "that shows private blocks to everyone must be off. A picture is a JPEG file of 500 kB.",
    ),
    "discord": pmsg(
        "venue",
        "Messages of up to 2,000 characters, and files of up to 10 MB. You send each private "
        "part in a direct message.",
    ),
    "telegram": pmsg(
        "venue",
        "Messages of up to 4,096 characters, and pictures laid out for 1,280 px. You send each "
        "private part in a direct message.",
    ),
    "elsewhere": pmsg(
        "venue",
        "BBCode, Markdown or plain text, as you choose in Export. Private parts are copied one "
        "by one.",
    ),
}


class VenueDialog(Dialog):
    """Lists the venues. A click stores the answer, closes the dialog and calls `then`."""

    width = 620

    def __init__(self, app: Host, preferences: Preferences, then: Action) -> None:
        super().__init__(app, app.tr("Where is the race played?"))
        self._preferences, self._then = preferences, then

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        for name, venue in VENUES.items():
            about = tr(WHAT_IT_SETS[name])
            card = area.cut_top(ui.paragraph_height(about, area.width - 24, SMALL) + 42, 6)
            ui.clickable(
                f"venue.{name}",
                card,
                partial(self._choose, name),
                selected=name == self._preferences.last_venue,
            )
            inner = card.inset(12, 8)
            ui.label(inner.cut_top(24), tr(venue.title), bold=True)
            ui.paragraph(inner, about, THEME.muted, SMALL)
        ui.paragraph(
            area,
            tr("You are asked once for each race, and can change the answer in Export."),
            THEME.muted,
        )

    def buttons(self) -> Sequence[Button]:
        buttons = [Button("cancel", self.tr("Not now"))]
        if last := self._preferences.last_venue:
            words = self.tr("As last time: {venue}", venue=VENUES[last].title)
            buttons.append(
                Button("ok", words, partial(self._choose, last), "primary", closes=False)
            )
        return buttons

    def _choose(self, name: VenueName) -> None:
        self._preferences.choose_venue(name)
        self.close()
        self._then()
