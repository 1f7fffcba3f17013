"""Whose name heads a post: a driver's, the GM's or a stranger's."""

from collections.abc import Mapping

from board.reading.grammar.morphology import fold, is_known, is_russian, parses, tokens
from board.reading.grammar.names import Names
from board.reading.grammar.vocabulary import Vocabulary

LONGEST_NAME = 80
_MASTERS = {"dungeonmaster", "dungeon master", "assistant", "gm", "dm"}
_MASTERS |= {"мастер", "ассистент", "ведущий", "гм", "дм"}
_MOST_WORDS = 3


def is_master(name: str) -> bool:
    return fold(name) in _MASTERS


class Authors:
    def __init__(
        self, names: Names, accounts: Mapping[str, str | None], vocabulary: Vocabulary
    ) -> None:
        """Takes the `accounts` that the GM has tied to a driver, or to nobody."""
        self._names, self._vocabulary = names, vocabulary
        self._accounts = {fold(account): driver for account, driver in accounts.items()}

    def driver(self, author: str, account: str = "") -> str | None:
        """The driver who posts under this name, unless it or the account is tied to nobody."""
        ties = {
            name: self._accounts[fold(name)] for name in (author, account) if self.is_tied(name)
        }
        if not all(ties.values()):
            return None
        named = self._names.author(author) if len(author) <= LONGEST_NAME else None
        return ties.get(author) or named or ties.get(account)

    def is_tied(self, *names: str) -> bool:
        return any(fold(name) in self._accounts for name in names)

    def knows(self, name: str) -> bool:
        return self.is_tied(name) or is_master(name) or bool(self.driver(name))

    def may_be_name(self, words: str) -> bool:
        """Tells «Шторм» and "storm_99" from «Стрельба» and «Итого», which head part of a post."""
        texts = [token.text for token in tokens(words) if token.kind == "word"]
        if not texts or len(words.split()) > _MOST_WORDS:
            return False
        if {"anim", "nomn"} <= parses(texts[-1])[0].grammar:
            return True
        if any(self._vocabulary.longest(texts, place)[0] for place in range(len(texts))):
            return False
        return all(map(_may_name_somebody, texts))

    def heads_a_part(self, words: str) -> bool:
        """Tells «Заявка» and «Рация», which nobody is called, from «Таран» and «Огонь»."""
        texts = [token.text for token in tokens(words) if token.kind == "word"]
        senses = (self._vocabulary.longest(texts, place)[0] for place in range(len(texts)))
        return any(found & {"heading", "radio", "to_master", "secretly"} for found in senses)


def _may_name_somebody(word: str) -> bool:
    if not (is_russian(word) and is_known(word)):
        return True
    return any("nomn" in p.grammar and p.grammar & {"NOUN", "ADJF"} for p in parses(word))
