"""Chooses among claims that overlap or disagree."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from board.base.message import Message, msg
from board.reading.claims.claim import Claim, Part, Writer
from board.reading.grammar.clauses import Voice
from board.reading.grammar.terms import Term

_DRIVING: tuple[Part, ...] = ("speed", "lane", "ram", "block", "follow")
_TWICE: dict[Part, Message] = {
    "speed": msg("The post gives two speeds. Which is it?"),
    "lane": msg("The post gives two changes of lane. Which is it?"),
    "ram": msg("The post rams two cars. Which is it?"),
    "block": msg("The post blocks two cars. Which is it?"),
    "follow": msg("The post follows two cars. Which is it?"),
}


@dataclass
class Verdict:
    keys: dict[str, Any] = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)
    """Those that count."""
    questions: list[Message] = field(default_factory=list)
    stated: set[Part] = field(default_factory=set)
    """By the one-line form, which makes no claims."""
    unjudged: bool = False
    """A part of the order waits for the GM to say whether its "if" holds."""

    @property
    def drives(self) -> frozenset[Part]:
        claimed = (claim.part for claim in self.claims if not _is_fire(claim))
        return frozenset({*claimed, *self.stated} - {"fire"})

    def changes(self, writer: Writer) -> dict[str, Any]:
        """The keys of an "if" or a reaction, which must say so to keep a lane or to drop a ram."""
        kept: dict[str, Any] = {}
        for claim in self.claims:
            if claim.part in ("ram", "block") and claim.denied:
                kept[claim.part] = None
            elif claim.part == "lane" and not claim.keys and not claim.doubt:
                kept |= {} if self.keys.keys() & {"edge", "tail"} else {"lanes": 0}
            elif claim.part == "speed" and not claim.keys and not claim.denied:
                kept |= {} if self.keys.keys() & {"match", "tail"} else {"speed": writer.speed}
        return kept | self.keys

    def amend(self, later: "Verdict") -> None:
        for alike in ({"speed", "match", "tail"}, {"lanes", "edge"}):
            if alike & later.keys.keys():
                self.keys = {key: value for key, value in self.keys.items() if key not in alike}
        self.keys |= later.keys
        self.claims += later.claims
        self.questions += later.questions

    def take(self, claim: Claim) -> None:
        self.keys |= claim.keys
        self.claims.append(claim)
        self.questions += [claim.doubt] if claim.doubt else []


def weigh(claims: Sequence[Claim], writer: Writer) -> Verdict:
    standing = _unretracted([claim for claim in claims if not _withdrawn(claim, claims)])
    plain = [c for c in standing if c.part in _DRIVING and not c.doubt and (c.keys or not c.loose)]
    top = max((claim.voice for claim in plain), default=Voice.NONE)
    # Beside a plain order, the story round it counts only where it is just as plain.
    homes = {claim.clause.sentence.paragraph for claim in plain if claim.voice == top}
    fires = any(claim.part == "fire" and claim.voice > Voice.TOLD for claim in standing)
    kept = [c for c in standing if not c.denied and not _is_colour(c, top, homes, fires)]
    verdict = Verdict()
    for part in _DRIVING:
        _choose([claim for claim in kept if claim.part == part], verdict)
    _add_fire([claim for claim in kept if claim.part == "fire"], verdict, writer)
    shots = [claim.clause.sentence for claim in verdict.claims if claim.part == "fire"]
    named = {term for shot in shots for clause in shot.clauses for term in clause.all("weapon")}
    if "fire" in verdict.keys and writer.name in writer.rocketeers and _spares_rockets(named):
        verdict.keys["save_rockets"] = True
    for claim in kept:
        if claim.part == "other":
            verdict.take(claim)
    _reconcile(verdict)
    verdict.claims += [c for c in standing if c.denied and c.voice >= Voice.SAID]
    return verdict


def _spares_rockets(weapons: set[Term]) -> bool:
    """The post chooses its gun, and it is not the one that has few shots."""
    rockets = [term for term in weapons if term.means("rocket")]
    chosen = rockets or any(term.means("gun") and not term.denied for term in weapons)
    return bool(chosen) and all(term.denied for term in rockets)


def _is_fire(claim: Claim) -> bool:
    return claim.part == "fire" or claim.about == "save_rockets"


def _is_colour(claim: Claim, top: Voice, homes: set[int], fires: bool) -> bool:
    """`homes` are the paragraphs of the plainest claims, `fires` says that a shot is plain."""
    clause, verb = claim.clause, claim.clause.verb
    if claim.voice == Voice.TOLD:
        lasting = bool(verb and verb.has("impf") and verb.has("past"))
        if top > Voice.TOLD:
            return bool(claim.loose or claim.doubt or lasting or not clause.sure)
        return bool(claim.doubt and lasting) or (fires and claim.loose and bool(clause.foreign))
    if claim.voice >= top or not claim.doubt:
        return False
    apart = clause.sentence.paragraph not in homes
    return bool((claim.loose and clause.foreign) or (apart and (clause.foreign or not verb)))


def _withdrawn(claim: Claim, claims: Sequence[Claim]) -> bool:
    for other in claims:
        stronger = claim.voice == Voice.TOLD and other.voice > Voice.TOLD
        later = other.place > claim.place and other.voice >= min(claim.voice, Voice.SAID)
        corrected = later and other.clause.revision > claim.clause.revision
        if (
            other.denied
            and not claim.denied
            and other.part == claim.part
            and other.about in (None, claim.about)
            and (stronger or corrected or (later and _unsays(other, claim)))
        ):
            return True
    return False


def _unsays(denial: Claim, claim: Claim) -> bool:
    """«Вправо. Не вправо, влево», «целюсь в Осу, но не стреляю»."""
    if claim.part == "fire" and denial.about is None:
        aims = not claim.clause.first("fire") and not denial.clause.first("weapon")
        return aims and denial.clause.sentence is claim.clause.sentence
    return claim.part != "speed" and denial.about is not None


def _unretracted(claims: list[Claim]) -> list[Claim]:
    """«Тараню Осу. Хотя нет, просто еду 10» has no ram left."""
    gone: list[Claim] = []
    for claim in claims:
        clause, after = claim.clause.following, claim.clause.sentence.clauses[-1].following
        while clause and not clause.first("retract"):
            within = clause.sentence in (claim.clause.sentence, after and after.sentence)
            clause = clause.following if within else None
        near = clause and clause.sentence in (claim.clause.sentence, after and after.sentence)
        if not (clause and near and clause.bare) or any(t.denied or t.used for t in clause.terms):
            continue
        later = [c for c in claims if c.clause.revision >= clause.revision]
        earlier = {
            c.part for c in claims if c.clause.sentence is claim.clause.sentence and c not in later
        }
        # A correction of one part leaves the others standing.
        restated = any(c.part in earlier for c in later)
        if not restated or any(c.clause.first("only") for c in later):
            gone.append(claim)
    return [claim for claim in claims if claim not in gone]


def _choose(claims: list[Claim], verdict: Verdict) -> None:
    if not claims:
        return
    if said := [claim for claim in claims if claim.voice >= Voice.SAID and not claim.doubt]:
        claims = said + [c for c in claims if c.doubt and c.voice >= Voice.SAID]
        claims.sort(key=lambda claim: claim.place)
    latest = max(c.clause.revision for c in claims if c.voice >= Voice.SAID or not said or c.doubt)
    if said or not any(claim.voice >= Voice.SAID for claim in claims):
        revised = [claim for claim in claims if claim.clause.revision >= latest]
        # «UPD: только разгон» leaves the speed that was given; «UPD: торможу» does not.
        restates = all(c.doubt and c.about and c.about in {o.about for o in said} for c in revised)
        claims = revised if any(c.keys or not c.loose for c in revised) and not restates else claims
    sure = [claim for claim in claims if not claim.doubt]
    if claims[-1].doubt and all(claim.loose and not claim.keys for claim in sure):
        verdict.take(claims[-1])
        return
    best = [claim for claim in sure if not claim.loose] or sure
    best = [claim for claim in best if not (claim.loose and claim.about is None)] or best
    best = [claim for claim in best if claim.voice == max(c.voice for c in best)] + [
        claim for claim in best if claim.place > best[0].place and claim.voice >= Voice.SAID
    ]
    best = sorted(dict.fromkeys(best), key=lambda claim: claim.place)
    if exact := [claim for claim in best if _exact(claim)]:
        # «Газ в пол, до 12» and «влево, к самому краю» say one thing twice.
        best = [claim for claim in best if claim in exact or not _allows(claim, exact[-1])]
    for claim in best:
        if _value(claim) == _value(best[-1]):
            verdict.take(claim)
    against = [c for c in claims if c.doubt and _opposed(c, best[-1])]
    against += [c for c in sure if c.place > best[-1].place and c.loose and _opposed(c, best[-1])]
    if against or any(_value(claim) != _value(best[-1]) for claim in best):
        verdict.questions.append(_TWICE[best[-1].part])


def _value(claim: Claim) -> object:
    """The speed that a car has already is as good as none."""
    held = claim.part == "speed" and claim.about is None
    return None if held else next(iter(claim.keys.values()), None)


def _exact(claim: Claim) -> bool:
    if claim.part == "speed":
        return isinstance(claim.keys.get("speed"), int)
    if claim.part == "lane":
        return "edge" in claim.keys or any(term.number for term in claim.words)
    return bool(claim.keys) and "*" not in claim.keys.values()


def _allows(vague: Claim, exact: Claim) -> bool:
    if vague.part == "lane":
        return bool(vague.keys) and (exact.about is None or vague.about == exact.about)
    return bool(vague.keys) or vague.place < exact.place


def _opposed(vague: Claim, chosen: Claim) -> bool:
    """A second wish for the same part, as plainly put, that the chosen one cannot be."""
    if vague.voice < chosen.voice or not vague.keys:
        return False
    if vague.part == "speed":
        return any(term.number is not None for term in vague.words) and vague.keys != chosen.keys
    return vague.part == "lane" and "edge" not in vague.keys and vague.about != chosen.about


def _add_fire(claims: list[Claim], verdict: Verdict, writer: Writer) -> None:
    aimed = [claim for claim in claims if claim.keys]
    aimed = [claim for claim in aimed if claim.voice >= Voice.SAID] or aimed
    if not aimed:
        if claims:
            verdict.take(claims[-1])
        return
    latest = aimed[-1].clause.revision
    aimed = [c for c in aimed if c.clause.revision == latest or aimed[-1].clause.first("also")]
    for claim in aimed:
        verdict.take(claim)
    targets = list(dict.fromkeys(name for claim in aimed for name in claim.keys["fire"]))
    guns = {name: n for claim in aimed for name, n in claim.keys.get("guns", {}).items()}
    verdict.keys |= {"fire": targets[: writer.targets]}
    verdict.keys.pop("guns", None)
    if len(targets) > writer.targets:
        verdict.questions.append(msg("The post fires at too many cars. Which are the targets?"))
    elif targets[1:] and guns:
        verdict.keys["guns"] = guns
    last = aimed[-1].clause.sentence
    verdict.questions += [c.doubt for c in claims if c.doubt and _second_gun(c, last)]


def _second_gun(claim: Claim, sentence: object) -> bool:
    aimed = claim.clause.first("someone") or claim.clause.first("at")
    return not claim.keys and claim.clause.sentence is sentence and bool(aimed)


def _reconcile(verdict: Verdict) -> None:
    """Drops what only describes another part, and what the rules cannot take together."""
    keys = verdict.keys
    for claim in list(verdict.claims):
        if _describes(claim, verdict):
            verdict.claims.remove(claim)
            verdict.questions = [doubt for doubt in verdict.questions if doubt is not claim.doubt]
            for key in claim.keys:
                keys.pop(key, None)
    if "match" in keys and ("speed" in keys or "tail" in keys):
        del keys["match"]
        if "tail" not in keys:
            verdict.questions.append(_TWICE["speed"])
    if "edge" in keys:
        keys.pop("lanes", None)


def _describes(claim: Claim, verdict: Verdict) -> bool:
    keys, sentence = verdict.keys, claim.clause.sentence
    if claim.about == "repeat":
        return any(c.keys and c.clause.sentence is sentence for c in verdict.claims)
    if claim.about == "overtake":
        return any(other.part in _DRIVING for other in verdict.claims)
    if claim.part == "speed" and claim.doubt and not any(t.number for t in claim.words):
        return bool(
            keys.keys() & {"match", "tail", "afterburner", "turn_round", "autopilot", "pit"}
        )
    if claim.part == "speed" and claim.loose and claim.keys:
        return "match" in keys
    if claim.part == "lane" and not claim.keys and claim.doubt:
        rams = any(c.part == "ram" and c.clause.sentence is sentence for c in verdict.claims)
        return rams or bool(keys.keys() & {"tail", "block", "pit"})
    if claim.part == "lane" and claim.loose:
        # The wheel is turned in order to ram or to block.
        aims = [c for c in verdict.claims if c.part in ("ram", "block") and c.keys]
        wheel = claim.voice == Voice.TOLD or claim.clause.first("wheel")
        return any(
            wheel and (c.clause.sentence is sentence or claim.voice == Voice.TOLD) for c in aims
        )
    return False
