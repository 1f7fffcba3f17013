"""Reads one of Tiled's files, XML or JSON, as an XML tree, trusting nothing in it."""

import json
import re
from collections import Counter
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring as defused_fromstring

from board.base.decoding import text_of
from board.base.files import cause_of
from board.base.message import RefusedError, msg
from board.tiled.read import limits
from board.tiled.read.files.json_tree import Json, tree_of

_DECLARATION = re.compile(r"\s*<\?xml[^>]*\?>")
_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")
_LONG_NAMESPACE = re.compile(r"""xmlns(?<=\sxmlns)[^=\s]*\s*=\s*(?:"[^"]{200}|'[^']{200})""")
_CELL_LIST = re.compile(r'"data"\s*+:\s*+\[([-+.0-9eE, \t\r\n]*+)\]')
# Elements that are no level of nesting unless they lie inside their own kind.
_FRAME = frozenset(
    {"map", "layer", "data", "chunk", "tile", "objectgroup", "object", "imagelayer", "image"}
    | {
        "tileset",
        "template",
        "polygon",
        "polyline",
        "ellipse",
        "point",
        "text",
        "property",
        "properties",
    }
)


def read_document(path: Path) -> Element:
    """The file as Tiled would have saved it in XML."""
    return parse_document(read_bytes(path, limits.DOCUMENT_BYTES), path.name)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        # A pipe or a device would never end.
        if not path.is_file():
            raise RefusedError(
                msg(
                    "The file {file} is missing. Put it at {path}, or locate it in Tiled.",
                    file=path.name,
                    path=path,
                )
            )
        if path.stat().st_size > limit:
            raise limits.LimitError(
                msg(
                    "{file} is past the size limit of {limit} MB. Make it smaller.",
                    file=path.name,
                    limit=limit // limits.MEGABYTE,
                )
            )
        return path.read_bytes()
    except OSError as error:
        raise RefusedError(
            msg("{file} cannot be read: {cause}.", file=path.name, cause=cause_of(error))
        ) from error


def parse_document(content: bytes, file: str) -> Element:
    text = decode(content, file)
    is_json = text.lstrip().startswith("{")
    text, commas = _with_cells_as_text(text) if is_json else (text, 0)
    marks = sum(map(text.count, "{[:" if is_json else "<")) - text.count("</")
    attributes = text.count('"') // 2 if is_json else text.count("=")
    if marks > limits.ELEMENTS or max(attributes, commas) > 2 * limits.ELEMENTS:
        raise limits.LimitError(
            msg(
                "{file} is past the limit of {limit} elements. In Map > Map Properties, set "
                "Tile Layer Format to CSV.",
                file=file,
                limit=limits.ELEMENTS,
            )
        )
    try:
        return tree_of(read_json(text, file), file) if is_json else xml_tree(text, file)
    except ParseError as error:
        raise _damaged(file, error.position[0]) from error


def _damaged(file: str, line: int) -> RefusedError:
    return RefusedError(
        msg(
            "{file} is damaged at line {line}, or is not Tiled's. Save it again in Tiled.",
            file=file,
            line=line,
        )
    )


def decode(content: bytes, file: str = "") -> str:
    """Decodes a map's text. Tiled writes UTF-8, but a text editor may have saved the file since."""
    return text_of(
        content, file, [name.decode("ascii") for name in _ENCODING.findall(content[:200])]
    )


def _with_cells_as_text(text: str) -> tuple[str, int]:
    """Each layer's list of cells becomes CSV, which is held to its size before a number is read.

    Also gives the count of commas outside those lists.
    """
    parts = _CELL_LIST.split(text, limits.ELEMENTS)
    for index in range(1, len(parts), 2):
        cells = parts[index]
        on_one_line = cells.replace("\n", " ").replace("\r", " ").replace("\t", " ")
        parts[index] = f'"data":"{on_one_line}"' + "\n" * cells.count("\n")
    return "".join(parts), sum(part.count(",") for part in parts[::2])


def read_json(text: str, file: str) -> Json:
    try:
        document: Json = json.loads(text)
    except RecursionError:
        limits.check_nesting(limits.NESTING + 1, file)
        raise
    except ValueError as error:
        # A number too long for Python to read has no line.
        raise _damaged(file, getattr(error, "lineno", 1)) from error
    return document


def xml_tree(text: str, file: str) -> Element:
    """Parses XML, refusing entities and deep nesting. Raises `ParseError` if it is broken."""
    try:
        return _parse_xml(text, file)
    except DefusedXmlException as error:
        raise limits.LimitError(
            msg("{file} declares XML entities, which are not allowed. Remove them.", file=file)
        ) from error


def _parse_xml(text: str, file: str) -> Element:
    if declaration := _DECLARATION.match(text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    # Default attributes and namespaces are copied into every element, as entities would be.
    if "<!ATTLIST" in text or _LONG_NAMESPACE.search(text):
        raise DefusedXmlException
    # Entities need a doctype, and the parser that is proof against them is several times slower.
    parse = defused_fromstring if "<!DOCTYPE" in text else fromstring
    root: Element = parse(text.encode("utf-8", errors="replace"))
    _check_nesting(root, Counter(), file)
    return root


def _check_nesting(element: Element, levels: Counter[str], file: str) -> None:
    kind = element.tag if element.tag in _FRAME else ""
    levels[kind] += 1
    limits.check_nesting(max(levels[kind], levels.total() - 2 * limits.NESTING), file)
    for child in element:
        if len(child) or child.tag == element.tag:
            _check_nesting(child, levels, file)
    levels[kind] -= 1
