"""Fits a user's table to a record, and says in plain words which key is wrong and why."""

import difflib
import json
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NewType, TypeVar, Union, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from board.base.message import Message, RefusedError, msg
from board.base.record import Record
from board.race.content.toml_file import Table, refusal, shortened

Key = tuple[str | int, ...]
_R = TypeVar("_R", bound=Record)
_MOST_ITEMS = 1000
_LATIN = str.maketrans("АВЕКМНОРСТУХ", "ABEKMHOPCTYX")


class WrongKeyError(RefusedError):
    def __init__(self, key: Key, cause: Message) -> None:
        parts = (f"[{p + 1}]" if isinstance(p, int) else f".{shortened(p)}" for p in key)
        where = "".join(parts).removeprefix(".")
        super().__init__(msg("{key}: {cause}", key=where, cause=cause) if key else cause)
        self.key, self.cause = key, cause


@contextmanager
def under(*key: str | int) -> Iterator[None]:
    """Puts a key in front of any refusal."""
    try:
        yield
    except WrongKeyError as error:
        raise WrongKeyError((*key, *error.key), error.cause) from error
    except RefusedError as error:
        raise WrongKeyError(key, error.message) from error


@contextmanager
def in_file(file: object) -> Iterator[None]:
    """Puts a file's name in front of any refusal."""
    try:
        yield
    except RefusedError as error:
        raise refusal(file, error.message) from error


def latin_capitals(text: str) -> str:
    """Turns Cyrillic А, В, С, Е and the like into the Latin capitals that they look like."""
    return text.upper().translate(_LATIN)


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def nearest(word: str, known: Iterable[str]) -> Message:
    """A hint: the nearest of the known words, or else all of them."""
    words = {folded(name): name for name in known}
    if near := difflib.get_close_matches(folded(word)[:100], words, n=1):
        return msg("Did you mean “{word}”?", word=words[near[0]])
    return msg("Choose from: {words}.", words=", ".join(words.values()) or "—")


def read_record(model: type[_R], table: object) -> _R:
    return validated(model, tidied(model, table))


def tidied(annotation: Any, value: Any) -> Any:
    """The value with keys and fixed words spelt as the record spells them."""
    allowed = dict(_options(annotation))
    options = list(allowed)
    if Any in options:
        return value
    if isinstance(value, bool):
        if bool not in options:
            raise RefusedError(_mismatch(annotation, value))
        return value
    for option in options:
        origin, parts = get_origin(option), get_args(option)
        if isinstance(value, dict) and (_is_record(option) or origin is dict):
            return _tidied_table(option, value)
        if origin is tuple and not (isinstance(value, str) and str in options):
            most = allowed[option].get("max_length", _MOST_ITEMS)
            several = isinstance(value, list) or parts[-1] is not ...
            return _tidied_list(parts[0], value if several else [value], most)
        if origin is Literal and isinstance(value, str):
            spellings = {_plain(str(word)): word for word in parts}
            value = spellings.get(_plain(value), value)
    unquoted = options == [str] and isinstance(value, int) and value.bit_length() < 1000
    return str(value) if unquoted else value


def _tidied_list(annotation: Any, items: Any, most: int) -> Any:
    if not isinstance(items, list):
        return items
    if len(items) > most:
        wanted = msg("a list no longer than {limit}", limit=most)
        raise RefusedError(
            msg("expected {wanted}, but found {found}", wanted=wanted, found=len(items))
        )
    found = []
    for index, item in enumerate(items):
        with under(index):
            found.append(tidied(annotation, item))
    return found


def _tidied_table(model: Any, table: Table) -> Table:
    if len(table) > _MOST_ITEMS:
        raise RefusedError(msg("a table holds at most {limit} keys", limit=_MOST_ITEMS))
    fields: dict[str, Any] | None = _fields(model) if _is_record(model) else None
    if fields is None and get_origin(keys := get_args(model)[0]) is Literal:
        fields = dict.fromkeys(get_args(keys), get_args(model)[1])
    spellings = {_plain(key): key for key in fields} if fields and table else {}
    found: Table = {}
    for typed, value in table.items():
        with under(typed):
            key = typed if fields is None else spellings.get(_plain(typed))
            if key is None:
                raise RefusedError(_unknown_key(typed, fields or {}))
            if key in found:
                raise RefusedError(msg("this key is given twice"))
            found[key] = tidied(get_args(model)[1] if fields is None else fields[key], value)
    return found


