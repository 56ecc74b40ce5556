"""Finds fresh partners for a word, and the worn ones to avoid."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wordbridge.arrays import Floats, top
from wordbridge.creativity.expectation import Expectation
from wordbridge.creativity.pairs import Pair, Relation
from wordbridge.creativity.partners import FRESH, TOO_FAR, WORN, Partners, Written
from wordbridge.creativity.rater import Rater
from wordbridge.lexicon.lexicon import Lexicon

_LENDERS = 12
_MOST_COINAGES = 2
_LEAST_FRESH = 0.45
_LEAST_LIFT_OF_WORN = 4.5
_EVOCATIVE = re.findall(
    r"\w+",
    """afternoon anger apology autumn breath childhood dawn distance doubt dream dusk echo faith fog grief guilt
    habit hope horizon hour hunger joy laughter light loneliness luck memory mercy midnight moon morning
    patience prayer pride promise rain regret river rumor secret shadow silence sky sleep sorrow summer
    thunder voice wind winter""",
)
"""Nouns that bear most images. A borrowed one seldom does."""
_SUGGESTIVE = re.compile(
    r"un(button|dress|wrap|cork|zip|lace|peel|hook|frock|robe)|secondhand|ripe|juicy|taste|mount|bed"
)
"""Harmless of the thing that it was written for, and perhaps of nothing else."""


@dataclass(frozen=True)
class Suggestions:
    word: str
    fresh: tuple[Pair, ...]
    """Best first. Nouns and verbs are in their dictionary forms."""
    worn: tuple[Pair, ...]


class Suggester:
    def __init__(self, lexicon: Lexicon, partners: Partners, rater: Rater, expectation: Expectation) -> None:
        self._lexicon, self._partners, self._rater, self._expectation = lexicon, partners, rater, expectation

    def suggest(self, typed: str, allows: Callable[[str], bool]) -> Suggestions:
        shares = self._lexicon.pos_shares(typed)
        noun = self._lexicon.lemma(typed, "noun")
        if shares["noun"] >= (0.25 if self._partners.of(noun) else 0.4):
            word, (own, lent) = noun, self._for_noun(noun)
        elif shares["verb"] > shares["adjective"] + shares["adverb"] and not typed.endswith(("ed", "en")):
            own, lent = self._for_partner(word := self._lexicon.lemma(typed, "verb"), ("subject", "object"))
        else:
            own, lent = self._for_partner(word := self._adjective(typed), ("modifier",))
        if self._lexicon.offensive.names_group(typed) or not self._lexicon.offensive.may_volunteer(typed):
            lent = []  # the nearest words to a group of people carry its stereotypes, and to an insult more insults
        is_person = self._category(word) == "noun.person"
        fresh, worn = self._sift(word, lent, known={written.pair for written in own})
        is_decent = self._lexicon.offensive.guard([typed])

        def kept(level: int, borrowed: list[Pair]) -> list[Pair]:
            pairs = [written.pair for written in own if written.level == level] + borrowed
            others = {pair: pair.partner if pair.noun == word else pair.noun for pair in pairs}
            return [
                pair
                for pair, other in others.items()
                if is_decent(other) and allows(other) and not self._echoes(other, word)
                if pair.noun == word or self._category(other) != "noun.person"
                if not (
                    (is_person or pair in borrowed) and _SUGGESTIVE.match(pair.partner) and pair.noun == word
                )
            ]

        return Suggestions(word, _few_coinages(kept(FRESH, fresh)), tuple(kept(WORN, worn)))

    def _for_noun(self, noun: str) -> tuple[list[Written], list[tuple[Written, float]]]:
        return self._partners.of(noun), [
            (replace(written, pair=replace(written.pair, noun=noun)), likeness)
            for lender, likeness in self._like_nouns(noun).items()
            for written in self._partners.of(lender)
            # A coined compound is seldom true of any other noun.
            if written.pair.partner in self._lexicon.vectors.words or likeness > 0.72
        ]

    def _for_partner(
        self, word: str, relations: tuple[Relation, ...]
    ) -> tuple[list[Written], list[tuple[Written, float]]]:
        words, matrix = self._partner_vectors
        likeness = matrix @ self._lexicon.vector(word)
        lent = [
            (replace(written, pair=replace(written.pair, partner=word)), float(likeness[row]))
            for row in top(likeness, 2 * _LENDERS)
            for written in self._partners.having(words[row])[:20]
            if written.pair.relation in relations
            if written.level == WORN or written.pair.noun in _EVOCATIVE
        ]
        relation = self._relation(word, relations)
        lent += [(Written(Pair(word, noun, relation), FRESH, True), 0.5) for noun in _EVOCATIVE]
        own = [written for written in self._partners.having(word) if written.pair.relation in relations]
        own.sort(key=lambda written: -self._lexicon.words[written.pair.noun].zipf)
        return [each for each in own if each.level != FRESH or each.pair.noun in _EVOCATIVE], lent

    def _relation(self, word: str, relations: tuple[Relation, ...]) -> Relation:
        """A verb may take no object, so it is given one only if it has been written with one."""
        written = [each.pair.relation for each in self._partners.having(word)]
        return [r for r in relations if r != "object" or written.count(r) > len(written) / 3][-1]

    def _adjective(self, word: str) -> str:
        """An adverb's own, since an adverb has no noun for a partner."""
        senses = self._lexicon.wordnet.senses(word)
        is_adverb = word.endswith("ly") and self._lexicon.pos_shares(word)["adverb"] > 0.5
        return next((other for sense in senses if is_adverb for other in sense.derived), word)

    def _like_nouns(self, noun: str) -> dict[str, float]:
        """Vectors mix kinds of thing, such as "surgeon" and "scalpel", so WordNet's category counts too."""
        likeness = self._noun_vectors @ self._lexicon.vector(noun)
        near = {self._partners.nouns[row]: float(likeness[row]) for row in top(likeness, 3 * _LENDERS)}
        category = self._category(noun)
        near = {
            other: near[other] - 0.2 * (self._category(other) != category) for other in near if other != noun
        }
        return dict(sorted(near.items(), key=lambda item: -item[1])[:_LENDERS])

    def _category(self, noun: str) -> str | None:
        senses = self._lexicon.wordnet.senses(noun)
        return next((s.synset.category for s in senses if s.synset.pos == "noun" and not s.is_name), None)

    def _sift(
        self, word: str, lent: list[tuple[Written, float]], known: set[Pair]
    ) -> tuple[list[Pair], list[Pair]]:
        """The borrowed pairs that are fresh, and those that are worn, each best first."""
        support: dict[int, dict[Pair, float]] = {level: defaultdict(float) for level in range(TOO_FAR + 1)}
        for written, likeness in lent:
            if written.pair not in known:
                support[written.level][written.pair] += float(np.exp(8 * likeness))
                # A worn metaphor with one word changed may be fresh again.
                if written.level == WORN and written.is_figurative and written.pair.noun == word:
                    support[FRESH][written.pair] += float(np.exp(8 * likeness)) / 3
        pairs = list(support[FRESH] | support[WORN])
        lifts = self._expectation.lifts_beside(word, pairs)
        fresh, worn = {}, {}
        for pair, rating, (lift, _) in zip(pairs, self._rater.rate(pairs, lifts), lifts, strict=True):
            # The network seldom finds a common adjective fresh, so with an evocative noun an unworn image will do.
            is_image = pair.noun != word and rating.figurative > 0.5 and lift < _LEAST_LIFT_OF_WORN / 2
            if pair in support[FRESH] and (rating.chances[FRESH] >= _LEAST_FRESH or is_image):
                fresh[pair] = support[FRESH][pair] * rating.chances[FRESH] ** 2
            elif pair in support[WORN] and rating.chances[WORN] >= 0.5 and lift >= _LEAST_LIFT_OF_WORN:
                worn[pair] = support[WORN][pair] * rating.chances[WORN] * lift
        return sorted(fresh, key=lambda p: -fresh[p]), sorted(worn, key=lambda p: -worn[p])

    def _echoes(self, other: str, word: str) -> bool:
        family = self._lexicon.graph.family
        return any(not family(part).isdisjoint(family(word)) for part in other.split("-"))

    @cached_property
    def _noun_vectors(self) -> Floats:
        return self._lexicon.vectors.matrix[self._lexicon.vectors.words.rows(self._partners.nouns)]

    @cached_property
    def _partner_vectors(self) -> tuple[list[str], Floats]:
        words = self._partners.partners
        rows = self._lexicon.vectors.words.rows(words)
        return [word for word, row in zip(words, rows, strict=True) if row >= 0], (
            self._lexicon.vectors.matrix[rows[rows >= 0]]
        )


def _few_coinages(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    """A list of hyphenated words reads as a mannerism, so most of them go last."""
    pairs = list(pairs)
    late = [pair for pair in pairs if "-" in pair.partner][_MOST_COINAGES:]
    early = [pair for pair in pairs if pair not in late]
    return (*early[:12], *late, *early[12:])
