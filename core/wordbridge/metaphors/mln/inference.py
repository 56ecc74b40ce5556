"""Marginals of a pairwise network: exact wherever its width allows, and by seeded sampling elsewhere.

Atoms with one neighbour are summed out first, in plain arithmetic, which solves any tree in linear time. What
remains holds cycles, and each of its components goes to variable elimination or, if too wide, to the sampler.
"""

from collections.abc import Iterator
from math import exp, log1p

import numpy as np

from wordbridge.metaphors.mln.elimination import eliminate
from wordbridge.metaphors.mln.pairwise import Marginals, PairwiseNetwork

_Leaf = tuple[int, int, int, float, float]
"""An atom, its one neighbour and their edge, and its probability if that neighbour is false and true."""


def infer(network: PairwiseNetwork, seed: int = 0) -> Marginals:
    fields: list[float] = network.fields.tolist()
    leaves = _sum_out_leaves(network, fields)
    atoms = 0.5 + 0.5 * np.tanh(np.array(fields) / 2)
    edges = np.zeros(len(network.edges))
    in_core = np.ones(len(edges), bool)
    in_core[[leaf[2] for leaf in leaves]] = False
    is_exact = True
    for own_edges in _components(network, np.flatnonzero(in_core).tolist()):
        own_atoms, renumbered = np.unique(network.edges[own_edges], return_inverse=True)
        own_fields = np.array([fields[atom] for atom in own_atoms.tolist()])
        core = PairwiseNetwork(own_fields, renumbered.reshape(-1, 2), network.couplings[own_edges])
        if (found := eliminate(core)) is None:
            from wordbridge.metaphors.mln.sampling import sample  # SciPy is slow to import

            found, is_exact = sample(core, seed), False
        atoms[own_atoms], edges[own_edges] = found.atoms, found.edges

    atom_list, edge_list = atoms.tolist(), edges.tolist()
    for atom, neighbour, edge, if_false, if_true in reversed(leaves):
        chance = atom_list[neighbour]
        edge_list[edge] = both = chance * if_true
        atom_list[atom] = both + (1 - chance) * if_false
    return Marginals(np.array(atom_list), np.array(edge_list), is_exact)


def _sum_out_leaves(network: PairwiseNetwork, fields: list[float]) -> list[_Leaf]:
    """Folds each leaf into its neighbour's field, until none is left."""
    ends = network.edges.ravel()
    counts = np.bincount(ends, minlength=len(fields))
    # When an atom has one edge left, the sum of its remaining edges' numbers is that edge's.
    edge_sums = np.bincount(ends, np.arange(len(ends)) // 2, len(fields)).astype(np.int64).tolist()
    degrees, end_sums, couplings = (
        counts.tolist(),
        network.edges.sum(axis=1).tolist(),
        network.couplings.tolist(),
    )
    leaves: list[_Leaf] = []
    waiting = np.flatnonzero(counts == 1).tolist()
    for atom in waiting:
        if degrees[atom] != 1:
            continue
        edge = edge_sums[atom]
        neighbour = end_sums[edge] - atom
        low = fields[atom]
        high = low + couplings[edge]
        low_total, high_total = _softplus(low), _softplus(high)
        fields[neighbour] += high_total - low_total
        leaves.append((atom, neighbour, edge, exp(low - low_total), exp(high - high_total)))
        degrees[atom] = 0
        degrees[neighbour] -= 1
        edge_sums[neighbour] -= edge
        if degrees[neighbour] == 1:
            waiting.append(neighbour)
    return leaves


def _softplus(value: float) -> float:
    return value + log1p(exp(-value)) if value > 0 else log1p(exp(value))


def _components(network: PairwiseNetwork, edges: list[int]) -> Iterator[list[int]]:
    """Groups these edges by connected component."""
    touching: dict[int, list[tuple[int, int]]] = {}
    for edge, (a, b) in zip(edges, network.edges[edges].tolist(), strict=True):
        touching.setdefault(a, []).append((edge, b))
        touching.setdefault(b, []).append((edge, a))
    while touching:
        found: set[int] = set()
        waiting = [touching.popitem()[1]]
        for links in waiting:
            found.update(edge for edge, _ in links)
            waiting += [touching.pop(other) for _, other in links if other in touching]
        yield sorted(found)
