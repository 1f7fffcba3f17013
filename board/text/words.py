"""The game's terms, shared by the window, the log and the posts."""

from board.base.message import Message, msg, pmsg
from board.rules.model.kinds import CheckKind, CollisionKind, GunKind, Outcome, Status, Weather
from board.track.terms import Face, HazardKind

HAZARDS: dict[HazardKind, Message] = {
    "oil": msg("Oil"),
    "rough": msg("Rough ground"),
    "mine": msg("Mine"),
}
GUNS: dict[GunKind, Message] = {
    "laser": pmsg("gun", "laser"),
    "autocannon": pmsg("gun", "autocannon"),
    "rockets": pmsg("gun", "rockets"),
}
CHECKS: dict[CheckKind, Message] = {
    "lane_change": msg("Lane change"),
    "corner": msg("Corner"),
    "side_ram": msg("Side ram"),
    "control": msg("Keeping control"),
    "overtake": msg("Overtaking"),
    "rear_evade": msg("Evading a rear ram"),
    "head_on_evade": msg("Evading a head-on"),
    "shot": msg("Shot"),
    "custom": msg("GM's check"),
    "oil": HAZARDS["oil"],
    "rough": HAZARDS["rough"],
    "mine": HAZARDS["mine"],
    "photo_finish": msg("Photo finish"),
}
COLLISIONS: dict[CollisionKind, Message] = {
    "side": msg("Side hit"),
    "wall": msg("Wall hit"),
    "rear": msg("Rear hit"),
    "head_on": msg("Head-on"),
    "crossing": msg("Crossing hit"),
    "hazard": msg("Hazard"),
    "shove": msg("Shoving a wreck"),
}
OUTCOMES: dict[Outcome, Message] = {
    "pass": pmsg("outcome", "pass"),
    "partial": pmsg("outcome", "partial failure"),
    "total": pmsg("outcome", "total failure"),
}
FACES: dict[Face, Message] = {
    "nose": pmsg("face", "nose"),
    "tail": pmsg("face", "tail"),
    "left": pmsg("face", "left flank"),
    "right": pmsg("face", "right flank"),
}
STATUSES: dict[Status, Message] = {
    "racing": pmsg("status", "racing"),
    "finished": pmsg("status", "finished"),
    "wrecked": pmsg("status", "wrecked"),
    "retired": pmsg("status", "retired"),
}
WEATHER: dict[Weather, Message] = {
    "dry": pmsg("weather", "Dry"),
    "rain": pmsg("weather", "Rain"),
    "fog": pmsg("weather", "Fog"),
}
NUMBERS: dict[str, Message] = {
    "max_speed": msg("Maximum speed"),
    "acceleration": msg("Acceleration"),
    "braking": msg("Braking"),
    "thrust_left": msg("Thrust to the left"),
    "thrust_right": msg("Thrust to the right"),
    "rams_nose": msg("Rams on the nose"),
    "rams_tail": msg("Rams on the tail"),
    "rams_left": msg("Rams on the left"),
    "rams_right": msg("Rams on the right"),
    "guns": msg("Guns"),
    "boost": msg("Afterburner boost"),
    "burns": msg("Afterburner uses"),
}
"""By the fields of a design's `CarStats`."""
