"""Parts terms into sentences and clauses, and finds what each clause denies."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from board.reading.grammar.markup import Markup, Zone
from board.reading.grammar.morphology import FINITE
from board.reading.grammar.run_on import run_on_parts
from board.reading.grammar.terms import NOTHING, Term

# In terms. The work on a sentence grows with the square of its length.
_LONGEST_SENTENCE = 120
_ORDER_NOUNS = ("ram", "block", "fire", "weapon", "tail")
_PREPOSITIONS = ("to", "by", "at", "from")


class Voice(IntEnum):
    """How directly a clause gives its writer's order."""

    NONE = 0
    """Another's doing, a memory, a wish or a question."""
    TOLD = 1
    """The story tells what the driver does."""
    SAID = 2
    """The first person, or a bare order."""
    SET_APART = 3


@dataclass(eq=False)
class Clause:
    terms: list[Term]
    opener: Term
    """The comma, dash or conjunction before it."""
    zone: Zone = field(default=Zone(0))
    after_comma: bool = field(default=False, kw_only=True)
    sentence: "Sentence" = field(init=False, repr=False)
    previous: "Clause | None" = field(default=None, repr=False)
    """In the post, whatever its sentence."""
    following: "Clause | None" = field(default=None, repr=False, kw_only=True)
    voice: Voice = Voice.NONE
    subject: Term = field(default_factory=lambda: NOTHING)
    branch: Literal["main", "if", "then"] = "main"
    sure: bool = False
    """Its own sentence says that the driver does it."""
    revision: int = 0
    """How many times the writer has corrected themselves so far."""

    def all(self, *senses: str) -> list[Term]:
        return [term for term in self.terms if term.means(*senses)]

    def first(self, *senses: str) -> Term | None:
        return next((term for term in self.terms if term.means(*senses)), None)

    def meant(self, *senses: str) -> Term | None:
        return next((t for t in self.terms if t.means(*senses) and not t.denied), None)

    def beside(self, term: Term, step: int) -> Term:
        """Words such as "the" and «ровно» are stepped over."""
        place = self.terms.index(term) + step if term in self.terms else -1
        while 0 <= place < len(self.terms):
            found = self.terms[place]
            if (
                not found.senses
                or not _is_padding(found)
                or found.number is not None
                or found.mention
            ):
                return found
            place += 1 if step > 0 else -1
        return NOTHING

    @property
    def verb(self) -> Term | None:
        return next((term for term in self.terms if term.verb in FINITE), None)

    @property
    def verbless(self) -> bool:
        return not any(term.verb for term in self.terms)

    @property
    def foreign(self) -> int:
        return sum(term.foreign for term in self.terms)

    @property
    def bare(self) -> bool:
        """It has the words of an order and no others."""
        return not self.foreign

    def neighbour(self, step: int) -> "Clause | None":
        """In the same sentence."""
        clauses = self.sentence.clauses
        place = clauses.index(self) + step
        return clauses[place] if 0 <= place < len(clauses) else None


@dataclass(eq=False)
class Sentence:
    clauses: list[Clause]
    stop: str
    paragraph: int

    def has(self, *senses: str) -> bool:
        return any(clause.first(*senses) for clause in self.clauses)


def _is_padding(term: Term) -> bool:
    return "plain" in term.senses and term.senses <= {"plain", "only", "everything", "others"}


def read_sentences(terms: list[Term], markup: Markup) -> list[Sentence]:
    found: list[Sentence] = []
    run: list[Term] = []
    paragraph, previous = 0, None
    for term in (*terms, Term("stop", "", [])):
        if term.kind != "stop":
            run.append(term)
            if len(run) < _LONGEST_SENTENCE:
                continue
        if clauses := list(_unrun(_merged(_pieces(run)))):
            found.append(Sentence(clauses, term.text, paragraph))
            for clause in clauses:
                clause.sentence, clause.previous = found[-1], previous
                clause.zone = markup.zone(clause.terms[-1].spans[0][0])
                _deny(clause)
                if previous:
                    previous.following = clause
                previous = clause
        paragraph += "\n" in term.text
        run = []
    return found


def _pieces(terms: list[Term]) -> Iterator[Clause]:
    clause = Clause([], NOTHING)
    for term in terms:
        if term.kind == "pause" or term.means("and", "joint"):
            yield clause
            keeps = not clause.terms and clause.opener.kind == "word" and term.kind == "pause"
            comma = term.text == "," or (clause.after_comma and not clause.terms)
            clause = Clause([], clause.opener if keeps else term, after_comma=comma)
            continue
        second_verb = term.verb in FINITE and clause.verb and not term.has("LATN")
        if clause.terms and (second_verb or term.means("if", "unless", "otherwise", "relative")):
            carried = [clause.terms.pop()] if clause.terms[-1].means("not", "me", "or") else []
            last = (
                clause.terms[-1]
                if clause.terms and carried and carried[0].means("not")
                else NOTHING
            )
            if term.means("attempt") and (last.verb == "infinitive" or last.means(*_ORDER_NOUNS)):
                carried.insert(0, clause.terms.pop())  # «еду 12 стрелять не буду»
            yield clause
            clause = Clause(carried, NOTHING)
        clause.terms.append(term)
    yield clause


def _merged(pieces: Iterator[Clause]) -> list[Clause]:
    found: list[Clause] = []
    for piece in pieces:
        if (
            found
            and all(t.senses == {"plain"} and not t.verb for t in piece.terms)
            and piece.after_comma
            and not (piece.terms and _compares(found[-1], piece))
        ):
            continue  # «Прибавлю, пожалуй, две»
        if found:
            _take_second_target(found[-1], piece)
        if piece.terms and found and _continues(found[-1], piece):
            found[-1].terms += piece.terms
        elif piece.terms:
            found.append(piece)
    return found


