"""Opens a map or a GPS log of any format, packed or not, and words what is wrong with it."""

import bz2
import gzip
import io
import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import errors as expat

from board.base.message import Message, RefusedError, msg, printable
from board.tiled.geo.features import BadValueError, Features
from board.tiled.geo.reading import formats, osm
from board.tiled.read import limits
from board.tiled.read.files.documents import decode, read_bytes, xml_tree

_MOST_BYTES = 50 * limits.MEGABYTE
_INNER_SUFFIXES = (".kml", ".gpx", ".osm", ".geojson", ".json")
_PACKING_FAULTS = (
    OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile
)  # fmt: skip
# GeoJSON sequences put a record separator or a line break between their values.
_SEPARATORS = re.compile(r"[\s\x1e]*")
_CUT_SHORT = msg("the file is cut short. Download it again")
_ENDS_TOO_SOON = {
    expat.codes[expat.XML_ERROR_NO_ELEMENTS],
    expat.codes[expat.XML_ERROR_UNCLOSED_TOKEN],
    expat.codes[expat.XML_ERROR_PARTIAL_CHAR],
}
_LONE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\w+);)")


def read_features(path: Path) -> Features:
    """Reads a geographic file's lines and points.

    The format is told from the content, since downloads are often misnamed.
    """
    text = decode(_unpacked(read_bytes(path, _MOST_BYTES), path), str(path))
    try:
        features = _parsed(text, path)
    except BadValueError as error:
        raise _bad_value(path, text, error) from error
    except RecursionError as error:
        raise _unknown(path) from error
    # Exports of OpenStreetMap in the other formats name it in their heading.
    features.is_osm |= "openstreetmap" in text[:2000].lower()
    return features


def _unpacked(content: bytes, path: Path) -> bytes:
    try:
        if content.startswith((b"\x1f\x8b", b"BZh")):
            unpack = bz2.open if content.startswith(b"BZh") else gzip.open
            content = unpack(io.BytesIO(content)).read(_MOST_BYTES + 1)
        elif content.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            content = archive.open(_main_file(archive, path)).read(_MOST_BYTES + 1)
    except RefusedError:
        raise
    except _PACKING_FAULTS as error:
        message = msg("{file} cannot be unpacked: it is cut short, damaged or locked.", file=path)
        raise RefusedError(message) from error
    if len(content) > _MOST_BYTES:
        message = msg(
            "{file} is past the size limit of {limit} MB. Make it smaller.",
            file=path,
            limit=_MOST_BYTES // limits.MEGABYTE,
        )
        raise RefusedError(message)
    return content


def _main_file(archive: zipfile.ZipFile, path: Path) -> zipfile.ZipInfo:
    """The largest: a KMZ's `doc.kml` may only link to the file that has the lines."""
    files = [f for f in archive.infolist() if f.filename.lower().endswith(_INNER_SUFFIXES)]
    if not (files := [file for file in files if "__MACOSX" not in file.filename]):
        raise _unknown(path)
    return max(files, key=lambda file: file.file_size)


def _parsed(text: str, path: Path) -> Features:
    if not (first := text.lstrip()[:1]):
        raise _damaged(path, 1, msg("the file is empty"))
    if first == "<":
        root = _xml(text, path)
        readers = {"gpx": formats.gpx, "osm": osm.from_xml}
        readers |= dict.fromkeys(("kml", "Document", "Folder", "Placemark"), formats.kml)
        if reader := readers.get(root.tag.rpartition("}")[2]):
            return reader(root)
    elif first in ("{", "[", "\x1e"):
        values = list(_json_values(text, path))
        if values and isinstance(values[0], dict) and isinstance(values[0].get("elements"), list):
            return osm.from_json(values[0])
        return formats.geojson(values)
    raise _unknown(path)


def _xml(text: str, path: Path) -> Element:
    if re.search(r"<!doctype html|<html", text[:500], re.IGNORECASE):
        message = msg("{file} is a web page, not a map. Download the file itself.", file=path)
        raise RefusedError(message)
    try:
        return xml_tree(text, str(path))
    except ParseError as error:
        line, column = error.position
        before = "".join(text.split("\n")[line - 1 : line])[: column + 2]
        if error.code in _ENDS_TOO_SOON:
            cause = _CUT_SHORT
        elif _LONE_AMPERSAND.search(before[-80:]):
            cause = msg("“&” must be written as “&amp;”")
        else:
            cause = msg("the XML is broken at “{text}”", text=_excerpt(before))
        raise _damaged(path, line, cause) from error


def _json_values(text: str, path: Path) -> Iterator[object]:
    decoder, at = json.JSONDecoder(parse_int=str, strict=False), 0
    while (gap := _SEPARATORS.match(text, at)) and gap.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            cause = msg("the JSON is broken at “{text}”", text=_excerpt(text[: error.pos + 1]))
            is_cut = not re.search(r"[]},]", text[error.pos :])
            raise _damaged(path, error.lineno, _CUT_SHORT if is_cut else cause) from error
        yield value


def _excerpt(text: str) -> str:
    return printable(text[-30:]).strip()


def _bad_value(path: Path, text: str, error: BadValueError) -> RefusedError:
    cause = msg("“{text}” is not a coordinate", text=_excerpt(error.text))
    if error.is_lone:
        cause = msg("a point lacks a coordinate")
    pattern = re.compile(rf"(?<![\w.]){re.escape(error.text[:80])}", re.IGNORECASE)
    found = pattern.search(text) if error.text else None
    if not found:
        return RefusedError(msg("{file}: {cause}", file=path, cause=cause))
    return _damaged(path, text.count("\n", 0, found.start()) + 1, cause)


def _damaged(path: Path, line: int, cause: Message) -> RefusedError:
    return RefusedError(msg("{file}, line {line}: {cause}.", file=path, line=line, cause=cause))


def _unknown(path: Path) -> RefusedError:
    message = msg(
        "{file} is not GPX, KML, GeoJSON or OpenStreetMap's XML or JSON. Export it as one of them.",
        file=path,
    )
    return RefusedError(message)
