"""Learns rule weights by maximum likelihood, with an L2 penalty."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordbridge.arrays import Floats
from wordbridge.metaphors.mln.inference import infer
from wordbridge.metaphors.mln.pairwise import GroundRules

_CERTAIN = 1e4
_SETTLED = 1e-6


def learn(
    rules: GroundRules, truth: Floats, start: Sequence[float], penalty: float = 0.1, most_steps: int = 200
) -> tuple[Floats, bool]:
    """The weights, and whether all inference was exact.

    `truth` is 1 or 0 for each observed atom and NaN for a hidden one. A rule's gradient is its expected count
    given the observations, less its expected count without them, less `penalty` times its weight. Steps follow
    only the gradient's sign (Rprop), which needs no tuning and bears the sampler's noise.
    """
    pinned = np.nan_to_num((2 * truth - 1) * _CERTAIN)
    weights = np.array(start, dtype=np.float64)
    steps, last = np.full(len(weights), 0.2), np.zeros(len(weights))
    is_exact = True
    for _ in range(most_steps):
        network = rules.weighted(weights)
        free, observed = infer(network), infer(replace(network, fields=network.fields + pinned))
        is_exact &= free.is_exact
        signs = np.sign(rules.expected_counts(observed) - rules.expected_counts(free) - penalty * weights)
        steps = np.minimum(steps * np.select([signs * last > 0, signs * last < 0], [1.2, 0.5], 1), 2)
        last = np.where(signs * last < 0, 0, signs)
        weights += last * steps
        if (steps * np.abs(signs)).max(initial=0) < (_SETTLED if is_exact else 0.01):
            break
    return weights, is_exact
