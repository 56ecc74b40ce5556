"""Marginals of a network too wide for exact inference.

Gibbs steps alone stick where weights are strong, as the paper's are, so each is followed by a Swendsen-Wang
step, which flips whole clusters of atoms.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from wordbridge.arrays import Ints
from wordbridge.metaphors.mln.pairwise import Marginals, PairwiseNetwork

SWEEPS = 3000
_BURN_IN = 300


def sample(network: PairwiseNetwork, seed: int) -> Marginals:
    rng, size = np.random.default_rng(seed), len(network.fields)
    a, b = network.edges.T
    upper = sparse.csr_array((network.couplings, (a, b)), shape=(size, size))
    couplings = upper + upper.T
    groups = [(atoms, couplings[atoms]) for atoms in _independent_groups(couplings)]
    # The same model over spins of -1 and 1, whose couplings are a quarter as large.
    spin_fields = network.fields / 2 + couplings.sum(axis=1) / 4
    bond_chances = -np.expm1(-np.abs(network.couplings) / 2)

    state = (rng.random(size) < 0.5).astype(float)
    atom_totals, edge_totals = np.zeros(size), np.zeros(len(a))
    for sweep in range(-_BURN_IN, SWEEPS):
        for atoms, rows in groups:
            state[atoms] = rng.random(len(atoms)) < expit(network.fields[atoms] + rows @ state)
        bonded = ((state[a] == state[b]) == (network.couplings > 0)) & (rng.random(len(a)) < bond_chances)
        bonds = sparse.csr_array((np.ones(bonded.sum()), (a[bonded], b[bonded])), shape=(size, size))
        count, clusters = connected_components(bonds, directed=False)
        flips = rng.random(count) < expit(-2 * np.bincount(clusters, spin_fields * (2 * state - 1)))
        state = np.where(flips[clusters], 1 - state, state)
        if sweep >= 0:
            # Averaging each atom's chance, not its value, halves the noise.
            chances = expit(network.fields + couplings @ state)
            atom_totals += chances
            edge_totals += chances[a] * state[b]
    return Marginals(atom_totals / SWEEPS, edge_totals / SWEEPS, is_exact=False)


def _independent_groups(couplings: sparse.csr_array) -> list[Ints]:
    """Groups in which no two atoms are neighbours, so that each can be sampled at once."""
    colours = np.full(couplings.shape[0], -1)
    for atom in range(len(colours)):
        taken = set(colours[couplings.indices[couplings.indptr[atom] : couplings.indptr[atom + 1]]].tolist())
        colours[atom] = min(set(range(len(taken) + 1)) - taken)
    return [np.flatnonzero(colours == colour) for colour in range(colours.max() + 1)]
