"""Rates word pairs, alone or in a text, and suggests fresher ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from wordbridge.creativity.expectation import Expectation
from wordbridge.creativity.novelty import Novelty
from wordbridge.creativity.pairs import Pair, readings
from wordbridge.creativity.partners import Partners
from wordbridge.creativity.passage import find_pairs
from wordbridge.creativity.rater import Rater, Rating
from wordbridge.creativity.regions import Regions
from wordbridge.creativity.suggester import Suggester, Suggestions
from wordbridge.errors import BadInput, Refused, TooLong
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import Span, term_in

LONGEST_TEXT = 4000


@dataclass(frozen=True)
class Appraisal:
    rating: Rating
    novelty: float
    """As a metaphor, from 0 (none) to 3."""
    measures: dict[str, float]


@dataclass(frozen=True)
class Marked:
    rating: Rating
    spans: tuple[Span, Span]


class Spark:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.partners = Partners()
        self.expectation = Expectation(lexicon)
        self.rater = Rater(lexicon, self.partners)

    def rate(self, first: str, second: str) -> Appraisal:
        """The words may come in either order."""
        pair = readings(self._read(first), self._read(second), self._lexicon)[0]
        self._lexicon.offensive.check_subject(" ".join(pair.words))
        if self._is_slight(pair):
            raise Refused("I don't grade slights on groups of people.")
        lifts, measures = self.expectation.measures(pair)
        [outputs] = self.rater.outputs([pair], lifts[None])
        novelty = self._novelty.of(pair, outputs)
        return Appraisal(
            self.rater.rating(pair, outputs), novelty, measures | self.rater.features.measures(pair)
        )

    def suggest(self, word: str, allows: Callable[[str], bool] = lambda _: True) -> Suggestions:
        word = self._read(word)
        self._lexicon.offensive.check_topic(word)
        if self._lexicon.words[word].is_stopword and not self.partners.of(word):
            raise BadInput(f"“{word}” is too slight a word to partner. Try a noun, an adjective or a verb.")
        if self._lexicon.words[word].is_first_name and not self._lexicon.words[word].lemmas:
            raise BadInput(
                f"I don't know {word.title()} well enough for that. Try a thing, a place or a feeling."
            )
        return self._suggester.suggest(word, allows)

    def review(self, text: str) -> list[Marked]:
        """The text's pairs, in order, but for any that the bot would not repeat."""
        if len(text) > LONGEST_TEXT:
            raise TooLong(
                f"That is {len(text):,} characters, and I look for pairs in {LONGEST_TEXT:,} at most."
            )
        found = [
            each
            for each in find_pairs(text, self._lexicon)
            if not self._lexicon.offensive.is_severe(" ".join(each.pair.words))
            and not self._is_slight(each.pair)
        ]
        pairs = [each.pair for each in found]
        ratings = self.rater.rate(pairs, self.expectation.lifts(pairs))
        return [Marked(rating, each.spans) for rating, each in zip(ratings, found, strict=True)]

    @cached_property
    def regions(self) -> Regions:
        return Regions(self._lexicon)

    @cached_property
    def _novelty(self) -> Novelty:
        return Novelty(self._lexicon)

    @cached_property
    def _suggester(self) -> Suggester:
        return Suggester(self._lexicon, self.partners, self.rater, self.expectation)

    def _read(self, typed: str) -> str:
        word = term_in(typed).replace(" ", "-")
        if not word:
            raise BadInput(f"“{typed}” is not a word.")
        self._lexicon.offensive.check_subject(word)
        self._lexicon.rows_of(word, self._lexicon.vectors)
        return word

    def _is_slight(self, pair: Pair) -> bool:
        offensive = self._lexicon.offensive
        if not (offensive.names_identity(pair.noun) and offensive.is_loaded(pair.partner)):
            return False
        forms = (self._lexicon.lemma(pair.noun, "noun"), pair.noun.removesuffix("s"))  # names have no lemmas
        senses = [sense for form in forms for sense in self._lexicon.wordnet.senses(form)]
        return any(sense.synset.category in ("noun.person", "noun.group") for sense in senses)
