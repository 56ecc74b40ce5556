"""Facts about single words: their dictionary forms, frequency, concreteness and tone."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from wordbridge.lexicon.table import Table


@dataclass(frozen=True)
class Word:
    zipf: float = 0.0
    """log10 of uses in a billion words: 3 is once in a million, 6 once in a thousand."""
    lemmas: dict[str, list[str]] = field(default_factory=dict)
    """Its dictionary forms, by part of speech. Empty for names, slang and misspellings."""
    concreteness: float | None = None
    """From 1, abstract, to 5."""
    sentiment: int = 0
    is_stopword: bool = False
    is_first_name: bool = False
    plural: str | None = None


class Words:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._table = Table(folder)
        self.index = self._table.index
        self._word = lru_cache(maxsize=20_000)(self._read)

    def __getitem__(self, word: str) -> Word:
        return self._word(word)

    def lemmas(self, term: str) -> list[str]:
        """The term itself, then each dictionary form that it may be an inflection of."""
        *before, last = term.split(" ")
        forms = [" ".join([*before, lemma]) for lemmas in self[last].lemmas.values() for lemma in lemmas]
        return list(dict.fromkeys([term, *forms]))

    def spellings(self, word: str, most_edits: int = 2) -> list[str]:
        """Dictionary words that `word` may be a slip for, likeliest first."""
        from rapidfuzz import process  # only a slip needs it
        from rapidfuzz.distance import OSA

        near = process.extract(word, self._common, scorer=OSA.distance, score_cutoff=most_edits, limit=None)

        def likelihood(other: str, edits: float) -> float:
            # Slips seldom touch the first letter, and often only swap or double letters.
            return self[other].zipf - 2.5 * edits + (other[0] == word[0]) + 1.5 * (set(other) == set(word))

        return [other for other, edits, _ in sorted(near, key=lambda m: -likelihood(m[0], m[1])) if edits]

    @cached_property
    def _common(self) -> list[str]:
        return (self._folder / "common.txt").read_text(encoding="utf-8").split()

    def _read(self, word: str) -> Word:
        return Word(**self._table.get(word) or {})
