"""Exact marginals of a conditional random field, by passing messages up and down an elimination tree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordbridge.arrays import Floats


@dataclass(frozen=True, eq=False)
class Factor:
    positions: tuple[int, ...]
    """In rising order."""
    scores: Floats
    """Log-weights, with an axis for each position."""


def marginals(factors: Sequence[Factor]) -> dict[int, Floats]:
    """For each position, the chance of each of its choices."""
    waiting = list(factors)
    steps: list[tuple[int, Factor, Factor]] = []
    receiver: dict[Factor, int] = {}
    for position in _elimination_order(factors):
        bucket = [factor for factor in waiting if position in factor.positions]
        scope = tuple(sorted({each for factor in bucket for each in factor.positions}))
        clique = Factor(scope, np.asarray(sum(_spread(factor, scope) for factor in bucket)))
        message = _summed_to(clique, tuple(each for each in scope if each != position))
        waiting = [*(factor for factor in waiting if position not in factor.positions), message]
        receiver |= dict.fromkeys(bucket, position)
        steps.append((position, clique, message))

    beliefs: dict[int, Factor] = {}
    for position, clique, message in reversed(steps):
        # What the rest of the field says of the shared positions replaces what this clique said of them.
        from_rest = (
            _summed_to(beliefs[receiver[message]], message.positions).scores if message.positions else 0
        )
        correction = Factor(message.positions, from_rest - message.scores)
        beliefs[position] = Factor(clique.positions, clique.scores + _spread(correction, clique.positions))
    return {position: np.exp(_summed_to(belief, (position,)).scores) for position, belief in beliefs.items()}


def _elimination_order(factors: Sequence[Factor]) -> list[int]:
    """Fewest neighbours first, which adds no edge to a parse tree or to a chain of trigrams."""
    neighbours: dict[int, set[int]] = {}
    for factor in factors:
        for position in factor.positions:
            neighbours.setdefault(position, set()).update(factor.positions)
    order = []
    while neighbours:
        order.append(position := min(neighbours, key=lambda each: len(neighbours[each])))
        others = neighbours.pop(position) - {position}
        for other in others:
            neighbours[other] = (neighbours[other] | others) - {position}
    return order


def _spread(factor: Factor, scope: tuple[int, ...]) -> Floats:
    return np.expand_dims(
        factor.scores, [axis for axis, each in enumerate(scope) if each not in factor.positions]
    )


def _summed_to(factor: Factor, kept: tuple[int, ...]) -> Factor:
    axes = tuple(axis for axis, position in enumerate(factor.positions) if position not in kept)
    return Factor(kept, np.asarray(np.logaddexp.reduce(factor.scores, axis=axes)))
