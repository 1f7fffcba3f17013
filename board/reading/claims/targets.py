"""Finds the rival at whom an action is aimed: by name, by a pronoun, or from the context."""

from collections.abc import Sequence
from typing import NamedTuple

from board.base.message import Message, msg
from board.reading.claims.claim import Claim, Part, Writer
from board.reading.grammar.clauses import Clause
from board.reading.grammar.names import gender
from board.reading.grammar.terms import Term
from board.rules.model.orders import ANYONE

TOPICS = ("ram", "block", "tail", "match", "fire", "weapon", "dodge", "overtake", "speed")
_WHO: dict[Part, Message] = {
    "ram": msg("A ram, but at whom?"),
    "block": msg("A block, but against whom?"),
    "follow": msg("Following a car, but whose?"),
    "fire": msg("Fire, but at whom?"),
}


class Rival(NamedTuple):
    name: str
    term: Term
    doubt: Message | None = None


class Targets:
    """Reads the clauses of one post."""

    def __init__(self, writer: Writer, clauses: Sequence[Clause], spoken_of: Sequence[str]) -> None:
        """`spoken_of` has the rivals named in speech, whom a later "him" may mean."""
        self._writer, self._clauses, self._spoken_of = writer, clauses, spoken_of

    def named(self, clause: Clause) -> list[Rival]:
        """Other than the clause's subject."""
        found = []
        for term in clause.terms:
            drivers = term.mention.drivers if term.mention and term is not clause.subject else ()
            rivals = [name for name in drivers if name != self._writer.name]
            if rivals and not (term.number is not None and clause.beside(term, -1).means("to")):
                doubt = msg("Is it {names}?", names=" / ".join(rivals)) if rivals[1:] else None
                found.append(Rival(rivals[0], term, doubt))
        return found

    def _objects(self, clause: Clause, action: Term) -> list[Rival]:
        """The rivals at whom an action is aimed: by name, or else by a pronoun."""
        named = [r for r in self.named(clause) if action.denied or not r.term.denied]
        aimed = [rival for rival in named if not _aside(clause, rival.term, action)]
        if len(clause.all(*TOPICS)) > 1 and aimed[1:]:
            aimed = _nearest_to(clause, action, aimed)
        following = clause.neighbour(1)
        if not aimed and following and following.verbless and not following.first(*TOPICS):
            aimed = [
                r for r in self.named(following) if following.bare and towards(following, r.term)
            ]
        pronoun = next((t for t in clause.all("he", "she", "you") if _is_object(clause, t)), None)
        if not aimed and pronoun and (meant := self.referent(clause, pronoun)):
            return [meant]
        return aimed

    def referent(self, clause: Clause, pronoun: Term) -> Rival | None:
        wanted: tuple[str | None, ...] = ("masc" if pronoun.means("he", "you") else "femn", None)
        wanted += ("femn",) if pronoun.means("you") else ()
        earlier: list[str] = []
        near: list[str] = []
        for other in reversed(self._clauses[: self._clauses.index(clause)]):
            mentions = [term.mention for term in other.terms if term.mention]
            names = [m.drivers[0] for m in mentions if self._writer.name not in m.drivers]
            earlier += [name for name in reversed(names) if gender(name) in wanted]
            if not near and earlier:
                same = other.sentence.clauses
                near = [t.mention.drivers[0] for c in same for t in c.terms if t.mention]
        earlier = earlier or [name for name in self._spoken_of if gender(name) in wanted]
        if not earlier:
            return None
        rivals = {name for name in near or earlier if name in earlier}
        doubt = msg("Does “{word}” mean {name}?", word=pronoun.text, name=earlier[0])
        return Rival(earlier[0], pronoun, doubt if len(rivals) > 1 else None)

    def _elsewhere(self, clause: Clause) -> list[Rival]:
        """A name that stands apart from its action: «Цель — Оса», «Гроза, оба ствола»."""
        for other in (clause.following, clause.neighbour(-1)):
            if (
                other
                and other.verbless
                and other.foreign <= (other is clause.following and len(other.terms) == 2)
                and not other.first(*TOPICS)
                and (
                    found := [r for r in self.named(other) if not r.term.used and not r.term.denied]
                )
            ):
                return found
        for other in clause.sentence.clauses if clause.first("weapon") else ():
            if found := [r for r in self.named(other) if other.beside(r.term, -1).text == "по"]:
                return found
        for other in self._clauses:
            if other.first("target") and other.verbless:
                before = other.neighbour(-1) if other.opener.text in ("—", "–", "-") else None
                if found := self.named(other) or (self.named(before) if before else []):
                    return found
        if clause.foreign > 1 or clause.sentence.has("anyone", "someone") or _is_described(clause):
            return []
        # «Догоняю Осу и тараню»: the only rival of this sentence, or else of the post so far.
        earlier = self._clauses[: self._clauses.index(clause)]
        for near in (clause.sentence.clauses, earlier if not clause.foreign else ()):
            found = [
                Rival(term.mention.drivers[0], term)
                for other in near
                for term in other.terms
                if term.mention and self._writer.name not in term.mention.drivers
            ]
            if found:
                alone = len({rival.name for rival in found}) == 1
                spared = any(r.term.denied and not _is_subject(r.term, near) for r in found)
                return found[-1:] if alone and not spared else []
        return []

    def _aimed(self, part: Part, key: str, clause: Clause, action: Term) -> Claim:
        rivals = self._objects(clause, action)
        everyone = clause.all("anyone")  # Not that of «из всех стволов».
        anyone = next((t for t in everyone if not clause.beside(t, 1).means("weapon")), None)
        following = clause.neighbour(1)
        if not rivals and not action.denied:
            rivals = [] if anyone else self._elsewhere(clause)
            anyone = anyone or (following.first("anyone") if following else None)
        terms = [action, *(rival.term for rival in rivals)]
        if action.denied:
            about = rivals[0].name if rivals else None
            return Claim(part, {}, clause, terms, denied=True, about=about)
        if not rivals:
            open_to_all = part in ("ram", "block")
            vague = clause.first("someone") or (following and following.first("relative"))
            sure = anyone or (part == "block" and not vague and clause.bare)
            sure = open_to_all and sure and not clause.first("someone", "he", "she")
            keys = {key: ANYONE} if open_to_all else {}
            return Claim(part, keys, clause, [action, anyone], None if sure else _WHO[part])
        names = list(dict.fromkeys(rival.name for rival in rivals))
        doubt = next((rival.doubt for rival in rivals if rival.doubt), None)
        if names[1:] and (part != "fire" or clause.first("or")):
            doubt = msg("Is it {names}?", names=" / ".join(names))
        value = names if part == "fire" else names[0]
        return Claim(part, {key: value}, clause, terms, doubt, about=names[0])

    def _has_lone_ram(self) -> bool:
        return any(c.voice and c.meant("ram") and not self.named(c) for c in self._clauses)


