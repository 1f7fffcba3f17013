"""Finds which clauses are meant as this turn's order, and which hang on an "if"."""

from collections.abc import Sequence

from board.reading.grammar.actors import Actors
from board.reading.grammar.clauses import Clause, Sentence, Voice
from board.reading.grammar.markup import Zone
from board.reading.grammar.terms import NOTHING, Term

_ORDER_WORDS = ("left", "right", "ram", "fire", "block", "utmost")
# At most this share of a paragraph that is an order and nothing else is other words.
_TERSE = 0.2
_DASHES = ("—", "–", "-")


def give_voices(sentences: Sequence[Sentence], author: str) -> None:
    actors = Actors(author)
    revision = 0
    for sentence in sentences:
        for clause in sentence.clauses:
            clause.voice = actors.voice(clause)
            revision += _corrects(clause)
            clause.revision = revision
        _share_with_gerunds(sentence)
        _branch(sentence)
        _silence_other_times(sentence)
        _silence_questions(sentence)
    _set_apart(sentences)


def _corrects(clause: Clause) -> bool:
    starred = clause.opener.text == "*" and not clause.neighbour(-1)
    instead = clause.opener.text == "а" and clause.previous and clause.previous.terms[-1].denied
    return bool(starred or instead or clause.first("correction", "cancel"))


def _share_with_gerunds(sentence: Sentence) -> None:
    """«Разогнавшись до десяти, Шеф…» is the doing of the subject that follows."""
    main = next((clause for clause in sentence.clauses if clause.verb), None)
    for clause in sentence.clauses:
        if clause is main or not main:
            return
        if any(term.verb == "gerund" for term in clause.terms):
            clause.voice = main.voice


def _branch(sentence: Sentence) -> None:
    """Marks the "if" of a sentence, and what is to be done then."""
    clauses = sentence.clauses
    for clause in clauses:
        clause.branch = "if" if clause.first("unless") else clause.branch
    start = next((n for n, clause in enumerate(clauses) if _opens_condition(clause)), None)
    if start is None:
        return
    clauses[start].branch = "if"
    end = start + 1
    while end < len(clauses) and _extends_condition(clauses[end]):
        clauses[end].branch = "if"
        end += 1
    rest = clauses[end:]
    rest = rest[: next((n for n, c in enumerate(rest) if c.first("otherwise")), len(rest))]
    if rest:
        for clause in rest:
            clause.branch = "then"
            if clause.verbless and clause.bare and not any(t.mention for t in clause.terms):
                clause.voice = Voice.SAID
    elif start and clauses[start].opener.text not in ("а", "но", "but"):
        if clauses[start].verb or clauses[start - 1].voice == Voice.SAID:
            _split_condition(clauses[start], fallback=clauses[start - 1])
    else:
        _split_condition(clauses[start], fallback=None)


def _split_condition(clause: Clause, fallback: Clause | None) -> None:
    """With no comma, as in «в случае тарана ухожу вправо», the writer's verb begins the rest."""
    least = 1 if " " in clause.terms[0].text and clause.terms[0].text.startswith("при") else 2
    own = (n for n, t in enumerate(clause.terms) if n >= least and _is_own(t))
    place = next(own, None)
    if place is None or clause.terms[place - 1].means("me", "not"):
        if fallback:
            fallback.branch = "then"
        return
    then = Clause(clause.terms[place:], NOTHING, clause.zone, clause, Voice.SAID, branch="then")
    then.sentence, then.revision = clause.sentence, clause.revision
    clause.terms = clause.terms[:place]
    clause.sentence.clauses.insert(clause.sentence.clauses.index(clause) + 1, then)


def _is_own(term: Term) -> bool:
    return term.verb == "first" or term.text == "i"


def _opens_condition(clause: Clause) -> bool:
    if clause.first("if"):
        return not clause.sentence.has("unreal") or not any(
            term.text in ("бы", "б") for other in clause.sentence.clauses for term in other.terms
        )
    # «Полезет Шеф — уйду влево»
    verb, following = clause.verb, clause.neighbour(1)
    if verb and following and following.opener.text == "тогда" and not following.after_comma:
        return not clause.neighbour(-1) and (verb.denied or not clause.voice)
    foreseen = verb and verb.has("futr") and verb.verb != "first" and not clause.voice
    hostile = clause.meant("threaten", "ram", "block", "fire", "hit", "skid")
    then = following and following.opener.text in (*_DASHES, "тогда")
    return bool(foreseen and (hostile or clause.subject.mention) and then)


