"""What a post and a card both say of a driver's choices, besides the table of moves."""

from collections.abc import Iterator

from board.base.message import Message, joined, msg, nmsg, pmsg
from board.report.briefing import side_of_pits
from board.rules.public.odds import Choices, Move, ShotOdds, percent
from board.rules.public.view import CarView, PublicView
from board.text.words import GUNS
from board.track.terms import SIDES, Side

NOT_COUNTED = msg("Moving cars are not counted.")
_TURNINGS = {
    "left": pmsg("move", "turning off to the left"),
    "right": pmsg("move", "turning off to the right"),
}


def advice(view: PublicView, car: CarView, choices: Choices) -> Iterator[Message]:
    """The safest move, the best way into each turning, the shots and the pits, a sentence each."""
    safest = choices.safest
    if safest.collides:
        yield msg("Every move ends in a collision.")
    elif safest.odds.clean == 1:
        yield msg("Fastest with no risk: {move}.", move=move_words(safest))
    else:
        yield msg("Every move has a risk. The safest: {move}.", move=_with_odds(safest))
    for side in SIDES:
        turnings = [move for move in choices.moves if move.crossing == side]
        if turnings and safest.crossing != side:
            best = max(turnings, key=lambda move: (move.odds.clean, not move.afterburner))
            yield msg("The other road: {move}.", move=_with_odds(best))
    if choices.shots:
        nearest = sorted(choices.shots.items(), key=lambda item: item[1].distance)
        shots = joined("; ", (joined(" ", [name, shot_words(shot)]) for name, shot in nearest))
        yield msg("To hit, if nobody changes speed: {shots}.", shots=shots)
    if choices.pits_ahead:
        yield way_to_pits(choices.pits_ahead, side_of_pits(view, car))


def move_words(move: Move) -> Message:
    """Words a move, such as "speed 9, left 1"."""
    parts = [pmsg("move", "speed {n}", n=move.speed)]
    if move.lanes:
        left, right = (
            pmsg("move", "left {n}", n=-move.lanes),
            pmsg("move", "right {n}", n=move.lanes),
        )
        parts.append(left if move.lanes < 0 else right)
    if move.crossing in _TURNINGS:
        parts.append(_TURNINGS[move.crossing])
    if move.afterburner:
        parts.append(pmsg("move", "afterburner"))
    return joined(", ", parts)


def _with_odds(move: Move) -> Message:
    return msg("{move}, clean {n}%", move=move_words(move), n=percent(move.odds.clean))


def shot_words(shot: ShotOdds) -> Message:
    """One gun's chance. Where kinds of gun differ, it names each."""
    chances = {guns.kind: percent(guns.chance) for guns in shot.guns}
    if len(set(chances.values())) == 1 and "rockets" not in chances:
        return joined("", [*{*chances.values()}, "%"])
    return joined(", ", (joined("", [n, "% (", GUNS[kind], ")"]) for kind, n in chances.items()))


def way_to_pits(cells: int, side: Side | None) -> Message:
    ahead = nmsg("{n} cell ahead", "{n} cells ahead", cells)
    if side == "left":
        return msg("Pits: {ahead}, on the left.", ahead=ahead)
    if side == "right":
        return msg("Pits: {ahead}, on the right.", ahead=ahead)
    return msg("Pits: {ahead}, in your lane.", ahead=ahead)
