"""The paper's ways to compose two word vectors."""

from collections.abc import Callable, Iterable

import numpy as np

from wordbridge.arrays import Floats

COMPOSITIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "add": np.add,
    "absolute difference": lambda first, second: np.abs(first - second),
    "multiply": lambda first, second: first * second * first.shape[-1] ** 0.5,
    "min": np.minimum,
    "max": np.maximum,
    "concatenate": lambda first, second: np.hstack([first, second]),
}


def composed(first: Floats, second: Floats, names: Iterable[str] = COMPOSITIONS) -> Floats:
    return np.hstack([COMPOSITIONS[name](first, second) for name in names])
