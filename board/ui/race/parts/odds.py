"""How odds, stakes and aims are worded and coloured."""

from collections import Counter
from collections.abc import Iterable

from board.base.language import Translator
from board.base.message import Message, msg
from board.render.paint.theme import THEME, Colour
from board.rules.forecast.aim import Aim
from board.rules.model.events import Collision, Volley
from board.rules.model.kinds import Outcome
from board.rules.public.odds import RISKY, SAFE, percent
from board.text.log import collision_name

OUTCOME_COLOURS: dict[Outcome, Colour] = {
    "pass": THEME.good,
    "partial": THEME.warning,
    "total": THEME.bad,
}


def chance_colour(chance: float) -> Colour:
    odds = percent(chance)
    return THEME.good if odds >= SAFE else THEME.warning if odds >= RISKY else THEME.bad


def stake_words(tr: Translator, collisions: Iterable[Collision], name: str) -> str:
    """Each collision with what it costs this car, and then the other."""
    stakes = []
    for collision in collisions:
        blows = sorted(collision.blows, key=lambda blow: blow.car != name)
        damage = " / ".join(f"−{blow.damage}" for blow in blows)
        stakes.append(f"{tr(collision_name(collision))} {damage}")
    return ", ".join(stakes)


def fire_words(fire: Aim | Volley) -> Message:
    if fire.secret:
        return msg("{name} fires in secret at {target}", name=fire.car, target=fire.target)
    return msg("{name} fires at {target}", name=fire.car, target=fire.target)


def aim_words(aim: Aim | None) -> Message:
    if aim is None:
        return msg("no shot")
    if not aim.in_sight:
        return msg("range {distance}: no line of fire", distance=aim.distance)
    if aim.too_far:
        return msg("range {distance}: too far", distance=aim.distance)
    if not aim.shots:
        return msg("no shot")
    chances = dict.fromkeys(percent(shot.chance) for shot in aim.shots)
    chance = "% / ".join(map(str, chances))
    return msg("range {distance}, {chance}% a gun", distance=aim.distance, chance=chance)


def aim_damage(aim: Aim) -> str:
    """What the guns that will fire can deal, such as "2 × 24 + 1 × 55"."""
    alike = Counter(shot.damage for shot in aim.shots)
    return " + ".join(f"{count} × {damage}" for damage, count in alike.items())
