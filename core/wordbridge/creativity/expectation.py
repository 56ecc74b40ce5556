"""What the context model expects beside a word. It stands in for the paper's corpus; docs/spark.md has the formulas."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from wordbridge.arrays import Floats
from wordbridge.creativity.pairs import Pair
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.models.context import END, MASK, START

_BLANK = "\0"
_BITS = 1 / math.log(2)
_AT_ONCE = 64


def _frame(pair: Pair, first: str, second: str) -> str:
    return f" to {first} the {second}." if pair.relation == "object" else f" the {first} {second}."


def _frames(pair: Pair) -> tuple[str, str]:
    """With the second word blanked, and with the first."""
    first, second = pair.words
    return _frame(pair, first, _BLANK), _frame(pair, _BLANK, second)


class Expectation:
    def __init__(self, lexicon: Lexicon) -> None:
        self._model, self._words = lexicon.context, lexicon.words

    def lifts(self, pairs: Sequence[Pair]) -> Floats:
        """For each pair, in bits, how much likelier the first word makes the second, and the second the first."""
        return self._lifts([(pair, column) for pair in pairs for column in (0, 1)]).reshape(-1, 2)

    def lifts_beside(self, word: str, pairs: Sequence[Pair]) -> Floats:
        """For pairs that share a word. Its lift of the other stands for both, so that one pass serves them all."""
        return self._lifts([(pair, pair.words.index(word)) for pair in pairs])[:, None].repeat(2, axis=1)

    def measures(self, pair: Pair) -> tuple[Floats, dict[str, float]]:
        """The pair's lifts, and the paper's information measures."""
        first, second = pair.words
        frames = [*_frames(pair), _frame(pair, first, f"{second} {_BLANK}"), f" the {second} {_BLANK}."]
        after_first, before_second, after_both, after_second = self._fill(frames)
        lifts = np.array([self._lift(pair, 0, after_first), self._lift(pair, 1, before_second)], np.float32)
        pmi = float(lifts.mean())
        # A word that wordfreq lacks counts as its rarest.
        zipfs = [max(self._words[word].zipf, 1.0) for word in pair.words]
        entropies = [_entropy(each) for each in (after_first, after_second, after_both)]
        mixture = np.logaddexp(after_first, after_second) - math.log(2)
        return lifts, {
            "frequency": min(sum(zipfs) - 9 + pmi * math.log10(2), *zipfs),
            "pmi": pmi,
            "entropy_first": entropies[0],
            "entropy_second": entropies[1],
            "entropy_pair": entropies[2],
            "relative_entropy_reduction": (entropies[0] - entropies[2]) / (entropies[0] + entropies[2]),
            "kl_pair_first": _divergence(after_both, after_first),
            "kl_first_second": _divergence(after_first, after_second),
            "mutual_information": _entropy(mixture) - (entropies[0] + entropies[1]) / 2,
        }

    def _lifts(self, wanted: Sequence[tuple[Pair, int]]) -> Floats:
        places: dict[str, list[int]] = defaultdict(list)
        for place, (pair, column) in enumerate(wanted):
            places[_frames(pair)[column]].append(place)
        lifts = np.zeros(len(wanted), np.float32)
        for sharing, filled in zip(places.values(), self._fill(list(places)), strict=True):
            lifts[sharing] = [self._lift(*wanted[place], filled) for place in sharing]
        return lifts

    def _lift(self, pair: Pair, column: int, filled: Floats) -> float:
        """A ratio, so that a word's first token can stand for all of it."""
        token = self._model.word_tokens(pair.words[1 - column])[0]
        return float(filled[token] - self._baselines[pair.relation == "object"][1 - column, token]) * _BITS

    @cached_property
    def _baselines(self) -> list[Floats]:
        """What is expected in each place of each frame while both are blank."""
        texts = [self._ids(_frame(Pair("", "", kind), _BLANK, _BLANK)) for kind in ("modifier", "object")]
        return [
            self._model.predict(states[np.equal(ids, MASK)])
            for ids, states in zip(texts, self._model.states(texts), strict=True)
        ]

    def _fill(self, frames: list[str]) -> Iterator[Floats]:
        texts = [self._ids(frame) for frame in frames]
        blanks = (
            states[ids.index(MASK)] for ids, states in zip(texts, self._model.states(texts), strict=True)
        )
        while batch := list(islice(blanks, _AT_ONCE)):
            yield from self._model.predict(np.stack(batch))

    def _ids(self, frame: str) -> list[int]:
        first, *rest = (self._model.ids(part.rstrip()) for part in frame.split(_BLANK))
        return [START, *first, *(token for part in rest for token in (MASK, *part)), END]


def _entropy(log_chances: Floats) -> float:
    return float(-np.exp(log_chances) @ log_chances) * _BITS


def _divergence(log_chances: Floats, from_log_chances: Floats) -> float:
    return float(np.exp(log_chances) @ (log_chances - from_log_chances)) * _BITS
