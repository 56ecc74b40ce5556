"""Chooses a pun's two meanings, by ranking pairs, and the cue words that call up each."""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordbridge.arrays import Floats
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.wordnet import PARTS_OF_SPEECH
from wordbridge.models.sentences import SentenceModel
from wordbridge.network import Network
from wordbridge.puns.assets import DATA
from wordbridge.puns.meanings import Meaning
from wordbridge.puns.setting import Setting, Settings

WEIGHTS = DATA / "sense_pairs.npz"
KNOWN_SENSES = DATA / "known_senses.json"
"""How often each meaning was played on in the training puns."""
_MOST_MEANINGS = 30
_WEAKEST_CUE = 0.15


@dataclass(frozen=True, eq=False)
class Side:
    """The meanings of one word, each measured against a setting."""

    meanings: list[Meaning]
    features: Floats
    embeddings: Floats
    vectors: Floats
    support: Floats
    """From each cue to each meaning, a row a meaning."""


@dataclass(frozen=True)
class Choice:
    meanings: tuple[Meaning, Meaning]
    cues: tuple[list[str], list[str]]
    score: float
    """High where both meanings suit the sentence."""
    support: float
    """Of the weaker meaning, by its best cue."""


class SensePairs:
    def __init__(self, lexicon: Lexicon, sentences: SentenceModel, settings: Settings) -> None:
        self._lexicon, self._embed, self._settings = lexicon, sentences.embed, settings

    def best(self, setting: Setting, written: list[Meaning], hidden: list[Meaning] | None = None) -> Choice:
        """Two meanings of the written word, or one of it and one of the hidden word."""
        first = self.side(setting, written, self._known)
        second = first if hidden is None else self.side(setting, hidden, self._known)
        pairs, features = pair_features(first, second)
        scores = self._network(features)[:, 0]
        a, b = pairs[int(scores.argmax())]
        ours, theirs = first.support[a], second.support[b]
        cues = _won(setting.cues, ours, theirs), _won(setting.cues, theirs, ours)
        return Choice(
            (first.meanings[a], second.meanings[b]),
            cues,
            float(scores.max()),
            float(min(ours.max(), theirs.max())),
        )

    def side(self, setting: Setting, meanings: list[Meaning], known: Counter[str]) -> Side:
        def promise(meaning: Meaning) -> float:
            return known[meaning.label] + meaning.share + (meaning.key is None or " " in meaning.word)

        meanings = sorted(meanings, key=promise, reverse=True)[:_MOST_MEANINGS]
        embeddings = np.stack([self._embed(_gloss(meaning)) for meaning in meanings])
        gloss_words = [self._gloss_words(meaning) for meaning in meanings]
        vectors = np.stack([self._settings.vector(words) for words in gloss_words])
        by_embedding, by_vector = embeddings @ setting.cue_embeddings.T, vectors @ setting.cue_vectors.T
        relative = np.column_stack(
            [
                embeddings @ setting.sentence,
                embeddings @ setting.sentence_without_word,
                by_embedding.max(axis=1),
                by_vector.max(axis=1),
                # A cue that suits all the word's meanings picks out none of them.
                (by_embedding - by_embedding.mean(axis=0)).max(axis=1),
                (by_vector - by_vector.mean(axis=0)).max(axis=1),
                vectors @ setting.filler_vector,
                [self._in_context(setting, *each) for each in zip(meanings, gloss_words, strict=True)],
                [math.log1p(known[meaning.label]) for meaning in meanings],
            ]
        )
        total_known = sum(known[meaning.label] for meaning in meanings)
        plain = [
            [*_traits(meaning, setting), math.log1p(total_known), math.log(len(meanings))]
            for meaning in meanings
        ]
        features = np.hstack([relative, relative - relative.max(axis=0), plain]).astype(np.float32)
        return Side(meanings, features, embeddings, vectors, (by_embedding + by_vector) / 2)

    def _gloss_words(self, meaning: Meaning) -> list[str]:
        text = " ".join([*meaning.synonyms, *meaning.broader, meaning.definition]).lower()
        words = self._lexicon.words
        return [
            w
            for w in re.findall("[a-z]+", text)
            if not words[w].is_stopword and meaning.word not in words.lemmas(w)
        ]

    def _in_context(self, setting: Setting, meaning: Meaning, gloss_words: list[str]) -> list[float]:
        graph, settings = self._lexicon.graph, self._settings
        rows = graph.terms.rows(gloss_words) if gloss_words else np.zeros(0, int)
        evoked = setting.evoked[rows[(rows >= 0) & (rows < graph.offered)]]
        stand_ins = [word for word in (*meaning.synonyms, *meaning.broader) if " " not in word]
        example = set(re.findall("[a-z]+", meaning.example))
        return [
            math.sqrt(evoked.sum()),
            max((settings.fit(setting, word) for word in stand_ins), default=-16) / 10,
            float(settings.vector(stand_ins) @ setting.filler_vector),
            (setting.cue_vectors @ settings.vector(stand_ins)).max(),
            len(set(setting.cues) & {*gloss_words, *example}),
            sum(phrase in f" {meaning.example} " for phrase in _beside(setting)),
            setting.filler_pos[meaning.pos],
        ]

    @cached_property
    def _network(self) -> Network:
        return Network(WEIGHTS)

    @cached_property
    def _known(self) -> Counter[str]:
        return Counter(json.loads(KNOWN_SENSES.read_text(encoding="utf-8")))


