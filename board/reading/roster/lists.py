"""Reads a list of drivers: a spreadsheet's rows, a form's export, or a driver to a line.

Only numbering and formatting are taken off a name. Its quotes and brackets stay.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from board.reading.roster.labels import (
    COLOUR,
    NUMBERING,
    FormEntry,
    Part,
    part_named,
    without_markup,
)
from board.reading.thread.stamps import DAY, WHEN

IsCar = Callable[[str], bool]

_BETWEEN = re.compile(r" [-–—] |[,;|—]|:(?= )")
_BEFORE_CAR = re.compile(r"[-–:(/\[]|  | (?=на |in |on )")
_BRACKETED = re.compile(r" ?\(([^()]*)\)\W*$")
_NO_NAME = re.compile(
    rf"[1-9]\d?[.)]?|(?:{WHEN}|{DAY})(?: \w{{3}}(?:[+-]\d+)?)?|\S+@\S+\.\w+", re.I
)
_TITLE = re.compile(
    r"(?:.* )?(?:кубок|чемпионат|сезон|этап|гонк[аи]|cup|championship|season|grand prix"
    r"|участники|состав|список|гонщики|пилоты|заявки|drivers|entrants|entries|roster"
    r"|entry list|line-up|participants|стартовая решетка|стартовая решётка)\b.*",
    re.I,
)
_BARE_NUMBER = re.compile(r"^\d{1,2}(?= +\w)")
_MOST_COLUMNS = 50
_RULE = re.compile(r"[-–—=_*|:+,;\s]*")


class DriverList(NamedTuple):
    entries: list[FormEntry]
    skipped: list[str]
    """The lines that were taken for a title or a header, or that have no name."""


def read_list(text: str, is_car: IsCar) -> DriverList:
    text = without_markup(re.sub(r"\r+\n?", "\n", text).replace("\xa0", " "))
    if delimiter := table_delimiter(text):
        return _table(list(_rows(text, delimiter)), is_car)
    lines = [line.strip() for line in text.split("\n") if not _RULE.fullmatch(line)]
    lines = _one_to_a_line(lines, is_car)
    numbered = sum(bool(NUMBERING.match(line)) for line in lines)
    found = DriverList([], [])
    for place, line in enumerate(lines):
        entry = _line(NUMBERING.sub("", line), is_car)
        title = line.endswith(":") or line.startswith(("# ", "## ", "### "))
        title |= numbered > 1 or (
            place == 0 and len(lines) > 1 and (numbered > 0 or _is_title(line))
        )
        title |= bool(entry.rest) and all(map(part_named, [entry.name, *entry.rest]))
        if not entry.name or (title and not entry.car and not NUMBERING.match(line)):
            found.skipped.append(line)
        else:
            found.entries.append(entry)
    return found


def _one_to_a_line(lines: list[str], is_car: IsCar) -> list[str]:
    """Parts "Ada, Bo, Cy" into lines, and marks the numbers of "1 Ada", "2 Bo" as numbering."""
    names = [name.strip() for name in re.split("[,;]", lines[0])] if len(lines) == 1 else []
    if len(names) > 2 and not any(_line(name, is_car).car or is_car(name) for name in names):
        return list(filter(None, names))
    numbers = [int(found[0]) for line in lines if (found := _BARE_NUMBER.match(line))]
    counts = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    return [_BARE_NUMBER.sub(r"\g<0>.", line) for line in lines] if counts else lines


def _is_title(line: str) -> bool:
    return line.endswith(":") or bool(_TITLE.fullmatch(line[:200]) or part_named(line))


def table_delimiter(text: str) -> str:
    """What parts the cells, if the text is a table. A thread may have a stray tab too."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for delimiter in "\t;,|":
        for line in lines[:3]:
            cells = next(_rows(line, delimiter), [])
            quoted = delimiter in ",;" and re.match(rf'"[^"]*"{delimiter}"', line)
            if quoted or _header(cells, lambda _: False, strict=delimiter != "\t"):
                return delimiter
    rows = list(_rows(text, "\t"))
    return "\t" if 2 * sum(len(row) > 1 for row in rows) >= max(1, len(rows)) else ""


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Yields each row's cells. The csv module would drop the quotes of `"Nail" Smith`."""
    gap = re.escape(delimiter)
    cell = re.compile(rf'(?: *"((?:[^"]|"")*+)" *|([^{gap}\n]*))({gap}|\n|\Z)')
    row: list[str] = []
    for found in cell.finditer(text):
        row.append(found[2] if found[1] is None else f'"{found[1]}"')
        if found[3] != delimiter:
            if not _RULE.fullmatch("".join(row)):
                yield _unquoted(row, delimiter)
            row = []


