"""The shared parts, each opened, and if need be set up, on first use."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from wordbridge.arrays import Floats, top
from wordbridge.errors import UnknownWord
from wordbridge.lexicon import assets
from wordbridge.lexicon.datafolder import DataFolder
from wordbridge.lexicon.graph import Link, WordGraph
from wordbridge.lexicon.inflections import Inflections
from wordbridge.lexicon.offensive import Offensive
from wordbridge.lexicon.vectors import Vectors
from wordbridge.lexicon.wordnet import PARTS_OF_SPEECH, WordNet
from wordbridge.lexicon.words import Words
from wordbridge.models.assets import CONTEXT_MODEL, PARSER, SENTENCE_MODEL
from wordbridge.models.parser import Parser

if TYPE_CHECKING:
    from wordbridge.models.context import ContextModel
    from wordbridge.models.sentences import SentenceModel


class Lexicon:
    def __init__(self, data: DataFolder) -> None:
        self.data = data
        self.vector = lru_cache(maxsize=8_000)(self._vector)

    @cached_property
    def vectors(self) -> Vectors:
        return Vectors(self.data.ensure(assets.DEFAULT_VECTORS))

    @cached_property
    def wordnet(self) -> WordNet:
        return WordNet(self.data.ensure(assets.WORDNET))

    @cached_property
    def words(self) -> Words:
        return Words(self.data.ensure(assets.WORDS))

    @cached_property
    def inflections(self) -> Inflections:
        return Inflections(self.data.ensure(assets.INFLECTIONS))

    @cached_property
    def offensive(self) -> Offensive:
        return Offensive(self.data.ensure(assets.OFFENSIVE), self.words)

    @cached_property
    def graph(self) -> WordGraph:
        return WordGraph(self.data.ensure(assets.GRAPH))

    @cached_property
    def context(self) -> ContextModel:
        from wordbridge.models.context import ContextModel  # ONNX Runtime is slow to import

        return ContextModel(self.data.ensure(CONTEXT_MODEL))

    @cached_property
    def sentences(self) -> SentenceModel:
        from wordbridge.models.sentences import SentenceModel

        return SentenceModel(self.data.ensure(SENTENCE_MODEL))

    @cached_property
    def parser(self) -> Parser:
        return Parser(self.data.ensure(PARSER))

    def rows_of(self, term: str, vectors: Vectors) -> list[int]:
        """The rows whose mean stands for a typed word or phrase. A slip gets an error that offers spellings."""
        rows = self._own_rows(term, vectors)
        if not rows and vectors is self.vectors and (rows := self.known_rows(term)):
            return rows
        # Other vectors may come from a team's own text, where our dictionary has no say.
        if not rows or vectors is self.vectors:
            for word in term.split():
                if self._is_misspelt(word) or not (rows or vectors.rows_of(word)):
                    raise UnknownWord(
                        word, [other for other in self._suggestions(word) if vectors.rows_of(other)]
                    )
        if not rows:
            raise UnknownWord(term)
        return rows

    def known_rows(self, term: str) -> list[int]:
        """Its rows in the default vectors, unchecked for slips, and perhaps none."""
        own = self._own_rows(term, self.vectors)
        return own or [row for part in self._stand_ins(term) for row in self.vectors.rows_of(part)]

    def _vector(self, term: str) -> Floats:
        """Its default vector, which is zero for an unknown term. It is shared, so do not change it."""
        return self.vectors.mean(np.array(self.known_rows(term), dtype=int))

    def lemma(self, word: str, pos: str) -> str:
        """Its commonest dictionary form as that part of speech."""
        return max(self.words[word].lemmas.get(pos, [word]), key=lambda lemma: self.words[lemma].zipf)

    def forms(self, term: str) -> list[str]:
        """The term, then its dictionary forms. A phrase may bend at either end: "gave up", "credit unions"."""
        first, space, rest = term.partition(" ")
        return list(
            dict.fromkeys([*self.words.lemmas(term), *(w + space + rest for w in self.words.lemmas(first))])
        )

    def pos_shares(self, word: str) -> dict[str, float]:
        """How often it is each part of speech. An unknown word is taken for a noun, or with a hyphen an adjective."""
        weights = dict.fromkeys(PARTS_OF_SPEECH, 0.01)
        weights["adjective" if "-" in word else "noun"] += 0.1
        for pos, lemmas in self.words[word].lemmas.items():
            senses = [sense for lemma in lemmas for sense in self.wordnet.senses(lemma)]
            weights[pos] += (0.5 + sum(s.count + 0.5 for s in senses if s.synset.pos == pos)) ** 0.7
        total = sum(weights.values())
        return {pos: weight / total for pos, weight in weights.items()}

    def _own_rows(self, term: str, vectors: Vectors) -> list[int]:
        return next(filter(None, map(vectors.rows_of, self.words.lemmas(term))), [])

    def _stand_ins(self, word: str) -> list[str]:
        """For a word newer than the vectors: its associations, or else its two halves (doom, scrolling)."""
        graph = self.graph
        if (term := graph.terms.row(word)) is not None and (links := graph.follow(Link.EVOKES, [term])).any():
            return graph.terms.keys(top(links, 4))
        if not word.isalpha() or self.words.spellings(word):
            return []
        halves = ([word[:cut], word[cut:]] for cut in range(3, len(word) - 2))
        return next(
            (pair for pair in halves if all(self.words[h].lemmas and self.words[h].zipf >= 3 for h in pair)),
            [],
        )

    def _suggestions(self, word: str) -> list[str]:
        """Up to three spellings to offer for an unknown word."""
        return [other for other in self.words.spellings(word)[:12] if self.offensive.may_volunteer(other)][:3]

    def _is_misspelt(self, word: str) -> bool:
        """Vectors learned from the web know "recieve" too, so having a vector proves nothing."""
        facts = self.words[word]
        if facts.lemmas or facts.is_stopword or facts.is_first_name or word in self.graph.terms:
            return False
        vector = self.vectors.vector(word)
        if vector is None or facts.zipf >= 3.3:
            return False
        for other in self.words.spellings(word, most_edits=1)[:3]:
            meant = self.vectors.vector(other) if other.isalpha() else None
            if meant is not None and self.words[other].zipf >= facts.zipf + 1.4 and vector @ meant > 0.15:
                return True
        return False
