"""Finds the word that a sound-alike pun hides: "profane" behind "propane"."""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jellyfish import metaphone
from rapidfuzz.distance import Indel, Levenshtein, Postfix, Prefix

from wordbridge.arrays import Floats
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.network import Network
from wordbridge.puns.assets import DATA
from wordbridge.puns.setting import Setting, Settings
from wordbridge.puns.sounds import Sounds, blurred

WEIGHTS = DATA / "hidden_word.npz"
KNOWN_PAIRS = DATA / "known_sound_alikes.json"
"""How often each word hid each other one in the training puns."""


@dataclass(frozen=True)
class Hidden:
    word: str
    joins: int = 0
    """-1 or 1 if the word before or after the pun word is part of the sound, as in "a salt"."""


class HiddenWords:
    def __init__(self, lexicon: Lexicon, sounds: Sounds, settings: Settings) -> None:
        self._lexicon, self._sounds, self._settings = lexicon, sounds, settings

    def best(self, setting: Setting) -> tuple[Hidden, float] | None:
        """With its score, which is high where it both sounds alike and suits the sentence."""
        known = Counter(self._known.get(setting.word, {}))
        if not (candidates := self.candidates(setting, known)):
            return None
        scores = self._network(self.features(setting, candidates, known))[:, 0]
        return candidates[int(scores.argmax())], float(scores.max())

    def candidates(self, setting: Setting, known: Counter[str]) -> list[Hidden]:
        words, offensive = self._lexicon.words, self._lexicon.offensive
        found = [Hidden(word) for word in dict.fromkeys([*known, *self._sounds.like(setting.word)])]
        for side in (-1, 1):
            if (joined := _heard(setting, side)) != setting.word:
                found += [Hidden(word, side) for word in self._sounds.same_as(joined)]
        own = set(words.lemmas(setting.word))
        written = {*setting.before, *setting.after}
        allows = offensive.guard(setting.cues)
        return [
            h for h in found if own.isdisjoint(words.lemmas(h.word)) and (h.word in written or allows(h.word))
        ]

    def features(self, setting: Setting, candidates: list[Hidden], known: Counter[str]) -> Floats:
        heard = {side: _heard(setting, side) for side in (-1, 0, 1)}
        sounds = {side: self._sounds.of(text) for side, text in heard.items()}
        vector = self._settings.vector([setting.word])
        about_word = [
            self._lexicon.words[setting.word].zipf,
            bool(self._lexicon.words[setting.word].lemmas),
            len(setting.word),
            self._settings.fit(setting, setting.word),
            (setting.cue_vectors @ vector).max(),
        ]
        return np.array(
            [
                [
                    *about_word,
                    *self._likeness(heard[hidden.joins], sounds[hidden.joins], hidden.word),
                    *self._aptness(setting, hidden.word, vector),
                    abs(hidden.joins),
                    math.log1p(known[hidden.word]),
                ]
                for hidden in candidates
            ],
            dtype=np.float32,
        )

    def _likeness(self, heard: str, sounds: list[str], word: str) -> list[float]:
        pairs = ((a, b) for a in sounds for b in self._sounds.of(word))
        ours, theirs = min(pairs, key=lambda pair: Levenshtein.distance(*pair))
        letters, other = (re.sub("[^a-z]", "", text) for text in (heard, word))
        return [
            min(Levenshtein.distance(ours, theirs), 5),
            ours == theirs,
            Indel.normalized_similarity(ours, theirs),
            Levenshtein.normalized_similarity(blurred(ours), blurred(theirs)),
            blurred(ours) == blurred(theirs),
            Prefix.normalized_similarity(ours, theirs),
            Postfix.normalized_similarity(ours, theirs),
            blurred(ours).count("a") == blurred(theirs).count("a"),
            Indel.normalized_similarity(letters, other),
            Indel.normalized_similarity(metaphone(letters), metaphone(other)),
            other in letters,
            len(other) - len(letters),
            " " in word,
        ]

    def _aptness(self, setting: Setting, word: str, pun_vector: Floats) -> list[float]:
        lexicon = self._lexicon
        vector = self._settings.vector(word.split())
        lemmas = lexicon.words.lemmas(word)
        rows = [
            row
            for row in map(lexicon.graph.terms.row, lemmas)
            if row is not None and row < lexicon.graph.offered
        ]
        phrases = (" ".join([*setting.before[-1:], word]), " ".join([word, *setting.after[:1]]))
        facts = [lexicon.words[part] for part in word.split()]
        return [
            self._settings.fit(setting, word),
            self._settings.token_count(word) > 1,
            min(fact.zipf for fact in facts),
            all(fact.lemmas for fact in facts),
            any(fact.is_stopword for fact in facts),
            (setting.cue_vectors @ vector).max(),
            (setting.cue_vectors @ vector).mean(),
            float(setting.filler_vector @ vector),
            float(pun_vector @ vector),
            math.sqrt(setting.evoked[rows].sum()),
            bool(rows),
            any(" " in phrase and phrase in lexicon.wordnet for phrase in phrases),
            word in setting.cues,
            max((setting.filler_pos[pos] for pos in facts[0].lemmas), default=0),
        ]

    @cached_property
    def _network(self) -> Network:
        return Network(WEIGHTS)

    @cached_property
    def _known(self) -> dict[str, dict[str, int]]:
        return dict(json.loads(KNOWN_PAIRS.read_text(encoding="utf-8")))


def _heard(setting: Setting, joins: int) -> str:
    return " ".join(
        [*(setting.before[-1:] if joins < 0 else ()), setting.word, *(setting.after[:1] if joins > 0 else ())]
    )
