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
ADDED["Car.slipstream"] = 0
ADDED["Car.served_in_lap"] = None
ADDED["Position.weather"] = []
ADDED["StandingOrders.skill"] = "ace"
ADDED["StandingOrders.temper"] = "steady"
ADDED["PitRules.once_a_lap"] = False
ADDED["PitRules.fire"] = True
ADDED["SpareRules.behind_field"] = True
ADDED["SpareRules.by_right_before"] = 0
ADDED["BaseKit.rams_a_face"] = 0
ADDED["ModuleType.most"] = 0
ADDED["HouseRules.truce"] = {"turns": 0}
ADDED["HouseRules.traffic"] = {"give_way": 0, "crawl": 0, "block_shed": 0}
ADDED["HouseRules.slipstream"] = {"speed": 0, "cells": 8, "lanes": 0}
ADDED["HouseRules.weather"] = {
    "rain": {"corner": 8, "lane_change": 5, "control": 10, "gun_range": 0},
    "fog": {"corner": 3, "lane_change": 5, "control": 0, "gun_range": 5},
}
ADDED["TurnWork.unfit_edits"] = []
ADDED["Kept.reworded"] = {}
ADDED["DeadlineSet.every_days"] = 0
ADDED["Published.next_deadline"] = None
ADDED["Narration.reason"] = ""
ADDED["CustomCheck.effects"] = {}
ADDED["HouseRules.season"] = {
    "points": [25, 18, 15, 12, 10, 8, 6, 4, 2, 1],
    "best_lap": 1,
    "wreck": 2,
    "wrecks_counted": 2,
    "prize_first": 1,
    "prize_last": 3,
    "prize_buys_speed": False,
}
ADDED["PlayerPost.maybe_author"] = ""
ADDED["Shooting.secret_any_face"] = False
