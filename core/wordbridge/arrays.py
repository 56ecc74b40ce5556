"""Array types, and the array helpers that every engine needs."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def mapped(path: Path) -> NDArray[Any]:
    """Opens a .npy file without reading it, so that processes share its pages."""
    # A plain view, because slicing np.memmap itself costs microseconds each time.
    return np.asarray(np.load(path, mmap_mode="r"))


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


def top(scores: NDArray[Any], count: int) -> Ints:
    """The positions of the highest scores, best first."""
    chosen = top_unordered(scores, count)
    return np.asarray(chosen[np.argsort(-scores[chosen], kind="stable")])


def top_unordered(scores: NDArray[Any], count: int) -> Ints:
    if count >= len(scores):
        return np.arange(len(scores))
    return np.argpartition(scores, -count)[-count:]


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return np.asarray(shifted)


def sigmoid(logit: float) -> float:
    return float(0.5 + 0.5 * np.tanh(logit / 2))
