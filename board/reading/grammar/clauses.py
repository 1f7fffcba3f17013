"""Splits a post's words into clauses, and judges how much each counts as an order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from itertools import dropwhile, groupby, pairwise, takewhile
from typing import Literal

from board.reading.grammar.markup import Markup, Zone
from board.reading.grammar.morphology import FINITE
from board.reading.grammar.names import gender
from board.reading.grammar.words import NO_WORD, Word

Branch = Literal["main", "if", "then"]
_NOT_NOW = ("earlier", "later", "unreal", "stock")
# A story may have one of these for its subject, and still be about the writer's own driving.
_OWN = ("me", "car", "body", "speed", "pedal", "weapon", "wheel", "mine", "oil", "full_brake")
_LONGEST_CLAUSE = 40
_HOW_FAR = ("by", "to", "at")
_TRANSPARENT = (":", "—", "–", "-", "*", "**")


class Weight(IntEnum):
    ASIDE = 0
    """Speech, a question, a memory, a plan, or what somebody else does. It gives no order."""
    STORY = 1
    STATED = 2
    """In the first person, or with no verb."""
    SET_APART = 3


@dataclass(eq=False)
class Clause:
    words: list[Word]
    zone: Zone
    sentence: int
    paragraph: int
    weight: Weight = Weight.STATED
    branch: Branch = "main"
    revision: int = 0
    """How many corrections, such as «UPD», stand above it."""
    subject: Word = NO_WORD
    denied: set[Word] = field(default_factory=set)
    taken: set[Word] = field(default_factory=set)
    """Some wish has been made of them."""

    @property
    def free(self) -> list[Word]:
        """The words that are neither denied nor taken."""
        return [w for w in self.words if w not in self.denied and w not in self.taken]

    @cached_property
    def verb(self) -> Word:
        return next((word for word in self.words if word.verb in FINITE), NO_WORD)

    @cached_property
    def is_bare(self) -> bool:
        """Whether the vocabulary has all its nouns, verbs and adjectives."""
        return not any(word.is_foreign and not word.is_function_word for word in self.words)

    def find(self, *senses: str) -> Word:
        """Returns the first free word with one of the senses, or `NO_WORD`, which is false."""
        if not self.has(*senses):
            return NO_WORD
        return next((word for word in self.free if word.means(*senses)), NO_WORD)

    def has(self, *senses: str) -> bool:
        return not self._senses.isdisjoint(senses)

    @cached_property
    def _senses(self) -> set[str]:
        return set().union(*(word.senses for word in self.words))

    def beside(self, word: Word, step: int) -> Word:
        place = self.words.index(word) + step if word else -1
        return self.words[place] if 0 <= place < len(self.words) else NO_WORD

    def preposition(self, word: Word) -> Word:
        """Returns the preposition before a word and its adjectives, if there is one."""
        before = self.beside(word, -1)
        while before.has("ADJF") or before.means("plain", "own"):
            before = self.beside(before, -1)
        return before if before.means("to", "by", "at", "from", "behind", "after") else NO_WORD


def read_clauses(words: Sequence[Word], markup: Markup, writer: str) -> list[Clause]:
    """Returns the clauses in order. No punctuation is left in them."""
    found: list[Clause] = []
    revision = 0
    for number, (sentence, asked) in enumerate(_sentences(words, markup)):
        zone = markup.zone(sentence[0].start)
        paragraph = markup.own.count("\n", 0, sentence[0].start)
        clauses = [Clause(p, markup.zone(p[0].start), number, paragraph) for p in _split(sentence)]
        _find_branches(clauses)
        _weigh([clause for clause in clauses if clause.branch != "if"], writer)
        _set_aside(clauses)
        for clause in clauses:
            clause.denied = _denied(clause.words)
            if asked or zone & (Zone.SPEECH | Zone.QUOTED):
                clause.weight = Weight.ASIDE
            elif clause.words[0].means("correction") and clause.is_bare:
                revision += 1
            clause.revision = revision
        found += clauses
    return found


def _sentences(words: Sequence[Word], markup: Markup) -> Iterator[tuple[list[Word], bool]]:
    """Yields each sentence, and whether it is a question. Speech is a sentence of its own."""
    apart = Zone.PRIVATE | Zone.SPEECH | Zone.QUOTED
    for _, zoned in groupby(words, lambda word: markup.zone(word.start) & apart):
        sentence: list[Word] = []
        for word in zoned:
            if word.kind != "stop":
                sentence.append(word)
            elif sentence:
                yield sentence, "?" in word.text
                sentence = []
        if sentence:
            yield sentence, False


def _split(sentence: list[Word]) -> list[list[Word]]:
    """Cuts a sentence at its commas and conjunctions, and between verbs that have neither."""
    pieces: list[list[Word]] = [[]]
    for word in sentence:
        if _begins_clause(word, pieces[-1]) or len(pieces[-1]) >= _LONGEST_CLAUSE:
            pieces.append([])
        elif cut := _run_on(word, pieces[-1]):
            pieces[-1:] = pieces[-1][:cut], pieces[-1][cut:]
        pieces[-1].append(word)
    joined: list[list[Word]] = []
    for piece in filter(None, ([w for w in piece if not w.is_punctuation] for piece in pieces)):
        if joined and _completes(piece, joined[-1]):
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined


def _begins_clause(word: Word, piece: Sequence[Word]) -> bool:
    last = piece[-1] if piece else NO_WORD
    if word.means("and"):
        # «Скорость и полоса те же» is one clause, and so is «ракетой и лазером по Осе».
        if last.means("weapon") and not any(other.mention for other in piece):
            return False
        return len(piece) > 1 or not (last.means("speed", "lane") or last.verb == "infinitive")
    if word.means("joint", "if", "otherwise") or (word.means("correction") and last.number):
        return not last.means("if")
    if word.verb == "first" and last.means("if") and " " in last.text:
        return True  # «При заносе торможу»
    if word.text in _TRANSPARENT:
        # A colon joins «Огонь: Оса», but parts «Без стрельбы: 14» and «Если занято — торможу».
        return any(other.means("without", "if") or other.verb == "second" for other in piece)
    return word.is_punctuation


def _run_on(word: Word, piece: Sequence[Word]) -> int:
    """Returns where a new clause begins in a piece, if its next word is a verb too many."""
    if not (word.verb and piece):
        return 0
    end = len(piece) - piece[-1].means("not")
    last = piece[end - 1]
    if word.verb == "infinitive" and not last.is_of_orders_or_name:
        return 0
    verbs = [n for n, other in enumerate(piece) if other.verb in (*FINITE, "gerund")]
    if not verbs:
        # «До 12 тараню Осу» has a speed before its verb.
        return end if last.number and word.means("ram", "fire", "block") else 0
    signs = [n for n in range(verbs[-1], len(piece)) if piece[n].is_punctuation]
    return signs[-1] if signs else end


def _completes(piece: Sequence[Word], before: Sequence[Word]) -> bool:
    """Whether a piece only says how far the one before it goes, as in «влево, на две»."""
    if any(word.number is not None for word in before) or not piece[0].means(*_HOW_FAR, "utmost"):
        return False
    others = [word for word in piece if word.number is None and not word.means("edge", "utmost")]
    return others != piece and all(word.means(*_HOW_FAR, "lane", "unit") for word in others)


def _denied(words: Sequence[Word]) -> set[Word]:
    """A denied verb denies its whole clause. Any other denial holds up to a verb."""
    for word, following in pairwise([*words, NO_WORD]):
        if word.means("cancel") or (word.means("not") and following.verb not in (None, "gerund")):
            return set(words)
    rest = dropwhile(lambda word: not word.means("not", "without"), words)
    return set(takewhile(lambda word: word.verb not in FINITE, rest))


def _find_branches(clauses: Sequence[Clause]) -> None:
    """Marks a sentence's "if", and its "then": the rest of the sentence, or the clause before."""
    place = next((n for n, clause in enumerate(clauses) if clause.words[0].means("if")), None)
    if place is None:
        return
    asked = clauses[place]
    asked.branch = "if"
    for clause in clauses[place + 1 :] or clauses[max(place - 1, 0) : place]:
        if clause.has("otherwise"):
            break
        clause.branch = "if" if clause.has("if") else "then"


