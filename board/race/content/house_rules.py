"""House-rules files. A GM's file holds only what differs from the bundled one."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

import tomli_w

from board.base.files import ASSETS, write_whole
from board.base.message import RefusedError, msg
from board.race.content.keys import (
    folded,
    in_file,
    latin_capitals,
    nearest,
    tidied,
    under,
    validated,
)
from board.race.content.toml_file import Table, read_toml
from board.rules.model.design import EMPTY
from board.rules.model.house import HOUSE_NAMES, HouseName, HouseRules

BUNDLED_FILE = ASSETS / "house-rules.toml"
_SETTING = re.compile(r"(?P<key>[\w.]+) = .*?(?P<comment>  # .*)?")
# A whole copy saved by the first release names no base, since all rules were classic then.
_FIRST_TABLES = {
    *("format", "checks", "lane_change", "corner", "side_ram", "control", "overtake"),
    *("rear_evade", "head_on_evade", "damage", "speed", "reaction", "shooting", "autopilot"),
    *("car", "modules"),
}


@cache
def bundled_house(name: HouseName = "classic") -> HouseRules:
    """A bundled set of rules. Each is stored as its differences from the classic one."""
    if name == "classic":
        return HouseRules.model_validate(_bundled_table(BUNDLED_FILE))
    changes = _bundled_table(ASSETS / f"house-rules-{name}.toml")
    return HouseRules.model_validate(_merged(_bundled_table(BUNDLED_FILE), changes))


def _bundled_table(path: Path) -> Table:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def find_house(
    name: str, folder: Path | None = None, in_use: HouseRules | None = None
) -> HouseRules:
    """A bundled set by its name, or else a file from `folder`, as `load_house` reads it."""
    for bundled in HOUSE_NAMES:
        if folded(name) == bundled:
            return bundled_house(bundled)
    path = (folder or Path()) / name.strip().replace("\\", "/")
    if name.strip().isalnum() and len(name) < 40 and not path.exists():
        hint = nearest(name, HOUSE_NAMES)
        raise RefusedError(msg("no house rules are called “{name}”. {hint}", name=name, hint=hint))
    return load_house(path, in_use)


def load_house(path: Path, in_use: HouseRules | None = None) -> HouseRules:
    """Reads a house-rules file.

    One that names no `base` is laid over the rules in use, or with none, over the classic set.
    """
    table = read_toml(path)
    if in_use is None or table.keys() >= _FIRST_TABLES:
        in_use = bundled_house()
    with in_file(path):
        return changed_house(in_use, table)


def changed_house(house: HouseRules, table: Table) -> HouseRules:
    """Lays a table of changes over these rules, or over the set that it names as its `base`."""
    changes = tidied(HouseRules, table)
    if changes.get("base") in HOUSE_NAMES:
        house = bundled_house(changes["base"])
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


def differences(old: HouseRules, new: HouseRules) -> list[tuple[str, str | None, str | None]]:
    """Each key that differs, with its old and new values as a file has them; None if absent."""
    before, after = (
        {".".join(key): _toml(value) for key, value in _flattened(h.model_dump(exclude_none=True))}
        for h in (old, new)
    )
    values = ((key, before.get(key), after.get(key)) for key in before | after)
    return [(key, was, now) for key, was, now in values if was != now]


def save_house(house: HouseRules, path: Path) -> None:
    write_whole(path, house_text(house).encode())


def house_text(house: HouseRules) -> str:
    """The bundled file, comments and all, with these rules' values in it."""
    whole = dict(_flattened(house.model_dump(exclude_none=True)))
    # A default need not be written, unless the base set would put another value in its place.
    stated = {
        key
        for rules in (house, bundled_house(house.base))
        for key, _ in _flattened(rules.model_dump(exclude_defaults=True))
    }
    left = {key: value for key, value in whole.items() if key in stated}
    table: tuple[str, ...] = ()
    lines: list[str] = []
    for line in [*BUNDLED_FILE.read_text(encoding="utf-8").splitlines(), "[]"]:
        if line.startswith("["):
            # Keys that the bundled file does not have for this module go at its end.
            extra = [key for key in left if table[:1] == ("modules",) and key[:2] == table]
            gap = [lines.pop()] if extra and not lines[-1] else []
            lines += [*(f"{'.'.join(key[2:])} = {_toml(left.pop(key))}" for key in extra), *gap]
            table = tuple(part.strip('"') for part in line.strip("[]").split("."))
        elif found := _SETTING.fullmatch(line):
            key = (*table, *found["key"].split("."))
            left.pop(key, None)
            line = f"{found['key']} = {_toml(whole[key])}{found['comment'] or ''}"
        lines.append(line)
    lines.pop()
    for letter, keys in groupby(left, key=lambda key: key[1]):
        lines += ["", f"[modules.{_toml(letter)}]"]
        lines += [f"{'.'.join(key[2:])} = {_toml(left[key])}" for key in keys]
    return "\n".join([*lines, ""])


def _flattened(table: Table, *key: str) -> Iterator[tuple[tuple[str, ...], object]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, *key, name)
        else:
            yield (*key, name), value


def _toml(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_toml, value))}]"
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    return tomli_w.dumps({"key": whole}).removeprefix("key = ").rstrip()
