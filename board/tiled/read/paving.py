"""The cells of a curved map, as they are kept in a property of its layer “Paved cells”."""

import base64
import zlib

from board.base.message import RefusedError, msg
from board.tiled.read import limits
from board.tiled.read.content import MapContent, MapLayer
from board.tiled.read.values import truth
from board.track.curved.paving import Paving

SKETCHED = ("road", "finish", "bridge", "tunnel", "two-way")
"""The classes of the objects that the cells are made from."""

_VERSION = "1"


def is_curved(content: MapContent) -> bool:
    return bool(truth(content.properties.get("curved", "")))


def theme_of(content: MapContent) -> str:
    return " ".join(content.properties.get("theme", "").lower().split())[:40]


def cells_layer(content: MapContent) -> MapLayer | None:
    found = (layer for layer in content.layers if layer.properties.get("paved") == "cells")
    return next(found, None) if is_curved(content) else None


def packed(paving: Paving) -> str:
    content = paving.model_dump_json(exclude_defaults=True).encode()
    return f"{_VERSION}:{base64.b64encode(zlib.compress(content, 9)).decode('ascii')}"


def read_paving(content: MapContent) -> Paving | None:
    """Reads the paved road that a curved map keeps. It is None for a grid map."""
    if not is_curved(content):
        return None
    if not (layer := cells_layer(content)):
        raise RefusedError(
            msg(
                "The map is not paved yet. Draw a line of class “road”, and press F5 in Tiled or "
                "run “raceboard pave”."
            )
        )
    version, _, data = layer.properties.get("cells", "").partition(":")
    if version != _VERSION and version.isdecimal():
        raise RefusedError(
            msg("The map was paved by a newer version of Raceboard. Update it, or pave again.")
        )
    try:
        text = limits.inflated(base64.b64decode(data), limits.DOCUMENT_BYTES)
        return Paving.model_validate_json(text)
    except (ValueError, zlib.error) as error:
        message = msg("The cells in the layer “{name}” are damaged. Pave again.", name=layer.name)
        raise RefusedError(message) from error
