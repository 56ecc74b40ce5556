"""Finds Is-A pairs by Hearst's patterns: "cats such as lions and tigers", "lions and other cats"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from wordbridge.lexicon.lexicon import Lexicon

_PATTERN = re.compile(
    r" (?:(?P<concept_first>(?:, )?(?:such as|including|especially))"
    r"|(?P<list_first>(?:, )?(?:and|or) other)"
    r"|(?:is|was) an?(?: (?:kind|type|sort|species|form|variety) of)?|are (?:kinds|types) of) "
)
_TRIGGERS = frozenset({"such", "including", "especially", "other", "is", "was", "kinds", "types"})
_JOINERS = frozenset({",", "and", "or"})
_ARTICLES = frozenset({"a", "an", "the"})
_EMPTY = frozenset(
    [
        "thing",
        "way",
        "kind",
        "type",
        "sort",
        "form",
        "part",
        "lot",
        "matter",
        "example",
        "case",
        "number",
        "little",
        "bit",
        "one",
        "other",
        "place",
        "time",
        "people",
    ]
)
"""Too vague to be a concept."""
_REACH = 200
_LONGEST_PHRASE = 3


class Hearst:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._noun = lru_cache(maxsize=100_000)(self._read_noun)

    def pairs(self, tokens: list[str]) -> Iterator[tuple[str, str]]:
        """Each concept with an instance, as the dictionary forms of their phrases' heads."""
        if _TRIGGERS.isdisjoint(tokens):
            return
        text = " ".join(tokens)
        for match in _PATTERN.finditer(text):
            before = text[max(match.start() - _REACH, 0) : match.start()].split()[::-1]
            after = text[match.end() : match.end() + _REACH].split()
            if match["concept_first"]:
                concepts, instances = self._heads(before, -1)[:1], self._heads(after, 1)
            else:
                concepts = self._heads(after, 1)[:1]
                instances = self._heads(before, -1)[: None if match["list_first"] else 1]
            yield from ((c, i) for c in concepts if c not in _EMPTY for i in instances if i != c)

    def _heads(self, tokens: list[str], direction: int) -> list[str]:
        """Of the noun phrases that are listed from the pattern outwards. A phrase's head is its last noun."""
        heads, is_last = [], False
        while tokens:
            phrase = list(takewhile(lambda token: token not in _JOINERS, tokens))
            words = [word for word in phrase if word not in _ARTICLES]
            nominal = list(takewhile(self._is_nominal, words))[:_LONGEST_PHRASE]
            nouns = list(filter(None, map(self._noun, nominal[:1] if direction < 0 else nominal)))
            if not nouns:
                break
            heads.append(nouns[-1] if direction < 0 else self._head_of(nominal, nouns))
            if len(nominal) < len(words) or is_last:
                break
            joiners = list(takewhile(_JOINERS.__contains__, tokens[len(phrase) :]))
            tokens, is_last = tokens[len(phrase) + len(joiners) :], direction > 0 and joiners != [","]
        return heads

    def _head_of(self, words: list[str], nouns: list[str]) -> str:
        """A plural ends its phrase: "cats hunt"."""
        plurals = (noun for word in words if (noun := self._noun(word)) and noun != word)
        return next(plurals, nouns[-1])

    def _is_nominal(self, word: str) -> bool:
        facts = self._lexicon.words[word]
        return bool(self._noun(word)) or ("adjective" in facts.lemmas and not facts.is_stopword)

    def _read_noun(self, word: str) -> str | None:
        """A word that the dictionary lacks may be one of the team's own."""
        facts = self._lexicon.words[word]
        if facts.is_stopword or len(word) < 2 or not word[0].isalpha() or "'" in word:
            return None
        if not facts.lemmas:
            return word if facts.zipf < 4.5 else None
        return self._lexicon.lemma(word, "noun") if self._lexicon.pos_shares(word)["noun"] >= 0.35 else None
