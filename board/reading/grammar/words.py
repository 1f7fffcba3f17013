"""Splits a text into words, and gives each its senses, its number or the driver that it names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from board.reading.grammar.morphology import Parse, TextToken, VerbForm, is_known, parses, tokens
from board.reading.grammar.names import Mention, Names
from board.reading.grammar.vocabulary import Vocabulary
from board.reading.result import Span

_NO_PARSE = Parse("", frozenset())
# A word with one of these senses may be a part of an order.
_OF_ORDERS = frozenset(
    """faster slower add shed flat_out full_brake stop afterburner left right left_edge right_edge
    change_lane inner outer opposite sideways overtake turn_round ram block tail match fire weapon
    dodge autopilot pit shove oil mine secretly""".split()  # noqa: SIM905
)
# A word with one of these senses, and none of those, changes no order by being there.
_FILLERS = frozenset(
    """plain filler heading now also and joint at by to me own car drive attempt
    corner""".split()  # noqa: SIM905
)
_FUNCTION_WORDS = ("PREP", "CONJ", "PRCL", "INTJ", "NPRO", "ADVB")
# In these set phrases, a verb is not the verb of the clause.
_SET_PHRASES = {"filler", "utmost", "anyone", "same", "correction", "if", "later", "safe"}
# A mended word that is shorter than this could as well have been another word.
_SHORTEST_SURE_TYPO = 6


@dataclass(eq=False)
class Word:
    """A word, a phrase of the vocabulary, a number or a mark of punctuation."""

    kind: str
    """That of its first token."""
    text: str
    spans: list[Span]
    senses: set[str] = field(default_factory=set)
    """Keys of the vocabulary."""
    parse: Parse = _NO_PARSE
    number: int | None = None
    signed: bool = False
    mention: Mention | None = None
    guessed: bool = False
    """It was taken for a typo, on little evidence."""

    def __bool__(self) -> bool:
        return bool(self.kind)

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]

    @property
    def verb(self) -> VerbForm | None:
        return self.parse.verb

    @property
    def is_punctuation(self) -> bool:
        return self.kind in ("stop", "pause")

    @property
    def is_foreign(self) -> bool:
        """Whether it is neither in the vocabulary, nor a name, nor a number."""
        return self.kind == "word" and not (self.senses or self.mention) and self.number is None

    @property
    def is_strange(self) -> bool:
        """Whether it is a Russian word that no dictionary has."""
        return self.is_foreign and not self.has("LATN") and not is_known(self.text)

    @property
    def is_function_word(self) -> bool:
        return self.has(*_FUNCTION_WORDS)

    @property
    def is_of_orders(self) -> bool:
        """Whether it is a number, an action or a weapon."""
        return self.number is not None or not self.senses.isdisjoint(_OF_ORDERS)

    @property
    def is_of_orders_or_name(self) -> bool:
        return self.is_of_orders or self.mention is not None

    @property
    def is_telling(self) -> bool:
        """Whether it is worth the GM's look, even in a long story."""
        odd = self.is_strange or self.guessed or self.kind in ("other", "picture")
        return odd or self.is_of_orders_or_name or self.means("suspect")

    @property
    def is_filler(self) -> bool:
        return not (self.senses.isdisjoint(_FILLERS) or self.is_of_orders_or_name)

    def rivals(self, writer: str) -> list[str]:
        """Returns the drivers that it may name, other than the writer."""
        return [name for name in self.mention.drivers if name != writer] if self.mention else []

    def means_only(self, *senses: str) -> bool:
        """Whether it has one of the senses, and is no other action or number as well."""
        actions = self.senses & _OF_ORDERS
        return self.number is None and not (actions or self.senses).isdisjoint(senses)

    def means(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)

    def has(self, *grammemes: str) -> bool:
        return not self.parse.grammar.isdisjoint(grammemes)


NO_WORD = Word("", "", [])
"""Stands for a word that is not there. It is false, and has no sense."""