def _unquoted(row: Sequence[str], delimiter: str) -> list[str]:
    """A spreadsheet quotes a copied cell only if it holds a quote, a tab or a line break."""
    quoted = [bool(re.fullmatch(r'"(?:[^"]|"")*+"', cell)) for cell in row]
    always = delimiter != "\t" or (len(row) > 1 and all(quoted))
    cells = [
        cell[1:-1].replace('""', '"')
        if is_quoted and (always or re.search('["\n\t]', cell[1:-1]))
        else cell
        for cell, is_quoted in zip(row, quoted, strict=True)
    ]
    return [cell.strip() for cell in cells]


def _header(cells: Sequence[str], is_car: IsCar, strict: bool = False) -> list[Part | None]:
    """The part in each column, or nothing if the row is no header."""
    parts = [part_named(cell, strict=False) for cell in cells[:_MOST_COLUMNS]]
    if "name" not in parts and "account" in parts:
        parts[parts.index("account")] = "name"
    plain = any(map(part_named, cells)) or not strict
    heads = "name" in parts and sum(map(bool, parts)) > 1 and plain
    is_form = any(re.search(r": *\S", cell) for cell in cells)
    return parts if heads and not is_form and not any(map(is_car, cells)) else []


def _table(rows: Sequence[list[str]], is_car: IsCar) -> DriverList:
    heads = (n for n, row in enumerate(rows[:3]) if _header(row, is_car))
    top = next(heads, -1)
    columns = _header(rows[top], is_car) if top >= 0 else []
    if (
        top < 0
        and rows[1:]
        and all(len(r) == 2 and is_car(r[0]) and not is_car(r[1]) for r in rows)
    ):
        columns = ["car", "name"]
    found = DriverList([], [])
    for place, row in enumerate(rows):
        entry = _by_columns(row, columns) if columns else _by_cells(row, is_car)
        is_header = place <= top or (top >= 0 and row == rows[top])
        if is_header or _is_title_row(rows, place) or not entry.name:
            found.skipped.append(", ".join(filter(None, row)))
        else:
            found.entries.append(entry)
    return found


def _is_title_row(rows: Sequence[list[str]], place: int) -> bool:
    row = rows[place]
    alone = not any(row[1:]) and len(rows) > 1 and _is_title(row[0])
    # A spreadsheet gives every row all its cells, so a short one above them is no driver.
    above = all(len(earlier) == 1 for earlier in rows[: place + 1]) and len(rows[-1]) > 1
    return above or row[0].startswith("# ") or (place == 0 and alone)


def _by_columns(row: Sequence[str], columns: Sequence[Part | None]) -> FormEntry:
    entry = FormEntry()
    for place, cell in enumerate(row):
        part = columns[place] if place < len(columns) else None
        if part and part != "other" and not getattr(entry, part):
            setattr(entry, part, cell)
        elif cell and part != "other":
            entry.rest.append(cell)
    return entry


def _by_cells(row: Sequence[str], is_car: IsCar) -> FormEntry:
    cells = [cell for cell in row if cell and not _NO_NAME.fullmatch(cell)]
    colour = next(filter(COLOUR.fullmatch, cells), "")
    name, *rest = [cell for cell in cells if cell != colour] or [""]
    car = next((cell for cell in rest if is_car(cell) or "\n" in cell), "")
    others = [cell for cell in rest if cell != car]
    return FormEntry(NUMBERING.sub("", name), car, colour=colour, rest=others)


def _line(line: str, is_car: IsCar) -> FormEntry:
    """Reads "Ada — Badger". Brackets and hyphens part it only where a car follows."""
    colour = COLOUR.search(line)
    parts = [part.strip() for part in _BETWEEN.split(COLOUR.sub("", line))]
    parts = parts[1:] if parts[1:] and _NO_NAME.fullmatch(parts[0]) else parts
    name, *rest = [part for part in parts if part and part != "()"] or [""]
    if not any(map(is_car, rest)):
        if (last := _BRACKETED.search(name[:200])) and is_car(last[1]):
            name, rest = name[: last.start()], [last[1], *rest]
        elif cut := next((m for m in _BEFORE_CAR.finditer(name[:200]) if _cuts(m, is_car)), None):
            name, rest = name[: cut.start()].strip(), [name[cut.end() :].strip(" )]"), *rest]
    car = next(filter(is_car, rest), "")
    others = [part for part in rest if part != car]
    return FormEntry(name, car, colour=colour[0] if colour else "", rest=others)


def _cuts(sign: re.Match[str], is_car: IsCar) -> bool:
    """A bare hyphen belongs to the name, as in «Человек-Носорог»."""
    before, after = sign.string[: sign.start()], sign.string[sign.end() :]
    joins = sign[0] == "-" and not (before.endswith(" ") or after.startswith(" "))
    return bool(before.strip()) and not joins and is_car(after.strip(" )]"))