def _extends_condition(clause: Clause) -> bool:
    joined = clause.opener.means("and") or clause.terms[0].means("or", "relative")
    return joined and clause.voice != Voice.SAID


def _silence_other_times(sentence: Sentence) -> None:
    """A memory or a plan runs on to the end of its sentence, or until the writer says "now"."""
    silent = ""
    for clause in sentence.clauses:
        turns = clause.opener.text in ("а", "но", "but", "однако")
        present = clause.voice == Voice.SAID and (clause.verb or clause.bare)
        bare_order = clause.verbless and any(
            t.number or t.means(*_ORDER_WORDS) for t in clause.terms
        )
        present = present and (clause.verb or bare_order) and silent != "remembered"
        turns |= (
            clause.opener.text in ("и", "and") and clause.after_comma and silent == "remembered"
        )
        before = clause.neighbour(-1)
        linked = before and {before.terms[-1].text, clause.terms[0].text} & {
            "что",
            "мол",
            "дескать",
        }
        if silent and linked:
            clause.voice = Voice.NONE
            continue
        if clause.first("now") or (silent != "later" and (turns or (present and clause.verb))):
            silent = ""
        if silent == "unreal" and (present or clause.subject is not NOTHING or clause.verb):
            silent = ""
        for sense in ("unreal", "report", "earlier", "later"):
            if (found := clause.first(sense)) and _silences(clause, found, sense):
                silent = "remembered" if sense == "earlier" and found.verb else sense
        if silent or _is_feared(clause) or _is_judged(clause):
            clause.voice = Voice.NONE


def _is_judged(clause: Clause) -> bool:
    """«Таранить Кота — самоубийство»."""
    verdict = clause.neighbour(1)
    named = not clause.verb and any(term.verb == "infinitive" for term in clause.terms)
    return bool(named and verdict and verdict.opener.text in _DASHES and verdict.first("unreal"))


def _is_feared(clause: Clause) -> bool:
    """«Торможу, а то врежусь в Кота»."""
    verb, otherwise = clause.verb, clause.first("otherwise") or clause.opener.text == "то"
    return bool(otherwise and verb and verb.has("futr") and not clause.sentence.has("if"))


def _silences(clause: Clause, term: Term, sense: str) -> bool:
    verb = clause.verb
    if sense == "earlier":
        return not (verb and verb.verb == "first" and verb is not term)
    if term.has("PRTF"):
        return False
    if sense == "unreal":
        # «думаю ускориться до 10» is an order, mildly put.
        if term.text == "пусть" and Zone.PRIVATE in clause.zone:
            return False
        mild = term.text in ("думаю", "можно", "прошу") and not clause.sentence.has("or", "asks")
        return not mild or any(t.text in ("бы", "было") for t in clause.terms)
    return sense == "later" or term.verb != "first"


def _silence_questions(sentence: Sentence) -> None:
    opening = [term.text for term in sentence.clauses[0].terms[:2]]
    if "?" not in sentence.stop or opening == ["можно", "я"]:
        return
    clauses = sentence.clauses
    asking = next((n for n, c in enumerate(clauses) if c.first("asks", "if", "to_master")), None)
    if asking is None:
        # «Ускоряюсь до 12, можно?» keeps its order; a bare question has none.
        asking = len(clauses) - 1
    for place, clause in enumerate(clauses):
        stated = clause.voice == Voice.SAID and not (clause.verb and clause.verb.has("futr"))
        if place >= asking or not stated or clause.terms[0].text == "при":
            clause.voice, clause.branch = Voice.NONE, "main"


def _set_apart(sentences: Sequence[Sentence]) -> None:
    paragraphs: dict[int, list[Clause]] = {}
    for sentence in sentences:
        paragraphs.setdefault(sentence.paragraph, []).extend(sentence.clauses)
    for clauses in paragraphs.values():
        terse = sum(c.foreign for c in clauses) <= _TERSE * sum(len(c.terms) for c in clauses)
        for clause in clauses:
            apart = Zone.SET_APART in clause.zone or (clause.voice == Voice.SAID and terse)
            if Zone.CONSOLE in clause.zone:
                clause.voice = min(clause.voice, Voice.TOLD)
            elif clause.voice and apart:
                clause.voice = Voice.SET_APART
