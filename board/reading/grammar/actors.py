"""Finds whose doing a clause tells of."""

from board.reading.grammar.clauses import Clause, Voice
from board.reading.grammar.markup import Zone
from board.reading.grammar.morphology import is_known, parses
from board.reading.grammar.names import gender
from board.reading.grammar.terms import NOTHING, Term

# The driver's own things: what they do, the driver does.
_OWN_THINGS = ("car", "body", "speed", "pedal", "weapon", "wheel", "afterburner", "fire", "slower")
_ACTIONS = ("faster", "slower", "ram", "fire", "move", "change_lane", "block", "drive", "hit")
_SUBORDINATE = {"как", "что", "кто", "где", "когда", "пока", "куда", "чтобы", "as", "that", "where"}
_IMPERSONAL = (
    "стоить",
    "следовать",
    "быть",
    "стать",
    "прийтись",
    "приходиться",
    "хватить",
    "оставаться",
    "отменяться",
)
_IN_A_ROW = ("чтобы", "чтоб", "потом", "затем", "то", "then")
_ENGLISH_VERBS = ("is", "has", "will", "can", "may", "does", "hit", "shot", "cut", "was")


class Actors:
    """Follows who the story is about, from clause to clause."""

    def __init__(self, author: str) -> None:
        self._author = author
        self._gender = gender(author)
        self._named = author
        """The last driver who was a subject."""
        self._own = True
        self._outer: tuple[bool, str] | None = None
        """Those of the main clause, while a subordinate one runs."""

    def voice(self, clause: Clause) -> Voice:
        runs_on = clause.opener.means("and") and not clause.after_comma
        if self._outer is not None and not runs_on:
            (self._own, self._named), self._outer = self._outer, None
        opening = clause.terms[0]
        if {opening.text, clause.opener.text} & _SUBORDINATE or opening.means("relative", "if"):
            self._outer = self._own, self._named
        voice, before, subject = self._voice(clause), clause.neighbour(-1), clause.subject
        if subject is NOTHING:
            clause.sure = voice >= Voice.SAID or (before.sure if before else clause.verbless)
        else:
            clause.sure = bool(subject.mention) or subject.means("me", "he", "she", *_OWN_THINGS)
        return voice

    def _voice(self, clause: Clause) -> Voice:
        verb = clause.verb or _english_verb(clause)
        if clause.after_comma and clause.terms[0].has("PRTF") and not verb:
            return Voice.NONE  # «на Осу, уходившую вправо»
        if verb is None:
            return self._verbless(clause)
        if verb.verb == "first":
            self._own = True
            return Voice.SAID
        if verb.verb == "second":
            return Voice.SAID if verb.has("Impe") and verb.means("attempt") else Voice.NONE
        if _is_background(clause, verb):
            return Voice.NONE
        clause.subject = _subject(clause, verb)
        if (
            verb.means("receive")
            and verb.verb != "past"
            and clause.first("weapon")
            and clause.subject.mention
            and self._author not in clause.subject.mention.drivers
        ):
            clause.subject = NOTHING
            return Voice.SAID
        if clause.subject is not NOTHING:
            self._own = self._is_author(clause, clause.subject, verb)
        elif _impersonal(verb):
            return Voice.SAID  # «придётся тормозить», «тарана не будет»
        elif verb.has("plur", "neut"):
            return Voice.SAID if verb.text in ("погнали", "поехали") else Voice.NONE
        elif self._gender and verb.has("masc", "femn") and not clause.neighbour(-1):
            # With no subject, the verb's gender may show that the story is back with its author.
            back = self._named == self._author or not verb.has(gender(self._named) or "")
            fits = verb.has(self._gender) or (clause.bare and self._named == self._author)
            self._own = fits and (self._own or back)
        if not self._own:
            return Voice.NONE
        about_order = clause.bare and clause.subject.means("speed", "lane", "weapon", "ram")
        return Voice.SAID if about_order else Voice.TOLD

    def _verbless(self, clause: Clause) -> Voice:
        before, first = clause.neighbour(-1), clause.terms[0]
        if any(term.text in ("я", "i", "im", "ill") for term in clause.terms):
            self._own = True
            return Voice.SAID
        tied = clause.opener.means("and") and not clause.after_comma
        tied |= clause.opener.text in _IN_A_ROW
        tied |= clause.opener.text in ",:" and all(t.means("left", "right") for t in clause.terms)
        told = before and (
            not before.verbless
            or before.subject is not NOTHING
            or (before.voice < Voice.SAID and len(clause.terms) == 1)
        )
        if before and told and (tied or (not clause.verbless and before.voice)):
            return before.voice
        if clause.first("relative") or (clause.first("asks") and not clause.verbless):
            return Voice.NONE
        if self._places_another(clause) or (before and self._lists_another(before)):
            return Voice.NONE
        labelled = len(clause.terms) == 2 and clause.terms[0].has("ADJF", "PRTF")
        if (
            clause.bare
            or (labelled and clause.terms[1].kind == "number")
            or Zone.SET_APART in clause.zone
        ):
            return Voice.SAID
        if any(term.has("LATN") and term.means(*_ACTIONS) for term in clause.terms[:2]):
            return Voice.SAID
        if not before and first.mention and clause.beside(first, 1).verb == "infinitive":
            return Voice.SAID  # «Осу блокировать любой ценой»
        return Voice.TOLD

    def _lists_another(self, clause: Clause) -> bool:
        """«Кот: скорость 14, вправо» is all about another car."""
        first = clause.sentence.clauses[0]
        numbers = any(term.number for term in first.terms)
        return first.verbless and numbers and not first.voice and not clause.voice

    def _places_another(self, clause: Clause) -> bool:
        """«Кот на две полосы левее», «у Осы скорость 12»."""
        first, *rest = clause.terms
        if rest and first.has("LATN") and first.foreign and first.text.endswith("s"):
            return rest[0].means(*_ACTIONS)
        if clause.first("fire", "weapon", "target", "ram", "block", "match", "same") or not rest:
            return False
        if first.foreign and rest[0].mention and rest[0].mention.nominative:
            first = rest[0]
        if first.text == "у" and rest[0].mention:
            return self._author not in rest[0].mention.drivers
        if first.text in ("он", "она") or (first.mention and first.mention.nominative):
            return not self._is_author(clause, first, NOTHING)
        after = clause.beside(first, 1).mention if first.means("speed") else None
        return bool(after and self._author not in after.drivers and any(t.number for t in rest))

    def _is_author(self, clause: Clause, subject: Term, verb: Term) -> bool:
        if subject.mention:
            self._named = subject.mention.drivers[0]
            own = self._author in subject.mention.drivers
            if own and verb.has("masc", "femn") and subject.mention.exact:
                self._gender = "masc" if verb.has("masc") else "femn"
            return own
        if subject.means("me"):
            return True
        if subject.means("he", "she"):
            wanted = "masc" if subject.means("he") else "femn"
            if any(term.text in ("сам", "сама") for term in clause.terms):
                self._named = self._author
            if self._named != self._author and gender(self._named) in (wanted, None):
                return False
            return self._gender in (wanted, None)
        if subject.means("others", "someone", "relative"):
            return False
        owner = clause.beside(subject, 1).mention
        if owner and not owner.nominative:
            return self._author in owner.drivers
        if subject.means(*_OWN_THINGS):
            return not any(t.text.startswith(("чуж", "сосед", "чь")) for t in clause.terms)
        if subject.has("anim"):  # «старик», «гонщица»
            return subject.has("sing") and (not self._gender or subject.has(self._gender, "ms-f"))
        return subject.means("ram", "lane", "change_lane", "faster") and clause.bare


