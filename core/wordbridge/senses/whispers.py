"""Chinese Whispers (Biemann, 2006)."""

import numpy as np

from wordbridge.arrays import Floats, Ints

_MOST_ROUNDS = 20


def strongest_edges(weights: Floats, count: int) -> Floats:
    """Each node keeps this many edges to others. An edge that either end keeps is kept."""
    weights = weights * (1 - np.eye(len(weights), dtype=weights.dtype))
    if count < len(weights):
        weak = np.argsort(-weights, axis=1, kind="stable")[:, count:]
        np.put_along_axis(weights, weak, 0, axis=1)
    return np.asarray(np.maximum(weights, weights.T))


def chinese_whispers(edges: Floats, start: Ints | None = None, seed: int = 0) -> list[list[int]]:
    """The clusters of a symmetric graph, in the order of their first nodes. A tie goes to the lowest label.

    Each node starts with a label of its own, unless `start` gives them.
    """
    labels = np.arange(len(edges)) if start is None else start.copy()
    linked, rng = np.flatnonzero(edges.any(axis=1)), np.random.default_rng(seed)
    for _ in range(_MOST_ROUNDS):
        before = labels.copy()
        for node in rng.permutation(linked).tolist():
            labels[node] = np.bincount(labels, edges[node]).argmax()
        if np.array_equal(labels, before):
            break
    clusters: dict[int, list[int]] = {}
    for node, label in enumerate(labels.tolist()):
        clusters.setdefault(label, []).append(node)
    return list(clusters.values())
