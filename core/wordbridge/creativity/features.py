"""What the rater knows of a pair."""

from collections.abc import Sequence

import numpy as np

from wordbridge.arrays import Floats
from wordbridge.creativity.pairs import RELATIONS, Pair, dictionary_form
from wordbridge.creativity.partners import DATA
from wordbridge.lexicon.graph import Link
from wordbridge.lexicon.lexicon import Lexicon

CONNOTATION = DATA / "connotation.npy"
_MIDDLING_CONCRETENESS = 3.0


class Features:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._pleasant = np.load(CONNOTATION)

    def rows(self, pairs: Sequence[Pair], lifts: Floats) -> Floats:
        return np.stack([self._row(pair, lift) for pair, lift in zip(pairs, lifts, strict=True)])

    def measures(self, pair: Pair) -> dict[str, float]:
        """The paper's measures of feeling, and the words' distance."""
        vectors = [self._lexicon.vector(word) for word in pair.words]
        feelings = {
            "sentiment": [float(self._lexicon.words[word].sentiment) for word in pair.words],
            "connotation": [self._connotation(vector) for vector in vectors],
        }
        measures = {"distance": float(1 - vectors[0] @ vectors[1])}
        for name, (first, second) in feelings.items():
            measures |= {f"{name}_first": first, f"{name}_second": second}
            measures[f"{name}_difference"] = abs(first - second)
        return measures

    def _connotation(self, vector: Floats) -> float:
        return float(np.clip(vector @ self._pleasant, -1, 1))

    def _row(self, pair: Pair, lifts: Floats) -> Floats:
        plain = dictionary_form(pair, self._lexicon)
        partner, noun = self._lexicon.vector(plain.partner), self._lexicon.vector(plain.noun)
        traits = np.array([self._traits(plain.partner, partner), self._traits(plain.noun, noun)])
        graph = self._lexicon.graph
        links = [graph.links(k, *plain.words) or graph.links(k, *plain.words[::-1]) for k in Link]
        scalars = [
            *(pair.relation == relation for relation in RELATIONS),
            *lifts[:: -1 if pair.relation == "subject" else 1],
            max(lifts.mean() - 4, 0),
            partner @ noun,
            *traits.ravel(),
            *np.abs(traits[0] - traits[1]),
            *links,
        ]
        return np.concatenate([partner, noun, partner * noun, np.array(scalars)], dtype=np.float32)

    def _traits(self, word: str, vector: Floats) -> list[float]:
        facts = self._lexicon.words[word]
        concreteness = facts.concreteness or _MIDDLING_CONCRETENESS
        return [facts.zipf, concreteness, facts.sentiment, self._connotation(vector)]
