"""Tells a map or a GPS log from Raceboard's other files, without reading it through."""

import re
from contextlib import suppress
from pathlib import Path

_OWN = (".gpx", ".kml", ".kmz", ".geojson", ".geojsonl", ".geojsons", ".osm", ".gz", ".bz2")
# Tiled's maps may have these too.
_SHARED = (".json", ".xml")
SUFFIXES = (*_OWN, *_SHARED, ".zip")
_HEADING = re.compile(rb'"(elements|osm3s|features|Feature|coordinates)"|<(osm|gpx|kml)\b')


def is_geographic(path: Path) -> bool:
    if path.suffix.lower() in _SHARED and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return bool(_HEADING.search(file.read(2000)))
    return path.suffix.lower() in _OWN