def _is_subject(term: Term, clauses: Sequence[Clause]) -> bool:
    return any(term is clause.subject for clause in clauses)


def _is_described(clause: Clause) -> bool:
    """«…гада, который меня подрезал»."""
    following = clause.neighbour(1)
    return bool(following and following.terms[0].means("relative"))


def _is_object(clause: Clause, pronoun: Term) -> bool:
    if pronoun is clause.subject or pronoun.text in ("он", "она", "ты", "he", "she"):
        return False
    after = clause.beside(pronoun, 1)
    return not (after.foreign and after.has("NOUN", "LATN") and not pronoun.text.startswith("н"))


def lead_of(clause: Clause, term: Term) -> Term:
    """The preposition of a name, also in «в левый борт машины Крота»."""
    before = clause.beside(term, -1)
    if term.mention and before.foreign and before.has("NOUN") and not before.has("nomn"):
        before = clause.beside(before, -1)  # «в железяку Нову»
    while before.means("car", "body") or before.has("ADJF") or (before.mention and before.spans):
        before = clause.beside(before, -1)
    return before


def towards(clause: Clause, term: Term) -> bool:
    lead = lead_of(clause, term)
    return (
        (term.mention is not None and term not in clause.terms)
        or lead.means("at", "by", "from_side", "from_rear", "tail", "sideways")
        or lead.text == "to"
    )


def _aside(clause: Clause, name: Term, action: Term) -> bool:
    """Named, but not as the one aimed at: «мимо Кота», «за Осу»."""
    lead = lead_of(clause, name)
    if action.means("match", "same", "tail", "behind", "speed") or lead is action:
        return False
    return (lead.means("from") and lead.text not in ("против", "against")) or lead.text in (
        "за",
        "как",
    )


def _nearest_to(clause: Clause, action: Term, rivals: list[Rival]) -> list[Rival]:
    """With no commas, as in «тараню Осу огонь по Коту», a name belongs to the action before it."""

    def owner(rival: Rival) -> Term | None:
        before = clause.terms[: clause.terms.index(rival.term)]
        return next((t for t in reversed(before) if t.means(*TOPICS)), None)

    kin = ("fire", "weapon") if action.means("fire", "weapon") else tuple(action.senses)
    return [r for r in rivals if (found := owner(r)) and found.means(*kin)] or rivals