def _weigh(clauses: Sequence[Clause], writer: str) -> None:
    """Weighs the clauses of a sentence. One with no verb or subject takes after the one before."""
    persons = [clause.verb.verb for clause in clauses]
    story = persons[:1] != ["first"] and not {"third", "past"}.isdisjoint(persons)
    others = False
    for clause, person in zip(clauses, persons, strict=True):
        clause.subject = _subject(clause)
        story = person != "first" if person else story
        others = story and (not _is_own(clause, writer) if clause.subject else others)
        if others or person == "second":
            clause.weight = Weight.ASIDE
        elif Zone.SET_APART in clause.zone:
            clause.weight = Weight.SET_APART
        elif story or not (person or clause.is_bare):
            clause.weight = Weight.STORY


def _set_aside(clauses: Sequence[Clause]) -> None:
    """A memory, a plan or a wish lasts to the end of its sentence, or to a «но» or «теперь»."""
    not_now = False
    for clause in clauses:
        if clause.has("now") or clause.words[0].means("but"):
            not_now = False
        not_now = not_now or (clause.branch != "if" and clause.has(*_NOT_NOW))
        if not_now or clause.has("let"):
            clause.weight = Weight.ASIDE


def _subject(clause: Clause) -> Word:
    """Returns who acts in a story's clause: the first name, pronoun or noun in the nominative."""
    if clause.verb.verb not in ("third", "past"):
        return NO_WORD
    for word in clause.words:
        before = word.start < clause.verb.start
        if word.mention:
            nominative = word.mention.nominative or (before and word.mention.nominative is None)
        else:
            nominative = word.has("nomn") and (word.has("NPRO") or (before and word.has("NOUN")))
        if nominative and not clause.preposition(word) and word.number is None:
            return word
    return NO_WORD


def _is_own(clause: Clause, writer: str) -> bool:
    subject = clause.subject
    if subject.mention:
        return writer in subject.mention.drivers
    if subject.means("he", "she"):
        return gender(writer) in (None, "masc" if subject.means("he") else "femn")
    return subject.means(*_OWN) and not clause.beside(subject, 1).rivals(writer)  # «пуля Осы»