def _take_second_target(clause: Clause, piece: Clause) -> None:
    """«Огонь по Коту и Осе беру левее»."""
    if not (piece.opener.means("and") and clause.first("fire") and clause.terms[-1].mention):
        return
    count = 1 + bool(piece.terms and piece.terms[0].means("at"))
    named, rest = piece.terms[:count], piece.terms[count:]
    if rest and named[-1].mention and not named[-1].mention.nominative and piece.bare:
        aims = any(term.means(*_ORDER_NOUNS, "hit") for term in rest)
        if not aims or any(term.mention for term in rest):
            clause.terms += named
            piece.terms, piece.opener = rest, NOTHING


def _unrun(clauses: list[Clause]) -> Iterator[Clause]:
    for clause in clauses:
        told = clause.verb and clause.verb.verb != "first" and not clause.verb.means("attempt")
        whole = told or clause.first("if") or clause.foreign > bool(clause.first("not"))
        clause.terms, *rest = [clause.terms] if whole else run_on_parts(clause.terms)
        yield clause
        yield from (Clause(terms, NOTHING) for terms in rest)


def _continues(clause: Clause, piece: Clause) -> bool:
    """As in «Скорость: 12», «по Коту и Осе» and «ту же скорость, что и Гроза»."""
    if piece.opener.text == "и" and not piece.after_comma and len(clause.terms) <= 2:
        last = clause.terms[-1]  # «её и тараню»
        if clause.verbless and (last.means("he", "she", "you") or last.mention) and piece.verb:
            return not clause.first(*_ORDER_NOUNS)
    if not piece.verbless or clause.first("if"):
        return False
    if piece.opener.text in (":", "—", "–", "-"):
        labels = piece.opener.text == ":" and len(clause.terms) <= 2
        empty = clause.foreign and all(t.foreign or t.senses == {"plain"} for t in clause.terms)
        if labels and empty and piece.first(*_ORDER_NOUNS, "speed", "to", "left", "right"):
            return False  # «Коррекция: скорость 10»
        aims = piece.first("weapon") and any(term.mention for term in clause.terms)
        return bool(clause.verbless and (clause.bare or labels or aims)) or _only_names(piece)
    if _compares(clause, piece):
        return True
    if piece.opener.text == "(" and clause.terms[-1].has("NOUN") and _only_names(piece):
        return True  # «в деда (Петровича)»
    listed = piece.opener.text in (",", "+", "&", "/") or piece.opener.means("and")
    follows = clause.terms[-1].mention or clause.terms[-1].text in ("что", "как")
    return bool(listed and follows and _only_names(piece))


def _compares(clause: Clause, piece: Clause) -> bool:
    like = piece.terms[0].text in ("что", "как", "as")
    return like and bool(clause.first("same", "match", "speed"))


def _only_names(clause: Clause) -> bool:
    named = any(term.mention for term in clause.terms)
    return named and all(
        t.mention or t.kind == "other" or t.means("plain", "or", *_PREPOSITIONS)
        for t in clause.terms
    )


def _deny(clause: Clause) -> None:
    terms = clause.terms
    for place, term in enumerate(terms):
        before, rest = terms[:place], terms[place + 1 :]
        if term.means("not"):
            _deny_onward(rest, whole=term.has("LATN") or bool(rest and rest[0].verb))
            if rest and (rest[0].verb in FINITE or rest[0].means("attempt")):
                _deny_back(before)
        elif term.means("without") and not term.means("filler"):
            _deny_onward(rest, whole=False)
        elif term.means("cancel") and (before or not term.means("correction") or term.verb):
            _deny_back(before)
            _deny_onward(rest, whole=not term.means("correction") or rest[:1] != [clause.verb])
        elif term.text in ("отмена", "отставить", "отбой"):
            _deny_onward(rest, whole=False)
    heading = clause.previous
    if (
        [t.text for t in terms] in (["нет"], ["no"], ["none"])
        and heading
        and len(heading.terms) == 1
    ):
        _deny_back(heading.terms)  # «Стрельба. Нет.»
    _deny_partner(clause)
    echo = clause.first("also") and not clause.verb and clause.previous
    if echo and any(term.denied for term in echo.terms):
        _deny_back(terms)


def _deny_partner(clause: Clause) -> None:
    """One denial serves two: «стрелять и таранить не буду», «без стрельбы и тарана»."""
    before, first = clause.neighbour(-1), clause.terms[0]
    if not before or not (clause.opener.means("and") or clause.opener.text == ","):
        return

    def alike(term: Term) -> bool:
        nouns = term.has("gent") and first.has("gent") and clause.opener.means("and")
        return nouns or term.verb == first.verb == "infinitive"

    partner = next((term for term in before.terms if alike(term)), None)
    if partner and first.denied and not before.verb and partner is before.terms[0]:
        _deny_back(before.terms)
    elif partner and partner.denied and clause.opener.means("and"):
        plain = not clause.verb and all(term.number is None for term in clause.terms)
        _deny_onward(clause.terms if plain else [], whole=True)


def _deny_onward(terms: list[Term], whole: bool) -> None:
    for place, term in enumerate(terms):
        if place and term.verb in FINITE:
            return
        term.denied = True
        if not whole and not (term.means("plain", *_PREPOSITIONS) or term.has("ADJF")):
            return


def _deny_back(terms: list[Term]) -> None:
    for term in reversed(terms):
        if term.number is not None and not term.mention:
            return
        term.denied = True
