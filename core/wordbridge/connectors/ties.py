"""How strongly an anchor calls each offered word to mind: a small network over vectors and the word graph."""

from collections.abc import Mapping

import numpy as np

from wordbridge.arrays import Floats, Ints, log_softmax, top_unordered, unit
from wordbridge.connectors.anchors import Anchor
from wordbridge.lexicon.graph import Link, WordGraph
from wordbridge.lexicon.vectors import Vectors

_TWO_STEPS = (
    (Link.EVOKES, Link.EVOKES),
    (Link.EVOKES, Link.EVOKED_BY),
    (Link.EVOKED_BY, Link.EVOKES),
    (Link.EVOKED_BY, Link.EVOKED_BY),
    (Link.DEFINED_WITH, Link.EVOKES),
    (Link.RELATED, Link.EVOKES),
    (Link.RELATED, Link.DEFINED_WITH),
)
_WIDEST_STEP = 40
_NEIGHBOURS = 12


class TieFeatures:
    def __init__(self, graph: WordGraph, vectors: Vectors) -> None:
        self._graph = graph
        rows = vectors.words.rows(graph.terms.keys(np.arange(graph.offered)))
        self.has_vector = rows >= 0
        self.matrix: Floats = vectors.matrix.take(rows, axis=0)
        self.matrix[~self.has_vector] = 0

    def of(self, anchor: Anchor) -> Floats:
        """A row for each feature and a column for each offered word. The first row holds the cosines."""
        graph = self._graph
        terms, shares = self._terms(anchor)
        direct = [graph.follow(link, terms, shares) for link in Link]
        steps = [_strongest(links, _WIDEST_STEP) for links in direct[: Link.COMPOUND]]
        cosines = self.matrix @ anchor.vector
        # Look-alike words lend their associations, which serves anchors that have none.
        neighbours = top_unordered(cosines, _NEIGHBOURS)
        nearness = np.maximum(cosines[neighbours], 0) ** 2
        borrowed = graph.follow(Link.EVOKES, neighbours, nearness / (nearness.sum() + 1e-6))
        evoked, strengths = _strongest(direct[Link.EVOKES] + borrowed, _WIDEST_STEP)
        two_steps = [graph.follow(second, *steps[first]) for first, second in _TWO_STEPS]
        return np.stack(
            [
                cosines,
                self.matrix @ unit(strengths @ self.matrix[evoked]),
                np.full_like(cosines, direct[Link.EVOKES].any()),
                *np.sqrt([*direct, borrowed, *two_steps]),
            ]
        )

    def _terms(self, anchor: Anchor) -> tuple[list[int], Floats]:
        known = self._graph.terms.row
        if rows := [row for word in anchor.stand_ins if (row := known(word)) is not None]:
            return rows, np.full(len(rows), 1.5 / max(len(rows), 2), np.float32)
        terms = [row for lemma in anchor.lemmas if (row := known(lemma)) is not None]
        shares = [1.0, *[0.6] * len(terms)][: len(terms)]
        if len(words := anchor.term.replace("-", " ").split()) > 1:
            parts = [row for word in words if (row := known(word)) is not None]
            shares += [0.3 if terms else 0.7] * len(parts)
            terms += parts
        return terms, np.array(shares, dtype=np.float32)


class TieModel:
    """Trained to predict people's free associations; see training/connectors."""

    def __init__(self, weights: Mapping[str, Floats], graph: WordGraph) -> None:
        self._from_features = weights["from_features"]
        self._from_traits = weights["from_traits"] @ graph.traits.T + weights["bias"][:, None]
        self._output = weights["output"]

    def __call__(self, features: Floats) -> Floats:
        """The log-probability of each offered word as the first to come to mind."""
        hidden = self._from_features @ features
        hidden += self._from_traits
        return log_softmax(self._output @ np.maximum(hidden, 0, out=hidden))


def _strongest(links: Floats, count: int) -> tuple[Ints, Floats]:
    linked = np.flatnonzero(links > 0)
    chosen = linked[top_unordered(links[linked], count)]
    return chosen, links[chosen] / (links[chosen].sum() + 1e-6)
