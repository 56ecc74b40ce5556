"""How words sound, and which words sound like them."""

import json
import re
from functools import cached_property
from pathlib import Path

import numpy as np
from jellyfish import metaphone
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from wordbridge.lexicon.table import Table

_VOWELS = dict(zip("aa ae ah ao aw ay eh er ey ih iy ow oy uh uw".split(), "AaVOWYe3EiIoQuU", strict=True))  # noqa: SIM905
_DIGRAPHS = {"ch": "C", "dh": "D", "hh": "h", "jh": "J", "ng": "N", "sh": "S", "th": "T", "zh": "Z"}
PHONEMES = _VOWELS | _DIGRAPHS | {letter: letter for letter in "bdfgklmnprstvwyz"}
"""A character for each ARPAbet phoneme."""
# Puns forgive a change of vowel or of voicing far more readily than other changes.
_BLUR = str.maketrans(
    {**dict.fromkeys(_VOWELS.values(), "a"), "3": "ar", **dict(zip("bdgvzDZJN", "ptkfsTSCn", strict=True))}
)
_A_KIND = 40


def blurred(sound: str) -> str:
    return sound.translate(_BLUR)


class Sounds:
    def __init__(self, folder: Path) -> None:
        self._table = Table(folder)
        self._words, self._sounds = json.loads((folder / "common.json").read_text(encoding="utf-8"))

    def of(self, text: str) -> list[str]:
        """The ways to say it. A made-up word is pieced together from the longest known ones."""
        known: list[str] | None = self._table.get(text)
        return known or ["".join(self._pieced(word) for word in re.findall(r"[a-z']+", text))]

    def like(self, text: str) -> list[str]:
        """Words, and pairs of short words, that are near it in sound or spelling."""
        letters, sound = re.sub("[^a-z]", "", text), self.of(text)[0]
        searches = (
            (sound, self._sounds, Levenshtein.normalized_similarity),
            (blurred(sound), self._blurred, fuzz.ratio),
            (letters, self._words, fuzz.ratio),
            (metaphone(letters), self._metaphones, fuzz.ratio),
        )
        places = []
        for query, choices, scorer in searches:
            # The words are in order of frequency, which a stable sort keeps among equals.
            scores = process.cdist([query], choices, scorer=scorer)[0]
            near = np.flatnonzero(scores >= np.partition(scores, -_A_KIND)[-_A_KIND])
            places += near[np.argsort(-scores[near], kind="stable")[:_A_KIND]].tolist()
        found = [self._words[place] for place in places]
        return list(dict.fromkeys([*found, *self.inside(letters), *self._splits(sound)]))

    def same_as(self, text: str) -> list[str]:
        return self._by_sound.get(_reduced(self.of(text)[0]), [])

    def inside(self, letters: str) -> list[str]:
        """The words that it starts or ends with or wraps, longest first."""
        pieces = (
            letters[a : a + size]
            for size in range(len(letters) - 1, 2, -1)
            for a in range(len(letters) - size + 1)
        )
        return [piece for piece in dict.fromkeys(pieces) if piece in self._common]

    def _splits(self, sound: str) -> list[str]:
        """As "let us" for "lettuce"."""
        reduced = _reduced(sound)
        halves = ((reduced[:cut], reduced[cut:]) for cut in range(1, len(reduced)))
        return [
            f"{first} {second}"
            for start, end in halves
            for first in self._by_sound.get(start, [])[:2]
            for second in self._by_sound.get(end, [])[:2]
        ]

    def _pieced(self, word: str) -> str:
        sound = ""
        while word:
            size = next((n for n in range(len(word), 2, -1) if word[:n] in self._table), 0)
            piece = self._table.get(word[:size])[0] if size else _LETTER_SOUNDS.get(word[0], word[0])
            sound += piece.removeprefix(sound[-1:])
            word = word[size or 1 :]
        return sound

    @cached_property
    def _common(self) -> frozenset[str]:
        return frozenset(self._words)

    @cached_property
    def _blurred(self) -> list[str]:
        return list(map(blurred, self._sounds))

    @cached_property
    def _metaphones(self) -> list[str]:
        return list(map(metaphone, self._words))

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        words: dict[str, list[str]] = {}
        for word, sound in zip(self._words, self._sounds, strict=True):
            words.setdefault(_reduced(sound), []).append(word)
        return words


_LETTER_SOUNDS = {"a": "V", "c": "k", "e": "", "j": "J", "q": "k", "u": "V", "x": "ks", "y": "I", "'": ""}


def _reduced(sound: str) -> str:
    """Unstressed "i" and "uh" are one sound in running speech."""
    return sound.replace("i", "V")
