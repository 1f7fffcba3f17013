"""Car designs as files: the bundled ones and the user's own."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

import tomli_w

from board.base.files import ASSETS, title_of, user_folder, write_whole
from board.base.message import Message, RefusedError, msg
from board.race.content.house_rules import bundled_house
from board.race.content.keys import folded, in_file, latin_capitals, nearest, read_record, under
from board.race.content.toml_file import read_toml, shortened
from board.race.names import make_folder, safe_stem
from board.rules.model.design import Design, check_design
from board.rules.model.house import HOUSE_NAMES, HouseName, HouseRules


class _CarFile(Design):
    format: Literal[1] = 1


def designs_folder() -> Path:
    return user_folder() / "cars"


@cache
def bundled_designs(house: HouseName = "classic") -> dict[str, Design]:
    """Those of a bundled set of house rules, by the names of their files."""
    paths = sorted((ASSETS / "cars" / house).glob("*.toml"))
    return {path.stem: load_design(path, bundled_house(house)) for path in paths}


def user_designs(house: HouseRules | None = None) -> tuple[dict[Path, Design], list[Message]]:
    """The designs in the user's folder, and why each of its other files was refused."""
    designs, refusals = {}, []
    for path in sorted(designs_folder().glob("*.toml")):
        try:
            designs[path] = load_design(path, house)
        except RefusedError as error:
            refusals.append(error.message)
    return designs, refusals


def load_design(path: Path, house: HouseRules | None = None) -> Design:
    """With no house rules, whether they can build the car is left until it enters a race."""
    table = read_toml(path)
    with in_file(path):
        car = read_record(_CarFile, table)
        design = Design(**{key: value for key, value in car if key != "format"})
        design = design.but(name=design.name or title_of(path), layout=tidy_layout(design.layout))
        with under("layout"):
            check_design(design, house or _allowing(design))
    return design


def _allowing(design: Design) -> HouseRules:
    """Rules under which a design for another group's modules still passes for its shape."""
    house = bundled_house()
    letters = {letter for row in design.layout for letter in row if letter != "."}
    spare = next(module for module in house.modules.values() if not module.cockpit)
    modules = {**dict.fromkeys(letters, spare), **house.modules}
    return house.but(modules=modules, car=house.car.but(rows=15, columns=15))


def tidy_layout(rows: Iterable[str]) -> tuple[str, ...]:
    """Takes small and Cyrillic letters, spaces between modules, and rows as lines of one text."""
    lines = ("".join(line.split()) for row in rows for line in row.split("\n"))
    return tuple(latin_capitals(line) for line in lines if line)


def find_design(name: str, house: HouseRules, folder: Path | None = None) -> Design:
    """A file from `folder`, a bundled design or one of the user's, by either of its names."""
    path = (folder or Path()) / name.strip().replace("\\", "/")
    if path.suffix.lower() == ".toml":
        return load_design(path, house)
    return _named_design(name, house)


def _named_design(name: str, house: HouseRules) -> Design:
    known = _by_name(bundled_designs(house.base).items())
    if folded(name) not in known:
        # A user's design outranks one of the same name that belongs to other house rules.
        known |= _by_name(item for other in HOUSE_NAMES for item in bundled_designs(other).items())
        known |= _by_name((path.stem, design) for path, design in user_designs()[0].items())
    if folded(name) not in known:
        hint = nearest(name, known)
        raise RefusedError(
            msg("no design is called “{name}”. {hint}", name=shortened(name), hint=hint)
        )
    check_design(known[folded(name)], house)
    return known[folded(name)]


def _by_name(designs: Iterable[tuple[str, Design]]) -> dict[str, Design]:
    return {folded(n): d for stem, d in designs for n in (stem, d.name, d.name_ru) if n}


def default_design(house: HouseRules) -> Design:
    """A name only: these rules may have come in a race file, which must open no other file."""
    name = house.car.design
    if name.lower().endswith(".toml"):
        name = Path(name).stem
    with under("car", "design"):
        return _named_design(name, house)


def design_path(design: Design) -> Path:
    """Where `save_design` puts it by default."""
    return designs_folder() / f"{safe_stem(design.name, 'car')}.toml"


def save_design(design: Design, path: Path | None = None) -> Path:
    if path is None:
        make_folder(designs_folder())
        path = design_path(design)
    table = {"format": 1, **design.model_dump(exclude_defaults=True)}
    write_whole(path, tomli_w.dumps(table).encode("utf-8", "replace"))
    return path
