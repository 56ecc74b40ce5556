"""The shared parts, each opened, and if need be set up, on first use."""

from functools import cached_property

from wordbridge.lexicon import assets
from wordbridge.lexicon.datafolder import DataFolder
from wordbridge.lexicon.graph import WordGraph
from wordbridge.lexicon.offensive import Offensive
from wordbridge.lexicon.vectors import Vectors
from wordbridge.lexicon.wordnet import WordNet
from wordbridge.lexicon.words import Words


class Lexicon:
    def __init__(self, data: DataFolder) -> None:
        self.data = data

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
    def offensive(self) -> Offensive:
        return Offensive(self.data.ensure(assets.OFFENSIVE), self.words)

    @cached_property
    def graph(self) -> WordGraph:
        return WordGraph(self.data.ensure(assets.GRAPH))

    def suggestions(self, word: str) -> list[str]:
        """Up to three spellings to offer for an unknown word."""
        return [other for other in self.words.spellings(word)[:12] if self.offensive.may_volunteer(other)][:3]

    def is_misspelt(self, word: str) -> bool:
        """Vectors learned from the web know "recieve" too, so having a vector proves nothing."""
        facts = self.words[word]
        if facts.lemmas or facts.is_stopword or facts.is_first_name or word in self.wordnet:
            return False
        vector = self.vectors.vector(word)
        if vector is None or facts.zipf >= 3.3:
            return False
        for other in self.words.spellings(word, most_edits=1)[:3]:
            meant = self.vectors.vector(other)
            if meant is not None and self.words[other].zipf >= facts.zipf + 1.4 and vector @ meant > 0.15:
                return True
        return False