def pair_features(first: Side, second: Side) -> tuple[list[tuple[int, int]], Floats]:
    """Each ordered pair of meanings, and a row of features for it."""
    same_word = first is second
    pairs = [
        (a, b)
        for a in range(len(first.meanings))
        for b in range(len(second.meanings))
        if a != b or not same_word
    ]
    a, b = np.array(pairs).T
    lead = first.support[a] - second.support[b]

    def agree(name: str) -> np.ndarray:
        ours, theirs = (
            np.array([getattr(meaning, name) for meaning in side.meanings]) for side in (first, second)
        )
        return np.asarray(ours[a] == theirs[b])

    together = [
        (first.embeddings @ second.embeddings.T)[a, b],
        (first.vectors @ second.vectors.T)[a, b],
        lead.max(axis=1),
        -lead.min(axis=1),
        np.maximum(first.support[a], second.support[b]).mean(axis=1),
        *map(agree, ("pos", "category", "word")),
        np.full(len(pairs), same_word),
    ]
    return pairs, np.column_stack([first.features[a], second.features[b], *together]).astype(np.float32)


def _gloss(meaning: Meaning) -> str:
    return f"{', '.join([meaning.word, *meaning.synonyms[:3]])}: {meaning.definition}. {meaning.example}"[
        :200
    ]


def _beside(setting: Setting) -> list[str]:
    return [
        *(f" {word} {setting.word} " for word in setting.before[-1:]),
        *(f" {setting.word} {word} " for word in setting.after[:1]),
    ]


def _traits(meaning: Meaning, setting: Setting) -> list[float]:
    return [
        math.sqrt(meaning.share),
        math.log1p(meaning.rank),
        math.log1p(meaning.count),
        meaning.is_name,
        meaning.key is None,
        " " in meaning.word or "-" in meaning.word,
        meaning.word == setting.word,
        bool(meaning.example),
        meaning.category
        in ("noun.artifact", "noun.animal", "noun.food", "noun.body", "noun.plant", "noun.substance"),
        meaning.category in ("verb.contact", "verb.motion"),
        *(meaning.pos == pos for pos in PARTS_OF_SPEECH),
    ]


def _won(cues: list[str], ours: Floats, theirs: Floats) -> list[str]:
    """The cues that support our meaning more than theirs: the best, and a second if it is nearly as good."""
    ranked = sorted(
        ((own, cue) for cue, own, other in zip(cues, ours, theirs, strict=False) if own > other), reverse=True
    )
    best = [cue for own, cue in ranked[:1] if own >= _WEAKEST_CUE]
    return best + [cue for own, cue in ranked[1:2] if own >= max(2 * _WEAKEST_CUE, 0.8 * ranked[0][0])]
