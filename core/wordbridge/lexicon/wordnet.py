"""WordNet 3.1, from memory-mapped tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from wordbridge.lexicon.table import Table
from wordbridge.lexicon.text import shorten

PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")


@dataclass(frozen=True, eq=False)
class Synset:
    id: int
    pos: str
    category: str
    """The lexicographer's file, such as `noun.animal`."""
    names: list[str]
    """As WordNet capitalises them, with spaces in phrases."""
    definition: str
    examples: list[str]
    relations: dict[str, list[int]]

    def related(self, *relations: str) -> list[int]:
        return [other for relation in relations for other in self.relations.get(relation, ())]


@dataclass(frozen=True)
class Sense:
    """One meaning of one word."""

    lemma: str
    key: str
    synset: Synset
    rank: int
    """From 0, the commonest, within its part of speech."""
    count: int
    """Uses in WordNet's sense-tagged texts."""
    antonyms: tuple[str, ...]
    derived: tuple[str, ...]

    @property
    def is_name(self) -> bool:
        return self.lemma not in self.synset.names


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._synsets = Table(folder / "synsets")
        self._senses = Table(folder / "senses")
        self.lemmas = self._senses.index
        self.synset = lru_cache(maxsize=20_000)(self._read_synset)
        self.senses = lru_cache(maxsize=5_000)(self._read_senses)

    def __contains__(self, lemma: str) -> bool:
        return lemma in self._senses

    def synsets(self) -> Iterator[Synset]:
        return map(self._read_synset, range(len(self._synsets.index)))

    def ancestors(self, synset: Synset) -> dict[int, int]:
        """Everything that the synset is a kind or an instance of, with the number of steps up to it."""
        steps: dict[int, int] = {}
        level, depth = [synset.id], 0
        while level:
            depth += 1
            parents = (p for child in level for p in self.synset(child).related("kind_of", "instance_of"))
            level = [parent for parent in dict.fromkeys(parents) if parent not in steps]
            steps |= dict.fromkeys(level, depth)
        return steps

    def _read_synset(self, synset_id: int) -> Synset:
        return Synset(synset_id, *self._synsets.at(synset_id))

    def _read_senses(self, lemma: str) -> tuple[Sense, ...]:
        return tuple(
            Sense(lemma, key, self.synset(synset_id), rank, count, tuple(antonyms), tuple(derived))
            for key, synset_id, rank, count, antonyms, derived in self._senses.get(lemma) or ()
        )


def sense_shares(senses: tuple[Sense, ...] | list[Sense]) -> list[float]:
    """How likely each of a word's senses is to be the one meant. They sum to one."""
    # The counts are few and old, so their square roots are fairer to the rarer senses.
    weights = [
        (sense.count**0.5 + 1 / (1 + sense.rank)) * (0.3 if sense.is_name else 1.0) for sense in senses
    ]
    total = sum(weights)
    return [weight / total for weight in weights]


def without_asides(definition: str) -> str:
    return re.sub(r"\s*\([^()]*\)", "", definition)


def gist(definition: str, limit: int) -> str:
    """A definition's first clause, for showing to people."""
    return shorten(without_asides(definition).split(";")[0].strip() or definition, limit)