def read_words(text: str, vocabulary: Vocabulary, names: Names) -> list[Word]:
    """Returns the words in order. The longest phrase or name that fits is one word."""
    given = list(tokens(text))
    spelt = [_spelling(token, vocabulary, names) for token in given]
    taken: set[int] = set()
    found: list[Word] = []
    for place, token in enumerate(given):
        if place in taken:
            continue
        if whole := names.whole(given, place):
            places = tuple(range(place, place + whole[1]))
            word = Word("word", token.text, [], mention=whole[0])
        elif token.kind == "word":
            senses, places = vocabulary.longest(spelt, place)
            word = _phrase(senses, [spelt[index] for index in places], vocabulary)
            word.guessed = spelt[place] != token.text and len(token.text) < _SHORTEST_SURE_TYPO
            if len(places) == 1:
                _find_name(word, token, names, opens=not found or found[-1].kind == "stop")
        else:
            places, word = (place,), _sign(token)
        word.spans = [(given[index].start, given[index].end) for index in places]
        for index in range(place, places[-1] + 1):
            if index in places or spelt[index] == ",":
                taken.add(index)
                spelt[index] = "_"  # No later phrase may have it too.
        found.append(word)
    return list(_joined_numbers(found))


def _spelling(token: TextToken, vocabulary: Vocabulary, names: Names) -> str:
    """Mends a typo. A mark of punctuation other than a comma is empty."""
    if token.kind == "word":
        mended = vocabulary.mended(token.text)
        if mended != token.text and (names.exact(token) or names.near(token, False)):
            return token.text
        return mended
    return token.text if token.kind == "number" or token.text == "," else ""


def _phrase(senses: set[str], spelt: Sequence[str], vocabulary: Vocabulary) -> Word:
    chosen = [_likeliest(word, vocabulary) for word in spelt]
    verbs = [] if senses & _SET_PHRASES else [parse for parse in chosen if parse.verb]
    parse = verbs[0] if verbs else _NO_PARSE if len(spelt) > 1 else chosen[0]
    number = next((int(sense) for sense in senses if sense.isdigit()), None)
    senses = {sense for sense in senses if not sense.isdigit()}
    if "unit" in senses and spelt[0] in ("единиц", "единицы"):
        number = None
    if number is not None and parse.verb:
        parse = _NO_PARSE
    return Word("word", " ".join(spelt), [], senses, parse, number)


def _likeliest(word: str, vocabulary: Vocabulary) -> Parse:
    if "PREP" in parses(word)[0].grammar:  # «при» is no form of «переть»
        return parses(word)[0]
    known = [parse for parse in parses(word) if vocabulary.has(parse.lemma)]
    # «еду» is "I drive" sooner than "food", and «жму» the writer's own doing.
    return next((p for p in known if p.verb == "first"), (known or parses(word))[0])


def _find_name(word: Word, token: TextToken, names: Names, opens: bool) -> None:
    """Makes the word a driver's name, if it is one. A word with a sense needs a capital."""
    if mention := names.exact(token):
        has_sense = word.senses - {"plain"} or word.number is not None
        if has_sense and not (token.capital and mention.exact):
            return
        word.mention, word.parse, word.number = mention, _NO_PARSE, None
        word.senses = word.senses if opens else set()
    elif word.is_foreign and not word.is_function_word and (near := names.near(token, opens)):
        word.mention, word.parse = near, _NO_PARSE


def _sign(token: TextToken) -> Word:
    word = Word(token.kind, token.text, [])
    if token.kind == "number":
        word.signed = not token.text[0].isdigit()
        word.number = int(token.text.lstrip("+-−–").strip())
        word.number *= -1 if word.signed and token.text[0] != "+" else 1
    elif token.kind == "arrow":
        word.senses = {"to"}
    return word


def _joined_numbers(words: list[Word]) -> Iterator[Word]:
    """Makes one number of «двадцать один», and of «плюс три»."""
    last = NO_WORD
    for word in words:
        if word.number is not None and last.number is not None and word.means("unit"):
            word.number = None
        if word.number is not None and not word.signed and last.means("plus", "minus"):
            last.number = word.number * (1 if last.means("plus") else -1)
            last.signed, last.senses, last.parse = True, set(), _NO_PARSE
            last.spans += word.spans
        elif word.kind == last.kind == "word" and word.number and (last.number or 0) >= 20:
            last.number = (last.number or 0) + word.number
            last.spans += word.spans
        else:
            yield word
            last = word
