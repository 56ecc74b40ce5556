"""Decides whether a text holds a pun, and on which word."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wordbridge.arrays import sigmoid
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import Span
from wordbridge.models.context import ContextModel, Reading
from wordbridge.puns.assets import DATA
from wordbridge.puns.passage import Passage

REGISTER = DATA / "register.npy"
"""Weights, then a bias, that give the logit that a text is told as a joke."""

# docs/pun-model.md says how these were chosen.
THRESHOLD_LOGIT = -2.5
JOKE_LOGIT = 1.0
PLAINNESS_COST = 1.0
TEMPERATURE = 1.7

_MOST_SUPPORT = 3.0
_LONGEST_WHOLE = 32
_LONGEST_SENTENCE = 45
_SENTENCE_END = re.compile(r"(?<!\bmr)(?<!\bmrs)(?<!\bdr)[.!?]+[\"')]*$")


@dataclass(frozen=True)
class Finding:
    logit: float
    """Above zero for a pun."""
    is_told_as_joke: bool
    passage: Passage
    """The sentences round the likeliest pun."""
    span: Span
    """Of its word, in `passage`."""
    sounds_alike: float
    """The logit that it hides another word."""

    def probability(self, support: float = 0.0) -> float:
        """`support` is the logit that two meanings were found. Plain talk often has two by chance, so gains nothing."""
        return sigmoid(
            (self.logit + min(support, _MOST_SUPPORT if self.is_told_as_joke else 0)) / TEMPERATURE
        )


class Finder:
    def __init__(self, model: ContextModel, lexicon: Lexicon) -> None:
        self._model, self._lexicon = model, lexicon
        self._register = np.load(REGISTER)

    def find(self, passage: Passage, places: list[Span] | None = None) -> Finding:
        """`places` are the only spans that may be the pun word."""
        windows = [
            w for w in windows_of(passage) if places is None or any(_holds(w, span) for span in places)
        ]
        readings = [self._model.read(passage.at(window)) for window in windows]
        (start, end), reading = max(
            zip(windows, readings, strict=True), key=lambda pair: self._logit(pair[1])
        )
        part = passage.part((start, end))
        inside = [(a - start, b - start) for a, b in places or () if _holds((start, end), (a, b))]
        span = max(inside or self._sayable(part), key=lambda word: _share(reading, word))
        tokens = _tokens_of(reading, span)
        sounds_alike = (
            np.average(reading.sounds_alike[tokens], weights=reading.shares[tokens] + 1e-9) if tokens else 0
        )
        # Each further window is one more chance of a false alarm.
        logit = self._logit(reading) - THRESHOLD_LOGIT - 0.5 * math.log(len(windows))
        return Finding(logit, self._as_joke(reading) >= JOKE_LOGIT, part, span, float(sounds_alike))

    def _logit(self, reading: Reading) -> float:
        """Puns are common among jokes and rare in plain talk, which therefore needs stronger evidence."""
        return reading.pun_logit - PLAINNESS_COST * max(JOKE_LOGIT - self._as_joke(reading), 0)

    def _as_joke(self, reading: Reading) -> float:
        return float(reading.style @ self._register[:-1] + self._register[-1])

    def _sayable(self, passage: Passage) -> list[Span]:
        decent = [span for span in passage.words if not self._lexicon.offensive.is_severe(passage.at(span))]
        return decent or passage.words


def windows_of(passage: Passage) -> list[Span]:
    """A short text whole. Of a long one, each sentence and each two in a row, since a joke may span two."""
    sentences = _sentences(passage)
    if len(passage.words) <= _LONGEST_WHOLE and len(sentences) <= 3:
        return [(0, len(passage.text))]
    return sentences + [(first[0], second[1]) for first, second in pairwise(sentences)]


def _sentences(passage: Passage) -> list[Span]:
    """Run-on text is cut at a fixed length. Every sentence has a word."""
    sentences, start, count = [], 0, 0
    words = passage.words
    for (_, end), (following, _) in pairwise(words):
        count += 1
        gap = passage.text.rfind(" ", end, following)
        is_end = gap >= 0 and (
            _SENTENCE_END.search(passage.text, end, gap) or passage.breaks_line(end, following)
        )
        if is_end or count == _LONGEST_SENTENCE:
            sentences.append((start, max(gap, end)))
            start, count = max(gap + 1, end), 0
    return [*sentences, (start, len(passage.text))]


def _holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _tokens_of(reading: Reading, span: Span) -> list[int]:
    return [place for place, (start, end) in enumerate(reading.tokens) if start < span[1] and end > span[0]]


def _share(reading: Reading, span: Span) -> float:
    return float(reading.shares[_tokens_of(reading, span)].sum())