def _is_background(clause: Clause, verb: Term) -> bool:
    """How things were, what has been done already, or what happens of itself: «сносило вправо»."""
    if verb.verb != "past":
        return False
    words = {term.text for term in clause.terms}
    done = words & {"уже", "already"} and clause.first("ram", "hit", "fire")
    doer = any(term.has("neut") for term in clause.terms if term is not verb)
    of_itself = verb.has("neut") and not doer and not _impersonal(verb)
    return bool(verb.parse.lemma == "быть" or done or of_itself)


def _impersonal(verb: Term) -> bool:
    return verb.parse.lemma in _IMPERSONAL and verb.has("sing") and not verb.has("masc", "femn")


def _english_verb(clause: Clause) -> Term | None:
    """English shows the third person only by what stands before the verb."""
    for before, term in zip(clause.terms, clause.terms[1:], strict=False):
        if term.has("LATN") and (term.text.endswith("s") or term.text in _ENGLISH_VERBS):
            first = clause.terms[0]
            opens = before is first or first.means("if") or first.text in ("the", "a")
            person = before.mention or before.text in ("he", "she") or before.foreign
            if opens and (person or before.means("others", "car")):
                return term
    return None


def _subject(clause: Clause, verb: Term) -> Term:
    place = clause.terms.index(verb)
    before, after = clause.terms[:place], clause.terms[place + 1 :]
    free = [term for term in before if not _governed(clause, term)]
    for term in free:
        alone = not term.has("ADJF") or clause.beside(term, 1) is verb
        pronoun = term.means("me", "he", "she", "others", "relative") and alone
        if term.mention and term.mention.nominative:
            return term
        counted = term.has("Anum") and term.has("nomn") and clause.beside(term, 1) is verb
        if counted or term.means("relative") or (pronoun and _nominative(term)):
            return term
    nouns = [t for t in free if t.has("NOUN") and _nominative(t) and _agrees(t, verb)]
    nouns += [t for t in free if t.means("car") and (t.has("Fixd") or not is_known(t.text))]
    undeclined = [t for t in free if t.mention and t.mention.nominative is None]
    named = [t for t in after if t.mention and t.mention.nominative and not _governed(clause, t)]
    english = [t for t in free if t.has("LATN") and (t.foreign or t.means("car"))]
    if named and not undeclined and not verb.has("LATN"):
        return named[0]
    inverted = [t for t in after[:2] if verb.has("intr") and t.has("NOUN") and t.has("nomn")]
    inverted = [t for t in inverted if not _governed(clause, t) and _agrees(t, verb)]
    return next(iter(nouns + undeclined + english[-1:] + inverted), NOTHING)


def _governed(clause: Clause, term: Term) -> bool:
    before = clause.beside(term, -1)
    if before.has("ADJF") and before is not NOTHING:
        before = clause.beside(before, -1)
    return before.has("PREP") or before.means("at", "to", "from", "by")


def _nominative(term: Term) -> bool:
    if term.has("LATN"):
        return term.text not in ("me", "him", "his", "her")
    return term.has("Fixd") or any("nomn" in parse.grammar for parse in parses(term.text)[:3])


def _agrees(noun: Term, verb: Term) -> bool:
    if noun.has("Fixd"):
        return True
    forms = [p.grammar for p in parses(noun.text) if "nomn" in p.grammar]
    wanted = verb.parse.grammar & {"sing", "plur", "masc", "femn", "neut"}
    return any(wanted <= form or "ms-f" in form for form in forms)
