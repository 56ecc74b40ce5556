"""Weighted links from every known term to the everyday words that the bot may offer."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from pathlib import Path

import numpy as np

from wordbridge.arrays import Floats, Ints, mapped
from wordbridge.lexicon.table import Index, Table


class Link(IntEnum):
    EVOKES = 0
    EVOKED_BY = 1
    DEFINED_WITH = 2
    DEFINES = 3
    RELATED = 4
    COMPOUND = 5


TRAITS = ("zipf", "concreteness", "evoked", "is_cue", "noun", "verb", "adjective", "adverb")
"""What is known of each offered word. The last four are the shares of its use in each part of speech."""


class WordGraph:
    def __init__(self, folder: Path) -> None:
        self.version = folder.name
        self.terms = Index(folder / "terms")
        self.traits: Floats = mapped(folder / "traits.npy")
        self.offered = len(self.traits)
        """The offered words are this many first terms."""
        self._families = Table(folder / "families")
        self._starts = mapped(folder / "starts.npy")
        self._targets = mapped(folder / "targets.npy")
        self._weights = mapped(folder / "weights.npy")

    def trait(self, name: str) -> Floats:
        return self.traits[:, TRAITS.index(name)]

    def family(self, word: str) -> set[str]:
        """Stems, of which two forms of one word share at least one: warm, warmer, warmth."""
        return set(self._families.get(word) or (word,))

    def follow(self, link: Link, terms: Ints | Sequence[int], strengths: Floats | None = None) -> Floats:
        """How strongly these terms, taken together, lead to each offered word."""
        rows = np.asarray(terms, dtype=np.int64) + link * len(self.terms)
        starts = self._starts[rows]
        lengths = self._starts[rows + 1] - starts
        places = np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
        weights = self._weights[places]
        if strengths is not None:
            weights = weights * np.repeat(strengths, lengths)
        return np.bincount(self._targets[places], weights, self.offered).astype(np.float32)

    def associates(self, terms: Iterable[str]) -> Floats:
        """How strongly each offered word goes with these terms, in either direction."""
        rows = [row for term in terms if (row := self.terms.row(term)) is not None]
        return self.follow(Link.EVOKES, rows) + 0.5 * self.follow(Link.EVOKED_BY, rows)

    def links(self, link: Link, term: str, word: str) -> bool:
        source, target = self.terms.row(term), self.terms.row(word)
        return source is not None and target in self.linked(link, source).tolist()

    def linked(self, link: Link, term: int) -> Ints:
        row = term + link * len(self.terms)
        return self._targets[self._starts[row] : self._starts[row + 1]]
