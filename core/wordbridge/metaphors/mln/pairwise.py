"""A network of Boolean atoms, tied in pairs. Chat and Tuffy files both ground to this."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordbridge.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class PairwiseNetwork:
    """A world x has a probability in proportion to exp(fields · x + sum of couplings[e] x[a] x[b])."""

    fields: Floats
    edges: Ints
    """A row (a, b) for each pair, once, with a < b."""
    couplings: Floats


@dataclass(frozen=True, eq=False)
class Marginals:
    atoms: Floats
    edges: Floats
    """The probability that both atoms of each edge are true."""
    is_exact: bool


@dataclass(frozen=True, eq=False)
class GroundRules:
    """Rules before they are weighted. A rule's count of true groundings is, up to a constant, linear in the
    atoms and in the products along edges, and each row holds one rule's coefficients.
    """

    atom_terms: Floats
    edges: Ints
    edge_terms: Floats
    fixed_fields: Floats
    """From soft evidence, which no weight scales."""

    def weighted(self, weights: Floats | Sequence[float]) -> PairwiseNetwork:
        scale = np.asarray(weights, dtype=np.float64)
        return PairwiseNetwork(
            scale @ self.atom_terms + self.fixed_fields, self.edges, scale @ self.edge_terms
        )

    def expected_counts(self, marginals: Marginals) -> Floats:
        return np.asarray(self.atom_terms @ marginals.atoms + self.edge_terms @ marginals.edges)


class Clauses:
    """Collects ground clauses, many at a time."""

    def __init__(self, rules: int, atoms: int) -> None:
        self._atom_terms = np.zeros((rules, atoms))
        self._pairs: list[tuple[int, Ints, Ints, float]] = []
        self.fixed_fields = np.zeros(atoms)

    def add_units(self, rule: int, atoms: Ints, sign: bool = True, strength: float = 1.0) -> None:
        """Clauses of one literal. A sign is False for a negated atom."""
        np.add.at(self._atom_terms[rule], atoms, strength if sign else -strength)

    def add_unit_rows(self, strengths: Floats) -> None:
        """A clause of one literal for every rule and atom, each with its strength."""
        self._atom_terms += strengths

    def add_pairs(
        self, rule: int, first: Ints, first_sign: bool, second: Ints, second_sign: bool, strength: float = 1.0
    ) -> None:
        """Clauses `first v second`."""
        same = first == second
        if first_sign == second_sign:
            self.add_units(rule, first[same], first_sign, strength)
        first, second = first[~same], second[~same]
        # A clause is 1 less the product of its literals' negations, each of which is x or 1 - x.
        if second_sign:
            self.add_units(rule, first, first_sign, strength)
        if first_sign:
            self.add_units(rule, second, second_sign, strength)
        product = -strength if first_sign == second_sign else strength
        self._pairs.append((rule, np.minimum(first, second), np.maximum(first, second), product))

    def ground_rules(self) -> GroundRules:
        rules, atoms = self._atom_terms.shape
        keys = [low.astype(np.int64) * atoms + high for _, low, high, _ in self._pairs]
        distinct = np.unique(np.concatenate([np.zeros(0, np.int64), *keys]))
        edge_terms = np.zeros((rules, len(distinct)))
        for (rule, _, _, product), own_keys in zip(self._pairs, keys, strict=True):
            np.add.at(edge_terms[rule], distinct.searchsorted(own_keys), product)
        edges = np.column_stack(np.divmod(distinct, max(atoms, 1)))
        return GroundRules(self._atom_terms, edges, edge_terms, self.fixed_fields)
