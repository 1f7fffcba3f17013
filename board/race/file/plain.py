"""An older race as plain JSON, in which a migration finds records by their names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

FORMS = Path(__file__).with_name("forms")
"""For each format, a generated list of its records, their fields and what each may hold."""


class PlainRace:
    """The records of one format, which are changed in place. No live model is involved."""

    def __init__(
        self, version: int, parts: Mapping[str, Any], steps: Sequence[tuple[str, Any, Any]]
    ) -> None:
        """Takes the parts by name, and each step's kind, record and body."""
        self._roots = defaultdict(list, {name: [part] for name, part in parts.items()})
        for kind, step, body in steps:
            self._roots[kind].append(step)
            self._roots["body"].append(body)
        self._holders: dict[str, list[list[str]]] = defaultdict(list)
        self._subclasses: dict[str, list[str]] = defaultdict(list)
        self._tags: dict[str, str] = {}
        for line in (FORMS / f"{version}.txt").read_text(encoding="utf-8").splitlines():
            match line.split():
                case [path, "holds", name] if not path.startswith("art:"):
                    self._holders[name].append(path.split("."))
                case [name, "extends", base]:
                    self._subclasses[base].append(name)
                case [path, "=", tag] if path.endswith(".type"):
                    self._tags[path.removesuffix(".type")] = tag

    def records(self, name: str) -> Iterator[Any]:
        """Finds every record of this class or of one that extends it, wherever it is stored."""
        if name not in self._holders and name not in self._subclasses:
            raise KeyError(f"The older format has no record called {name}.")
        for each in (name, *self._subclasses.get(name, ())):
            yield from self._exactly(each)

    def add(self, field: str, value: Any) -> None:
        """Gives "Record.field" to every such record. A function makes the value from the record."""
        name, key = field.split(".")
        for record in self.records(name):
            made = value(record) if callable(value) else deepcopy(value)
            if isinstance(record, list):  # A named tuple is stored without its names.
                record.append(made)
            else:
                record.setdefault(key, made)

    def rename(self, field: str, new: str) -> None:
        """Gives "Record.field" a new name."""
        name, key = field.split(".")
        for record in self.records(name):
            if key in record:
                record[new] = record.pop(key)

    def _exactly(self, name: str) -> Iterator[Any]:
        tag = self._tags.get(name)
        for owner, *path in self._holders.get(name, ()):
            found = self._roots.get(owner[1:], ()) if owner[0] == "@" else self._exactly(owner)
            for key in path:
                found = _inside(found, key)
            for value in found:
                if (isinstance(value, dict) and value.get("type") == tag) or (
                    isinstance(value, list) and not tag
                ):
                    yield value


def _inside(values: Iterable[Any], key: str) -> Iterator[Any]:
    """Takes a field, a place in a tuple, or with "*" every item, out of each value."""
    for value in values:
        if isinstance(value, dict):
            yield from value.values() if key == "*" else [value.get(key)]
        elif isinstance(value, list) and key == "*":
            yield from value
        elif isinstance(value, list) and key.isdigit():
            yield from value[int(key) : int(key) + 1]
