"""What OpenStreetMap's tags, and the names that mappers give, say of a line or a point."""

import re
import unicodedata

from board.base.message import Message, printable
from board.tiled.geo.features import Feature, Tags

_PIT = re.compile(
    r"(?<![a-z])pits?(?:[ _-]?(?:lane|line|road|straat|in|out))?(?![a-z])|boxen|\bbox(?:es)?\b"
    r"|\bstands?\b|boksz|boxov|boksow|serwisowa|varikko|\bdep[åo]"
    r"|пит[ -]?л[еэа]йн|ピット|维修区|維修區|피트"
)
# Words that do not tell one pit lane from another.
_PIT_WORDS = re.compile(
    r"lane|line|road|voie|corsia|calle|aleja|d[eo][is]?|f1|gp|main|entry|entrance|exit|to|from|\W*"
)
_STRAIGHT = re.compile(
    r"straight|stretch|gerade|ligne droite|\brec?ta\b|rettifilo d|rettilineo|прямая|ストレート"
)
_CIRCUIT = re.compile(
    r"circuit|aut[oó]drom|raceway|speedway|motor|\bcourse\b|track\b|strecke|layout|schleife"
    r"|трасса|автодром|サーキット|コース"
)
_VARIANT = re.compile(
    r"\bmoto\b|moto ?gp|motorcycle|motorrad|bike|二輪|formula e\b|\bwtc[cr]\b|rallycross|joker"
    r"|long ?lap|penalty|short|kurzanbindung|\bschool|\bdrag|\bdrift|skid|escape|run-?off|bypass"
    r"|\bold\b|former|ancien|historic|alternat|\blink\b|access|service|paddock|\btest\b"
)
_MAIN = re.compile(r"grand[ -]?prix|\bgp\b|\bf1\b|formula (?:1|one)|\bfull\b|gran premio")
_MINOR = re.compile(r"(?<![a-z])(?:go-?)?kart|карт|カート|motocross|autocross|rc_car|bmx|off-?road")
_FINISH = re.compile(r"(?:start|finish|старт|финиш)(?:\b|_)")
_NAMING_KEYS = ("name", "alt_name", "description", "fixme", "note")
_PIT_KEYS = ("raceway", "service", "role", "type")
_MOTOR_SPORTS = {"motor", "motorsport", "motorsports", "motor_racing", "racing", "auto_racing"}


def is_raceway(line: Feature) -> bool:
    return line.tags.get("highway", "").lower() == "raceway" and line.tags.get("area") != "yes"


def is_circuit(relation: Tags) -> bool:
    if relation.get("type") in ("multipolygon", "site"):
        return False
    kinds = {relation.get(key) for key in ("type", "route", "highway")}
    sports = set(relation.get("sport", "").split(";"))
    return bool(kinds & {"circuit", "raceway", *_MOTOR_SPORTS} or sports & _MOTOR_SPORTS)


def is_pit(line: Feature) -> bool:
    """Whether it is surely a pit lane: by a tag, a role, or a name that says no more than that."""
    marks = (*line.roles.values(), *(line.tags.get(key, "") for key in _PIT_KEYS))
    if any(_PIT.search(mark.lower()) for mark in marks):
        return True
    names = _words(line.tags, ("name",)).splitlines() if mentions_pits(line) else []
    return any(_PIT.search(name) and not _other_words(name) for name in names)


def mentions_pits(line: Feature) -> bool:
    """Says whether a line's name speaks of the pits.

    A second pit lane has such a name, but so may a corner that leads to the pits.
    """
    if line.tags.get("highway", "raceway") not in ("raceway", "service"):
        return False
    names = _words(line.tags, ("name", "alt_name"))
    return bool(_PIT.search(names)) and not _STRAIGHT.search(names)


def _other_words(name: str) -> list[str]:
    return [word for word in name.split() if not (_PIT.search(word) or _PIT_WORDS.fullmatch(word))]


def is_variant(tags: Tags) -> bool:
    """Whether it is for another layout or use than the main one, as a chicane for bikes is."""
    is_disused = "yes" in (tags.get("disused"), tags.get("abandoned")) or "historic" in tags
    return is_disused or "service" in tags or bool(_VARIANT.search(_words(tags, _NAMING_KEYS)))


def is_main(tags: Tags) -> bool:
    return bool(_MAIN.search(_words(tags, ("name",))))


def is_minor(tags: Tags) -> bool:
    """Whether it is for karts, dirt bikes or models."""
    is_loose = tags.get("surface") in ("dirt", "ground", "gravel", "sand", "unpaved", "grass")
    return is_loose or bool(_MINOR.search(_words(tags, ("name", "sport"))))


def is_finish(point: Feature) -> bool:
    marks = (*point.roles.values(), point.tags.get("raceway", ""), point.tags.get("name", ""))
    return any(_FINISH.match(mark.lower()) for mark in marks)


def has_corner_name(feature: Feature) -> bool:
    """Says whether a feature is named as a corner.

    A street's name is no corner's, and nor is a circuit's or a straight's.
    """
    tags = feature.tags
    if tags.get("highway", "raceway") != "raceway" or is_pit(feature) or is_variant(tags):
        return False
    names = _words(tags, ("name",))
    return bool(name_of(tags)) and not any(p.search(names) for p in (_CIRCUIT, _STRAIGHT, _FINISH))


def has_circuit_name(tags: Tags) -> bool:
    return bool(_CIRCUIT.search(_words(tags, ("name",))))


def has_straight_name(tags: Tags) -> bool:
    return bool(_STRAIGHT.search(_words(tags, ("name",))))


def one_way(line: Feature) -> int:
    """Returns the way in which cars race along a line.

    1 if cars race along it as it is drawn, -1 if against that, and 0 if that is not known.

    A public street's `oneway` is for everyday traffic, which a race may run against.
    """
    ways = {"yes": 1, "true": 1, "1": 1, "-1": -1, "reverse": -1}
    return ways.get(line.tags.get("oneway", "").lower(), 0) if is_raceway(line) else 0


def level_of(tags: Tags) -> int:
    """Which of two crossing roads is the upper one."""
    layer = re.fullmatch(r"[-+]?\d{1,2}", tags.get("layer", ""), re.ASCII)
    below = is_tunnel(tags) or tags.get("covered") == "yes"
    return (int(layer[0]) if layer else 0) + is_bridge(tags) - below


def is_bridge(tags: Tags) -> bool:
    return tags.get("bridge", "no") != "no"


def is_tunnel(tags: Tags) -> bool:
    return tags.get("tunnel", "no") != "no"


def name_of(tags: Tags) -> Message | None:
    """The local name if it is in Latin letters, else the English one; and the Russian."""
    local, english = tags.get("name", ""), tags.get("name:en", "")
    scripts = {unicodedata.name(c, "").partition(" ")[0] for c in local if c.isalpha()}
    name = printable(local if local and scripts <= {"LATIN"} else english or local).strip()[:80]
    russian = tags.get("name:ru", local if "CYRILLIC" in scripts else "")
    russian = printable(russian).strip()[:80]
    return Message("{name}", {"name": name}, russian=russian) if name else None


def _words(tags: Tags, keys: tuple[str, ...]) -> str:
    """The values of these keys in every language."""
    return "\n".join(v for k, v in tags.items() if k.partition(":")[0] in keys).lower()
