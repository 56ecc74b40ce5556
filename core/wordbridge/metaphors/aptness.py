"""A learned prior: how likely a source is to suit a target, from the two words alone."""

from collections.abc import Sequence

import numpy as np

from wordbridge.arrays import Floats
from wordbridge.metaphors.concepts import Concept
from wordbridge.metaphors.evidence import DATA

WEIGHTS = DATA / "aptness.npz"


def inputs(concepts: Sequence[Concept]) -> Floats:
    traits = np.array([[(c.concreteness - 3.5) / 4, (c.zipf - 4) / 4] for c in concepts], np.float32)
    return np.hstack([np.stack([concept.profile for concept in concepts]), traits])


class Aptness:
    """Targets and sources are each projected to a few dimensions, whose product is the score."""

    def __init__(self) -> None:
        with np.load(WEIGHTS) as saved:
            self._target, self._source = (
                saved["target"].astype(np.float32),
                saved["source"].astype(np.float32),
            )
            self._likeness = float(saved["likeness"])

    def __call__(self, targets: Sequence[Concept], sources: Sequence[Concept]) -> Floats:
        """Log-odds against a source drawn at random; a row for each target."""
        left, right = inputs(targets), inputs(sources)
        return np.asarray((left @ self._target) @ (right @ self._source).T + self._likeness * left @ right.T)