def _unknown_key(typed: str, fields: dict[str, Any]) -> Message:
    deeper = [
        f"{key}.{inner}"
        for key, field in fields.items()
        for option, _ in _options(field)
        if _is_record(option)
        for inner in _fields(option)
        if _plain(inner) == _plain(typed)
    ]
    hint = nearest(deeper[0], deeper) if len(deeper) == 1 else nearest(typed, fields)
    return msg("there is no such key. {hint}", hint=hint)


def validated(model: type[_R], table: object) -> _R:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        fault = error.errors()[0]
        key, annotation, value = _follow(model, table, fault["loc"])
        cause = msg("this key is needed") if value is None else _mismatch(annotation, value)
        raise WrongKeyError(key, cause) from error


def _follow(annotation: Any, value: Any, place: Key) -> tuple[Key, Any, Any]:
    """The key, type and value at a fault's place, less pydantic's names for a union's members."""
    key: Key = ()
    for part in place:
        for option, _ in _options(annotation):
            parts = get_args(option)
            if isinstance(value, dict) and _is_record(option) and part in _fields(option):
                annotation, value = _fields(option)[str(part)], value.get(part)
            elif isinstance(value, dict) and get_origin(option) is dict and part in value:
                annotation, value = parts[1], value[part]
            elif isinstance(value, list) and isinstance(part, int) and parts[-1:] == (...,):
                annotation, value = parts[0], value[part]
            else:
                continue
            key += (part,)
            break
    return key, annotation, value


def _mismatch(annotation: Any, value: object) -> Message:
    described = (_described(option, limits) for option, limits in _options(annotation))
    # `typing` caches unions without their order, so that order follows the order of imports.
    wanted, *others = sorted(described, key=lambda choice: choice.text)
    for other in others:
        wanted = msg("{one} or {other}", one=wanted, other=other)
    try:
        found = json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, RecursionError):
        found = "…"
    return msg("expected {wanted}, but found {found}", wanted=wanted, found=shortened(found))


def _described(option: Any, limits: dict[str, Any]) -> Message:
    origin, parts, most = get_origin(option), get_args(option), limits.get("max_length")
    if origin is Literal:
        return msg("{name}", name=" / ".join(json.dumps(word) for word in parts))
    if option in (int, float):
        kind = msg("a whole number") if option is int else msg("a number")
        if "ge" in limits and "le" in limits:
            return msg("{kind} from {ge} to {le}", kind=kind, ge=limits["ge"], le=limits["le"])
        return kind
    if option is str and "pattern" in limits:
        return msg('a colour such as "#ff9640"')
    if option is str:
        return msg("text no longer than {limit}", limit=most) if most else msg("text in quotes")
    if origin is tuple and parts[-1] is not ...:
        return msg("a cell such as [10, 2]")
    if origin is tuple:
        return msg("a list no longer than {limit}", limit=most) if most else msg("a list")
    return msg("true or false") if option is bool else msg("a table")


def _options(annotation: Any, notes: tuple[Any, ...] = ()) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Each type that an annotation allows, with its limits."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, FieldInfo):
        yield from _options(annotation.annotation, tuple(annotation.metadata))
    elif origin is Annotated:
        inner = (note for part in parts[1:] for note in getattr(part, "metadata", ()))
        yield from _options(parts[0], (*notes, *inner))
    elif origin in (Union, UnionType):
        for part in parts:
            yield from _options(part, notes)
    elif isinstance(annotation, NewType):
        yield from _options(annotation.__supertype__, notes)
    elif annotation is not NoneType:
        names = ("ge", "le", "max_length", "pattern")
        yield annotation, {k: getattr(n, k) for n in notes for k in names if hasattr(n, k)}


@cache
def _fields(model: type[Record]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in model.model_fields.items()}


def _is_record(option: Any) -> bool:
    return get_origin(option) is None and isinstance(option, type) and issubclass(option, Record)


def _plain(word: str) -> str:
    return latin_capitals(word.strip()).replace("-", "_").replace(" ", "_")
