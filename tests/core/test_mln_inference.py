import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordbridge.metaphors.mln.inference import infer
from wordbridge.metaphors.mln.learning import learn
from wordbridge.metaphors.mln.pairwise import Clauses, PairwiseNetwork
from wordbridge.metaphors.mln.sampling import sample


def random_network(size, density, strength, seed):
    rng = np.random.default_rng(seed)
    edges = np.array([pair for pair in itertools.combinations(range(size), 2) if rng.random() < density], int)
    return PairwiseNetwork(
        rng.normal(0, strength, size), edges.reshape(-1, 2), rng.normal(0, strength, len(edges))
    )


def enumerated(network):
    worlds = np.array(list(itertools.product((0, 1), repeat=len(network.fields))))
    products = worlds[:, network.edges[:, 0]] * worlds[:, network.edges[:, 1]]
    scores = worlds @ network.fields + products @ network.couplings
    chances = np.exp(scores - np.logaddexp.reduce(scores))
    return chances @ worlds, chances @ products


@given(
    st.integers(1, 10),
    st.sampled_from([0.15, 0.3, 0.9]),
    st.sampled_from([1, 10, 400]),
    st.integers(0, 10**6),
)
def test_marginals_match_enumeration(size, density, strength, seed):
    network = random_network(size, density, strength, seed)
    found, (atoms, edges) = infer(network), enumerated(network)
    assert found.is_exact
    assert found.atoms == pytest.approx(atoms, abs=1e-9)
    assert found.edges == pytest.approx(edges, abs=1e-9)


def test_a_long_chain_and_a_long_ladder_are_exact():
    chain = [(n, n + 1) for n in range(19_999)]
    for edges in (chain, chain + [(n, n + 3) for n in range(0, 3000, 2)]):
        # Each edge rewards agreement, so by symmetry every atom is at one half.
        fields = -np.bincount(np.ravel(edges)).astype(float)
        found = infer(PairwiseNetwork(fields, np.array(edges), np.full(len(edges), 2.0)))
        assert found.is_exact and found.atoms == pytest.approx(0.5, abs=1e-9)


@pytest.mark.parametrize("strong", [False, True])
def test_the_sampler_is_close(strong):
    network = random_network(10, 0.7, 1, seed=3)
    if strong:
        fields = 0.1 * network.fields - 5 * np.bincount(network.edges.ravel())
        network = PairwiseNetwork(fields, network.edges, np.full(len(network.edges), 10.0))
    assert sample(network, seed=0).atoms == pytest.approx(enumerated(network)[0], abs=0.04)


def test_a_wide_network_is_sampled_repeatably_and_says_so():
    network = random_network(30, 1, 0.3, seed=0)
    first, second = infer(network, seed=1), infer(network, seed=1)
    assert not first.is_exact
    assert list(first.atoms) == list(second.atoms)


@pytest.mark.parametrize("truth", [[1, 1, 1, 0], [1, 1, 1, 1], [1, np.nan, 0, 1]])
def test_learning_finds_the_penalised_optimum(truth):
    clauses = Clauses(rules=2, atoms=4)
    clauses.add_units(0, np.arange(4))
    clauses.add_pairs(1, np.array([0, 1, 2]), False, np.array([1, 2, 3]), True)
    weights, _ = learn(clauses.ground_rules(), np.array(truth, float), [0, 0], penalty=0.1)

    def objective(w):
        worlds = list(itertools.product((0, 1), repeat=4))
        scores = {x: w[0] * sum(x) + w[1] * sum(not a or b for a, b in itertools.pairwise(x)) for x in worlds}
        seen = [
            s for x, s in scores.items() if all(np.isnan(t) or t == v for t, v in zip(truth, x, strict=True))
        ]
        return np.logaddexp.reduce(seen) - np.logaddexp.reduce(list(scores.values())) - 0.05 * w @ w

    assert all(
        objective(weights) >= objective(weights + step) for step in 0.01 * np.vstack([np.eye(2), -np.eye(2)])
    )
