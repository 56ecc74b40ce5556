"""The default method, `best`: words that both anchors call to mind, and beside them the figurative ones."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from wordbridge.arrays import Floats, top
from wordbridge.connectors.anchors import Anchor
from wordbridge.connectors.ties import TieFeatures, TieModel
from wordbridge.lexicon.graph import Link, WordGraph
from wordbridge.lexicon.vectors import Vectors

WEIGHTS = Path(__file__).parent / "data" / "weights.json"
SHORTLIST = 400
_SUFFIX = re.compile(
    r"\w{0,2}(th|ness|y|er|or|ful|less|ish|al|ous|ment|ion|ing|ed|en|ic|ist|ian|ance|ence|dom|hood|ship)"
)

RANKED = np.dtype([("term", "<i4"), ("score", "<f4")])


def ranking_version() -> str:
    """Changes with the weights and with the code that scores, so that no cached ranking outlives either."""
    files = (WEIGHTS, Path(__file__), Path(__file__).with_name("ties.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]


def pair_features(ties: Floats, cosines: Floats, graph: WordGraph) -> Floats:
    """What is weighed for each offered word, from a row of ties and a row of cosines for each anchor."""
    weakest = cosines.min(axis=0)
    traits = (graph.trait(name) for name in ("zipf", "concreteness", "evoked", "noun"))
    return np.stack([ties.min(axis=0), ties.mean(axis=0), weakest, cosines.max(axis=0) - weakest, *traits])


class Ranker:
    def __init__(self, graph: WordGraph, vectors: Vectors) -> None:
        weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))
        self._graph = graph
        self._features = TieFeatures(graph, vectors)
        self._ties = TieModel({name: np.array(w, np.float32) for name, w in weights["ties"].items()}, graph)
        self._pair_weights = np.array(weights["pair"], np.float32)

    def rank(self, anchors: Sequence[Anchor], pos: str | None) -> tuple[np.ndarray, np.ndarray]:
        """Shortlists of plain and of figurative connectors, best first, as arrays of `RANKED`."""
        features = [self._features.of(anchor) for anchor in anchors]
        ties = np.stack([self._ties(each) for each in features])
        cosines = np.stack([each[0] for each in features])
        pair = pair_features(ties, cosines, self._graph)
        eligible = self._features.has_vector
        if pos:
            eligible = eligible & (self._graph.trait(pos) >= 0.4)
        obvious = np.max([each[3 + Link.EVOKES] + each[3 + Link.RELATED] for each in features], axis=0)
        return (
            _shortlist(self._pair_weights @ pair + _balance(pair), eligible),
            _shortlist(_surprise(pair, obvious), eligible),
        )


def _balance(pair: Floats) -> Floats:
    """People's clues, which the weights learned from, lean to one side and to plain words. This leans back."""
    weakest_tie, mean_tie, weakest_cosine, gap, zipf, _, evoked, _ = pair
    lopsided = 10 * np.maximum(0.15 - weakest_cosine, 0) + 3 * np.maximum(gap - 0.25, 0)
    plain = 1.5 * np.maximum(zipf - 5, 0) + 0.1 * evoked
    scores: Floats = 2 * weakest_cosine + 0.08 * (weakest_tie - mean_tie) - lopsided - plain
    return scores


def _surprise(pair: Floats, obvious: Floats) -> Floats:
    """High for what the paper is after: as near to one anchor as to the other, and not the first thought."""
    weakest_tie, _, weakest_cosine, gap, zipf, _, evoked, _ = pair
    ill_suited = 1.5 * np.maximum(zipf - 3.9, 0) + 2 * np.maximum(3.0 - zipf, 0)
    scores: Floats = (
        0.45 * weakest_tie + 14 * weakest_cosine - 5 * gap - ill_suited - obvious + 0.6 * (evoked > 0)
    )
    return scores


def _shortlist(scores: Floats, eligible: np.ndarray) -> np.ndarray:
    terms = np.flatnonzero(eligible)
    terms = terms[top(scores[terms], SHORTLIST)]
    ranked = np.empty(len(terms), RANKED)
    ranked["term"] = terms
    if len(terms):
        odds = np.exp(scores[terms] - scores[terms[0]])
        ranked["score"] = odds / odds.sum()
    return ranked


class FormFilter:
    """Lets through one form of each word, and no form of the words that it starts with."""

    def __init__(self, graph: WordGraph, vectors: Vectors, anchors: Sequence[Anchor]) -> None:
        self._graph, self._vectors = graph, vectors
        self._roots = [(word, a.vector) for a in anchors for lemma in a.lemmas for word in _parts(lemma)]
        self._admitted: list[str] = []
        self._seen = {stem for root, _ in self._roots for stem in graph.family(root)}

    def exclude(self, word: str) -> None:
        self._seen |= self._graph.family(word)

    def admit(self, word: str) -> bool:
        family = self._graph.family(word)
        if not family.isdisjoint(self._seen) or self._is_built_on_anchor(word):
            return False
        if any(self._differ_by_a_suffix(word, other) for other in self._admitted):
            return False
        self._seen |= family
        self._admitted.append(word)
        return True

    def _differ_by_a_suffix(self, word: str, other: str) -> bool:
        """Stemmers and WordNet both miss some, such as "warm" and "warmth"."""
        if word[:3] != other[:3]:
            return False
        short, long = sorted((word, other), key=len)
        if not long.startswith(short[:-1]) or not _SUFFIX.fullmatch(long, len(short) - 1):
            return False
        first, second = (self._vectors.mean(self._vectors.rows_of(each)) for each in (word, other))
        return bool(first @ second > 0.35)

    def _is_built_on_anchor(self, word: str) -> bool:
        """True of "sunshine" for "sun", but not of "sundae"."""
        for root, anchor in self._roots:
            stem = root.removesuffix("e") if len(root) > 4 else root
            if word.startswith(stem) or word.endswith(root) or (len(word) > 3 and root.startswith(word)):
                vector = self._vectors.vector(word)
                if vector is not None and vector @ anchor > 0.25:
                    return True
        return False


def _parts(term: str) -> list[str]:
    return [*term.replace("-", " ").split(), term.replace("-", "").replace(" ", "")]


def admitted(
    ranked: np.ndarray, graph: WordGraph, *tests: Callable[[str], bool]
) -> Iterator[tuple[str, float]]:
    for term, score in ranked.tolist():
        word = graph.terms[term]
        if all(test(word) for test in tests):
            yield word, score
