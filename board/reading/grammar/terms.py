"""Turns words into terms: a phrase with its senses, a number, or a driver."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from board.reading.grammar.markup import Span
from board.reading.grammar.morphology import Parse, Token, VerbForm, parses, tokens
from board.reading.grammar.names import Mention, Names
from board.reading.grammar.vocabulary import Vocabulary

_NO_PARSE = Parse("", frozenset())
_FUNCTION_WORDS = {"PREP", "CONJ", "PRCL", "INTJ", "NPRO", "ADVB"}
# Set phrases, whose verb is not the verb of their clause.
_SET_PHRASES = {"filler", "utmost", "anyone", "same", "correction", "if", "later", "maybe"}


@dataclass(eq=False)
class Term:
    kind: str
    """That of its first token."""
    text: str
    spans: list[Span]
    senses: set[str] = field(default_factory=set)
    parse: Parse = _NO_PARSE
    number: int | None = None
    signed: bool = False
    mention: Mention | None = None
    denied: bool = False
    used: bool = False
    """Some claim accounts for it."""

    def means(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)

    def has(self, *grammemes: str) -> bool:
        return not self.parse.grammar.isdisjoint(grammemes)

    @property
    def verb(self) -> VerbForm | None:
        return self.parse.verb

    @property
    def foreign(self) -> bool:
        """A word that has nothing to do with orders."""
        known = self.senses - {"figurative", "report", "others"} or self.number is not None
        return self.kind == "word" and not (known or self.mention or self.has(*_FUNCTION_WORDS))


NOTHING = Term("", "", [])
"""Stands before the first term of a clause, and after its last."""


def read_terms(text: str, vocabulary: Vocabulary, names: Names) -> list[Term]:
    given = list(tokens(text))
    words = [_spelling(token, vocabulary, names) for token in given]
    taken: set[int] = set()
    found: list[Term] = []
    for place, token in enumerate(given):
        if place in taken:
            continue
        if whole := names.whole(given, place):
            places = tuple(range(place, place + whole[1]))
            term = Term("word", token.text, [], mention=whole[0])
        elif token.kind == "word":
            senses, places = vocabulary.longest(words, place)
            if "retract" in senses and words[places[-1]] == "не" and _goes_on(given, places[-1]):
                senses, places = vocabulary.longest([words[place]], 0)[0], (place,)  # «а не Осу»
            term = _word(senses, [words[index] for index in places], vocabulary)
            if len(places) == 1:
                _name(term, token, names, opens=not found or found[-1].kind == "stop")
        else:
            places, term = (place,), _sign(token)
        term.spans = [(given[index].start, given[index].end) for index in places]
        taken.update(places)
        found.append(term)
    return list(_joined_numbers(found))


def _goes_on(given: Sequence[Token], place: int) -> bool:
    return place + 1 < len(given) and given[place + 1].kind in ("word", "number")


def _spelling(token: Token, vocabulary: Vocabulary, names: Names) -> str:
    """Empty for a mark of punctuation other than a comma."""
    if token.kind == "word":
        mended = vocabulary.mended(token.text)
        if mended != token.text and (names.exact(token) or names.near(token, False)):
            return token.text
        return mended
    return token.text if token.kind == "number" or token.text == "," else ""


def _word(senses: set[str], words: Sequence[str], vocabulary: Vocabulary) -> Term:
    chosen = [_likeliest(word, vocabulary) for word in words]
    verbs = [] if senses & _SET_PHRASES else [parse for parse in chosen if parse.verb]
    parse = verbs[0] if verbs else _NO_PARSE if len(words) > 1 else chosen[0]
    number = next((int(sense) for sense in senses if sense.isdigit()), None)
    senses = {sense for sense in senses if not sense.isdigit()}
    if "unit" in senses and words[0] in ("единиц", "единицы"):
        number = None
    if number is not None and parse.verb:
        parse = _NO_PARSE
    return Term("word", " ".join(words), [], senses, parse, number)


def _likeliest(word: str, vocabulary: Vocabulary) -> Parse:
    if "PREP" in parses(word)[0].grammar:  # «при» is no form of «переть»
        return parses(word)[0]
    known = [parse for parse in parses(word) if vocabulary.has(parse.lemma)]
    # «еду» is "I drive" sooner than "food", and «жму» the writer's own doing.
    return next((p for p in known if p.verb == "first"), (known or parses(word))[0])


def _name(term: Term, token: Token, names: Names, opens: bool) -> None:
    if mention := names.exact(token):
        if term.senses - {"plain"} and not (token.capital and mention.exact):
            return
        term.mention, term.parse = mention, _NO_PARSE
        term.senses = term.senses if opens else set()
    elif term.foreign and (mention := names.near(token, opens)):
        term.mention, term.parse = mention, _NO_PARSE


def _sign(token: Token) -> Term:
    term = Term(token.kind, token.text, [])
    if token.kind == "number":
        term.signed = not token.text[0].isdigit()
        term.number = int(token.text.lstrip("+-−–").strip())
        term.number *= -1 if term.signed and token.text[0] != "+" else 1
    elif token.kind == "arrow":
        term.senses = {"to"}
    return term


def _joined_numbers(terms: list[Term]) -> Iterator[Term]:
    """«двадцать один» and «плюс три» are one number each."""
    last = NOTHING
    for term in terms:
        if term.number is not None and last.number is not None and term.means("unit"):
            term.number = None
        if term.number is not None and not term.signed and last.means("plus", "minus"):
            last.number = term.number * (1 if last.means("plus") else -1)
            last.signed, last.senses, last.parse = True, set(), _NO_PARSE
            last.spans += term.spans
        elif term.kind == last.kind == "word" and term.number and (last.number or 0) >= 20:
            last.number = (last.number or 0) + term.number
            last.spans += term.spans
        else:
            yield term
            last = term
