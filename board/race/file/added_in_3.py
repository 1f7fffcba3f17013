"""The fields that format 3 added, each with the value that keeps an older race as it was.

A line is "Record.field" and plain JSON. `forms/2.txt` has the records' names. A record covers
those that extend it: "Driving" reaches every order. A record that is new needs no line.
"""

from typing import Any

ADDED: dict[str, Any] = {}

ADDED["RaceInfo.driver_ids"] = {}
ADDED["DeadlineSet.due"] = ""
ADDED["TurnWork.accounts"] = {}
ADDED["Corner.number"] = 0
ADDED["PlayerPost.account"] = ""
ADDED["PlayerPost.time"] = ""
ADDED["PlayerPost.closed_spoiler"] = False
ADDED["PlayerPost.was"] = None
ADDED["PlayerPost.other_turn"] = None
