"""The address at which the GM has put the planner's page."""

import re
from contextlib import suppress
from urllib.parse import quote

from board.base.message import RefusedError, msg
from board.publish.planner import FORMAT
from board.workflow.settings import Settings

LONGEST_ADDRESS = 120


class PlannerHost:
    """Where the GM has put the page. It is remembered between races."""

    OUTDATED = msg(
        "The planner on your host is too old for today's links. Save and upload it again; until "
        "then reports have no links."
    )

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @property
    def stored_address(self) -> str:
        """Returns the planner's address, or "" if the settings hold no valid one."""
        with suppress(RefusedError):
            return checked_address(self._settings.get("planner_address", ""))
        return ""

    @property
    def is_outdated(self) -> bool:
        """Whether the page was uploaded by a version of the board that wrote other links."""
        return bool(self.stored_address) and self._settings.get("planner_format", 0) != FORMAT

    @property
    def address(self) -> str:
        """The address for links, or an empty text if posts are to have none."""
        return "" if self.is_outdated else self.stored_address

    def remember(self, address: str) -> None:
        """Takes an address at which the GM has seen a sample link open."""
        self._settings.set("planner_address", checked_address(address))
        self._settings.set("planner_format", FORMAT)

    def forget(self) -> None:
        self._settings.set("planner_address", "")


def checked_address(text: str) -> str:
    """The address of the planner's page as links carry it. What follows a `#` is dropped."""
    address = text.strip().partition("#")[0]
    if not re.match(r"[a-zA-Z]+:[/\\]", address):
        address = f"https://{address}"
    parts = re.fullmatch(r"(https?://[\w.:-]+|file://)([/?].*)?", address, re.IGNORECASE)
    if not (parts and address.isprintable()):
        raise RefusedError(
            msg("That is no address of a page. It looks like https://example.org/planner.html")
        )
    # Brackets, quotes and spaces would end the link in a post's markup.
    address = parts[1] + quote(parts[2] or "/", safe="/%?=&:+,;")
    if len(address) > LONGEST_ADDRESS:
        raise RefusedError(
            msg("The planner's address has at most {n} characters.", n=LONGEST_ADDRESS)
        )
    return address
