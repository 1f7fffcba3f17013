"""SVG pictures: their size, their pixels, and what in them Tiled would draw otherwise.

Tiled draws little more than SVG Tiny, and resvg nearly all of SVG.
"""

import base64
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, tostring

from board.base.files import ASSETS
from board.base.message import Message, msg
from board.tiled.read.files.documents import parse_document
from board.tiled.read.limits import IMAGE_PIXELS, IMAGE_SIDE

_SVG = "{http://www.w3.org/2000/svg}"
_HREFS = ("href", "{http://www.w3.org/1999/xlink}href")
_FONT = "Noto Sans"
_LENGTH = re.compile(r"\s*(\d+(?:\.\d+)?)\s*(px|pt|mm|cm|in|)\s*")
# Qt, which Tiled draws with, counts 90 pixels to the inch.
_DPI = 90
_PIXELS_IN = {"": 1, "px": 1, "pt": 1.25, "mm": _DPI / 25.4, "cm": _DPI / 2.54, "in": _DPI}

_SHAPES = {"rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "image", "text"}
_ALIKE = {
    *_SHAPES,
    *("g", "defs", "use", "a", "switch", "tspan", "style", "title", "desc", "metadata"),
    *("linearGradient", "radialGradient", "stop"),
}
# These can take minutes or gigabytes, and most versions of Tiled leave them out as well.
_LEFT_OUT = ("filter", "pattern")
_UNLIKE_PROPERTIES = {
    *("clip-path", "filter", "mix-blend-mode", "paint-order", "transform-origin", "vector-effect"),
    *("letter-spacing", "word-spacing", "dominant-baseline", "alignment-baseline", "font-family"),
    *("baseline-shift", "text-decoration", "writing-mode", "textLength", "dx", "dy", "rotate"),
}
_DEFAULTS = {"", "none", "normal", "auto", "0", "0px", "lr-tb", "sans-serif", _FONT}
_PLACES = ("x", "y", "width", "height", "cx", "cy", "r", "x1", "y1", "x2", "y2")
_DECLARATION = re.compile(r"(?<![\w-])([\w-]+)\s*:([^;{}]*)")
_NEWER_COLOUR = re.compile(r"\s*(rgba|hsla?|#(?=(?:\w{4}){1,2}\b))")

Pixels = Callable[[bytes], int | None]
"""How many pixels an embedded file has, or None if it is no picture that can be drawn."""


def is_svg(content: bytes) -> bool:
    return content[:256].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def svg_size(root: Element) -> tuple[int, int]:
    box = root.get("viewBox", "").replace(",", " ").split()[2:] or ["", ""]
    size = []
    for name, fallback in zip(("width", "height"), box, strict=False):
        if length := _LENGTH.fullmatch(root.get(name, "")) or _LENGTH.fullmatch(fallback):
            size.append(round(min(float(length[1]) * _PIXELS_IN[length[2]], IMAGE_SIDE + 1)))
    return (size[0], size[1]) if len(size) == 2 and root.tag.endswith("svg") else (0, 0)


class Svg:
    """An SVG picture, less all that would reach another file or that the board does not draw."""

    def __init__(self, content: bytes, file: str, pixels: Pixels) -> None:
        self._file = file
        self._root = root = parse_document(content, file)
        self._unlike = sorted(set(_unlike(root)))
        self._lost_images = 0
        room = IMAGE_PIXELS
        for parent in list(root.iter()):
            parent[:] = [child for child in parent if _tag(child) not in _LEFT_OUT]
            if _tag(parent) == "image":
                links = [parent.attrib.pop(name, "") for name in _HREFS]
                count = pixels(_embedded(link := links[0] or links[1]))
                if count is None or count > room:
                    self._lost_images += 1
                else:
                    room -= count
                    parent.attrib.update(href=link, preserveAspectRatio="none")

    def png(self, size: tuple[int, int]) -> bytes:
        """Draws it at this size, stretched as Tiled does. Raises ValueError if it cannot."""
        import resvg_py

        root = Element(self._root.tag, self._root.attrib)
        root.extend(self._root)
        root.attrib.setdefault("viewBox", "0 0 {} {}".format(*svg_size(root)))
        root.attrib.update(width=str(size[0]), height=str(size[1]), preserveAspectRatio="none")
        return resvg_py.svg_to_bytes(
            svg_string=tostring(root, encoding="unicode"),
            style_sheet="* { filter: none !important }",
            dpi=_DPI,
            font_size=12,
            skip_system_fonts=True,
            font_dirs=[str(ASSETS / "fonts")],
            font_family=_FONT,
            serif_family=_FONT,
        )

    def doubts(self) -> Iterator[Message]:
        if self._unlike:
            yield msg(
                "The image {file} uses {features}, which Tiled and the board may draw differently. "
                "Save it as PNG to have them agree.",
                file=self._file,
                features=", ".join(name[:40] for name in self._unlike[:12]),
            )
        if self._lost_images:
            yield msg(
                "The image {file} has a picture in it that is linked or unreadable, and the board "
                "leaves that out. Embed it as PNG or JPEG.",
                file=self._file,
            )


def _tag(element: Element) -> str:
    return element.tag.removeprefix(_SVG)


def _embedded(link: str) -> bytes:
    head, _, data = link.partition(",")
    with suppress(ValueError):
        if re.fullmatch(r"data:image/(png|jpe?g|gif|webp);base64", head):
            return base64.b64decode(data)
    return b""


def _unlike(root: Element) -> Iterator[str]:
    sheet = _DECLARATION.findall(" ".join(e.text or "" for e in root.iter() if _tag(e) == "style"))
    yield from _unlike_values(sheet)
    styled = {name for name, _ in sheet}
    # An editor's own elements are in its own namespace, and nobody draws them.
    for element in (element for element in root.iter() if "{" not in _tag(element)):
        tag, given = _tag(element), element.attrib
        style = dict(_DECLARATION.findall(given.get("style", "")))
        if tag not in _ALIKE and element is not root:
            yield f"<{tag}>"
        yield from _unlike_values([*given.items(), *style.items()])
        # Tiled lets an attribute win over a style.
        overridden = {
            n for n, value in style.items() if given.get(n, value).strip() != value.strip()
        }
        for name in overridden | (styled & given.keys() if "class" in given else set()):
            yield f"{name} + style"
        yield from _unlike_placing(element, style)


def _unlike_placing(element: Element, style: dict[str, str]) -> Iterator[str]:
    """Relative units, a group's opacity, and spans of text that have places of their own."""
    tag, given = _tag(element), element.attrib
    if tag in _SHAPES and any(given.get(name, "").endswith(("%", "em")) for name in _PLACES):
        yield f"<{tag}> %/em"
    if len(element) > 1 and style.get("opacity", given.get("opacity", "1")).strip() != "1":
        yield f"<{tag} opacity>"
    spans = element if tag == "text" else ()
    if any(span.get(n, given.get(n)) != given.get(n) for span in spans for n in "xy"):
        yield "<tspan x y>"


def _unlike_values(declarations: list[tuple[str, str]]) -> Iterator[str]:
    for name, value in declarations:
        if name in _UNLIKE_PROPERTIES and value.strip(" '\"") not in _DEFAULTS:
            yield name
        elif name in ("fill", "stroke", "stop-color") and (colour := _NEWER_COLOUR.match(value)):
            yield "#rrggbbaa" if colour[1] == "#" else f"{colour[1]}()"
