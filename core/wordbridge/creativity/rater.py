"""Places a pair on the scale from cliché to too far."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordbridge.arrays import Floats, log_softmax, sigmoid
from wordbridge.creativity.compositions import composed
from wordbridge.creativity.features import Features
from wordbridge.creativity.pairs import Pair, dictionary_form
from wordbridge.creativity.partners import DATA, FRESH, LEVELS, TOO_FAR, Partners
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.network import Network

WEIGHTS, SVM = DATA / "rater.npz", DATA / "figurative_svm.npy"
FIGURATIVE, CROWD_NOVELTY, LABELLED_NOVELTY = range(len(LEVELS), len(LEVELS) + 3)
"""The network's outputs, after one for each level."""
_WORTH = np.array([0.1, 0.25, 1.0, 0.0])
_TRUST_IN_WRITTEN = 0.6
_LOGITS_A_MARGIN = 3
_BENEFIT_OF_THE_DOUBT = np.array([0, 0, 0.8, 0])
"""Logits. Writers bring fewer random pairs than the network was shown."""


@dataclass(frozen=True)
class Rating:
    pair: Pair
    chances: tuple[float, ...]
    """Of each of `LEVELS`."""
    figurative: float

    @property
    def level(self) -> str:
        likeliest = int(np.argmax(self.chances))
        return LEVELS[FRESH if likeliest == TOO_FAR and self.chances[FRESH] > 1 / 3 else likeliest]

    @property
    def creativity(self) -> float:
        return float(_WORTH @ self.chances)


class Rater:
    def __init__(self, lexicon: Lexicon, partners: Partners) -> None:
        self._lexicon, self._partners = lexicon, partners
        self.features = Features(lexicon)
        self._network, self._svm = Network(WEIGHTS), np.load(SVM)

    def outputs(self, pairs: Sequence[Pair], lifts: Floats) -> Floats:
        return self._network(self.features.rows(pairs, lifts))

    def rate(self, pairs: Sequence[Pair], lifts: Floats) -> list[Rating]:
        return list(map(self.rating, pairs, self.outputs(pairs, lifts), strict=False)) if pairs else []

    def rating(self, pair: Pair, outputs: Floats) -> Rating:
        chances = np.exp(log_softmax(outputs[: len(LEVELS)] + _BENEFIT_OF_THE_DOUBT))
        figurative = sigmoid(outputs[FIGURATIVE] + _LOGITS_A_MARGIN * self._margin(pair))
        if written := self._partners.find(dictionary_form(pair, self._lexicon)):
            chances += _TRUST_IN_WRITTEN * (np.eye(len(LEVELS))[written.level] - chances)
            if written.level != TOO_FAR:
                figurative += _TRUST_IN_WRITTEN / 2 * (written.is_figurative - figurative)
        return Rating(pair, tuple(chances.tolist()), figurative)

    def _margin(self, pair: Pair) -> float:
        """A second opinion from the paper's best model, which learned only from adjectives."""
        if pair.relation != "modifier":
            return 0
        first, second = map(self._lexicon.vector, pair.words)
        return float(composed(first, second) @ self._svm[:-1] + self._svm[-1])
