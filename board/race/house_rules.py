"""House-rules files. A GM's file holds only what differs from the bundled one."""

import tomllib
from functools import cache
from pathlib import Path

from board.files import ASSETS
from board.message import RefusedError, msg
from board.race.keys import in_file, latin_capitals, tidied, under, validated
from board.race.toml_file import Table, read_toml
from board.rules.design import EMPTY
from board.rules.house import HouseRules

BUNDLED_FILE = ASSETS / "house-rules.toml"


@cache
def bundled_house() -> HouseRules:
    return HouseRules.model_validate(tomllib.loads(BUNDLED_FILE.read_text(encoding="utf-8")))


def load_house(path: Path) -> HouseRules:
    table = read_toml(path)
    with in_file(path):
        return changed_house(bundled_house(), table)


def changed_house(house: HouseRules, table: Table) -> HouseRules:
    """These rules with a user's table laid over them."""
    changes = tidied(HouseRules, table)
    if isinstance(changes.get("modules"), dict):
        changes["modules"] = _by_letter(changes["modules"])
    return validated(HouseRules, _merged(house.model_dump(exclude_none=True), changes))


def _by_letter(modules: Table) -> Table:
    found: Table = {}
    for typed, module in modules.items():
        letter = latin_capitals(typed.strip())
        with under("modules", typed):
            if len(letter) != 1 or letter == EMPTY or not letter.isprintable():
                raise RefusedError(msg("a module's letter is one character, and not a dot"))
            if letter in found:
                raise RefusedError(msg("this key is given twice"))
        found[letter] = module
    return found


def _merged(base: Table, changes: Table) -> Table:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged
