"""Reads one post."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from board.base.message import msg
from board.reading.claims.claim import Claim, Mark, Writer
from board.reading.claims.condition import add_condition
from board.reading.claims.extras import stray_claims, switch_claims
from board.reading.claims.form import FormPart, read_form
from board.reading.claims.rivals import Rivals
from board.reading.claims.speed import speed_claims
from board.reading.claims.steering import steering_claims
from board.reading.claims.unread import ask_about_unread
from board.reading.claims.weighing import Verdict, weigh
from board.reading.grammar.clauses import Clause, Voice, read_sentences
from board.reading.grammar.markup import Markup, Zone
from board.reading.grammar.morphology import tokens
from board.reading.grammar.names import Names
from board.reading.grammar.terms import read_terms
from board.reading.grammar.vocabulary import Vocabulary
from board.reading.grammar.voice import give_voices
from board.reading.grammar.words import read_words
from board.reading.meanings import leftover
from board.reading.result import Reading

MAX_POST = 20_000
_MAX_RADIO = 500
_MOST_CLAIMS = 100


def read_post(
    text: str, writer: Writer, vocabulary: Vocabulary, quoted: Collection[str] = ()
) -> Reading:
    """`quoted` has lines that others wrote, for a thread whose quotations have lost their tags."""
    if len(text) > MAX_POST:
        too_long = msg("The post is over {limit} characters, and was not read.", limit=MAX_POST)
        return Reading({}, questions=(too_long,))
    markup = Markup(text, vocabulary, quoted)
    names = names_of(writer, vocabulary)
    sentences = read_sentences(read_terms(markup.own, vocabulary, names), markup)
    give_voices(sentences, writer.name)
    clauses = [clause for sentence in sentences for clause in sentence.clauses]
    spoken = (names.exact(token) for token in tokens(text) if token.kind == "word")
    spoken_of = [m.drivers[0] for m in spoken if m and writer.name not in m.drivers]
    rivals = Rivals(writer, clauses, spoken_of)
    claims = list(_claims(clauses, writer, rivals))
    if len(claims) > _MOST_CLAIMS:
        return Reading({}, questions=(msg("The writer has not decided. What is the order?"),))
    form = read_form(text, markup, writer)
    claims, form = _beside_form(claims, form)
    verdict = weigh([claim for claim in claims if claim.clause.branch == "main"], writer)
    verdict.keys |= {key: value for part in form for key, value in part.keys.items()}
    verdict.stated = {part.part for part in form}
    marks = [Mark(*part.span, part.part) for part in form]
    marks += add_condition(verdict, sentences, claims, writer, rivals)
    ask_about_unread(verdict, clauses, claims, writer)
    marks += _add_radio(verdict, text, markup)
    marks += [Mark(*span, c.part) for c in verdict.claims for t in c.words for span in t.spans]
    if markup.unclosed:
        verdict.questions.append(msg("A quotation is never closed. Is the order inside it?"))
    questions = {str(question): question for question in verdict.questions}
    asked, changes = tuple(questions.values()), verdict.changes(writer)
    asks_gm = any("?" in sentence.stop and sentence.has("to_master") for sentence in sentences)
    left = [
        word
        for word in read_words(markup.own, vocabulary, names)
        if not (word.is_punctuation or word.means("plain", "and", "by", "at", "to", "me", "not"))
        and not any(mark.start <= word.start < mark.end for mark in _joined(marks, text))
    ]
    return Reading(
        verdict.keys,
        _joined(marks, text),
        asked,
        verdict.drives,
        changes,
        verdict.unjudged,
        asks_gm,
        "check" if asked else "exact" if form else "check" if left or not marks else "sure",
        unread=() if form else tuple(leftover([w], writer) for w in left if not w.is_foreign),
    )


def names_of(writer: Writer, vocabulary: Vocabulary) -> Names:
    nicknames = tuple((name, tuple(writer.nicknames.get(name, ()))) for name in writer.speeds)
    return _names(nicknames, vocabulary)


@lru_cache(maxsize=4)
def _names(nicknames: tuple[tuple[str, tuple[str, ...]], ...], vocabulary: Vocabulary) -> Names:
    return Names(dict(nicknames), vocabulary.alike)


def _claims(clauses: Sequence[Clause], writer: Writer, rivals: Rivals) -> Iterator[Claim]:
    found: list[Claim] = []
    meant = [clause for clause in clauses if clause.voice and clause.branch != "if"]
    for clause in meant:
        if _cancels_all(clause):
            found = []
        # Lanes take their number first, so that it is not read as a speed.
        found += [*rivals.claims(clause), *steering_claims(clause, writer)]
        found += [*speed_claims(clause, writer), *switch_claims(clause)]
        found += _corrected_name(clause, found, rivals) + _corrected_lanes(clause, found)
        hedge = clause.sentence.has("maybe") and clause.voice >= Voice.SAID
        for claim in found if hedge else ():
            if claim.clause is clause and not claim.denied:
                claim.doubt = msg("The writer has not decided. What is the order?")
    own = [claim for claim in found if Zone.CONSOLE not in claim.clause.zone]
    yield from own if any(claim.part != "fire" for claim in own) else found
    for clause in clauses:
        yield from stray_claims(clause, writer) if clause.branch != "if" else ()


def _beside_form(claims: list[Claim], form: list[FormPart]) -> tuple[list[Claim], list[FormPart]]:
    """An order in the form silences the story above it. A correction below it unmakes the form."""
    if not form:
        return claims, form
    start, end = form[0].span[0], form[-1].span[1]
    below = [claim for claim in claims if claim.place >= end]
    if any(c.part != "fire" and c.clause.branch == "main" and c.voice >= Voice.SAID for c in below):
        return claims, []
    hidden = [c for c in claims if c.place < start and Zone.PRIVATE in c.clause.zone]
    fires = any(part.part == "fire" for part in form)
    shots = [c for c in (*hidden, *below) if c.part == "fire" and c.clause.branch == "main"]
    return [c for c in below if c.clause.branch != "main"] + ([] if fires else shots), form


def _cancels_all(clause: Clause) -> bool:
    return bool(clause.meant("cancel") and clause.first("everything") and clause.bare)


def _corrected_name(clause: Clause, earlier: Sequence[Claim], rivals: Rivals) -> list[Claim]:
    """«Тараню Осу. То есть Грозу»."""
    named = [r for r in rivals.named(clause) if not r.term.used and not r.term.denied]
    aimed = [c for c in earlier if c.part in ("ram", "block", "follow", "fire") and not c.denied]
    if not (named and aimed and clause.verbless and clause.bare):
        return []
    last = aimed[-1]
    if clause.revision == last.clause.revision or not last.keys:
        return []
    key, name = next(iter(last.keys)), named[0].name
    keys = last.keys | {key: [name] if last.part == "fire" else name}
    keys.pop("guns", None)
    return [Claim(last.part, keys, clause, [named[0].term], about=name)]


def _corrected_lanes(clause: Clause, earlier: Sequence[Claim]) -> list[Claim]:
    """«Ухожу на одну вправо. UPD: на две»."""
    count, last = clause.terms[-1], earlier[-1] if earlier else None
    if not (last and last.keys.get("lanes") and clause.verbless and clause.bare):
        return []
    if clause.revision == last.clause.revision or count.used or not 0 < (count.number or 0) < 5:
        return []
    lanes = (count.number or 0) * (1 if last.keys["lanes"] > 0 else -1)
    return [Claim("lane", {"lanes": lanes}, clause, [count], about=last.about)]


def _add_radio(verdict: Verdict, text: str, markup: Markup) -> list[Mark]:
    spans = [span for span in markup.radio if Zone.PRIVATE not in markup.zone(span[0])]
    line = " ".join(markup.without_tags(span).strip(' \t«»“”„"—–-').rstrip(",") for span in spans)
    line = " ".join(line.rstrip(".").rstrip('»”"').split()) if line.endswith(("».", '".')) else line
    if len(line.strip(". ")) < 2 or line.casefold().rstrip(".") in ("нет", "молчу", "none"):
        return []
    verdict.keys["say"] = line if len(line) <= _MAX_RADIO else line[: _MAX_RADIO - 1] + "…"
    return [Mark(*span, "radio") for span in spans]


def _joined(marks: Sequence[Mark], text: str) -> tuple[Mark, ...]:
    """In order, with none over another, and neighbours of one part made one."""
    found: list[Mark] = []
    for mark in sorted(marks):
        last = found[-1] if found else None
        gap = text[last.end : mark.start] if last else ""
        if last and last.part == mark.part and len(gap) <= 4 and not set(gap) & set(".\n[]"):
            found[-1] = last._replace(end=max(last.end, mark.end))
        elif not last or mark.start >= last.end:
            found.append(mark)
    return tuple(found)
