import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordbridge.errors import BadInput, UnknownWord
from wordbridge.senses.crf import Factor, marginals
from wordbridge.senses.sense import is_a_scores
from wordbridge.senses.whispers import chinese_whispers


@pytest.fixture(scope="module")
def senses(engines):
    return engines.senses


@given(
    st.integers(0, 2**32),
    st.lists(st.sets(st.integers(0, 5), min_size=1, max_size=3), min_size=1, max_size=9),
)
def test_marginals_are_those_of_enumeration(seed, scopes):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 4, 6)
    factors = [Factor(tuple(sorted(scope)), rng.normal(0, 5, sizes[sorted(scope)])) for scope in scopes]
    weights = np.zeros(sizes)
    for state in itertools.product(*map(range, sizes)):
        weights[state] = np.exp(
            sum(factor.scores[tuple(state[p] for p in factor.positions)] for factor in factors)
        )
    for position, found in marginals(factors).items():
        assert found == pytest.approx(
            np.moveaxis(weights, position, 0).reshape(sizes[position], -1).sum(1) / weights.sum()
        )


@given(st.integers(0, 100))
def test_whispers_part_two_cliques_the_same_way_each_time(seed):
    edges = np.kron(np.eye(2), np.ones((5, 5))) - np.eye(10)
    edges[4, 5] = edges[5, 4] = 0.5
    assert chinese_whispers(edges, seed=seed) == [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]


def test_the_papers_is_a_score():
    assert is_a_scores([{"animal": 7}, {"animal": 4, "symbol": 9}]) == {"animal": 22, "symbol": 9}


@pytest.mark.parametrize(
    ("word", "some_members"),
    [("jaguar", {"leopard", "Porsche"}), ("Banks", {"lender", "shore"}), ("heron", {"egret"})],
)
def test_each_common_sense_appears(senses, word, some_members):
    found = senses.of(word)
    assert len({place for place, sense in enumerate(found) if some_members & set(sense.members)}) >= len(
        some_members
    )
    assert all(sense.labels for sense in found)


@pytest.mark.parametrize(
    ("word", "sentence", "fitting"),
    [
        ("bank", "We sat on the bank and fished.", "shore"),
        ("bank", "THE BANKS RAISED THEIR FEES", "lenders"),
        ("run", "She ran the company for years.", "managed"),
        ("bright", "He is the brightest pupil in the class.", "smartest"),
        ("bank", "The bank lent us money for a hut on the muddy river *bank*.", "shore"),
    ],
)
def test_substitutes_fit_and_are_inflected(senses, word, sentence, fitting):
    assert fitting in senses.read(word, sentence).substitutes[:5]


def test_the_balance_moves_from_similarity_to_context(senses):
    def bank(balance):
        return senses.expand("The river bank was muddy.", balance=balance)[2][1]

    assert list(bank(0).in_context) == list(bank(0).alone)
    assert bank(1).in_context["shore"] > bank(1).in_context["lender"]


def test_mistakes_are_named(senses):
    with pytest.raises(BadInput, match="can't find “bank”"):
        senses.read("bank", "We sat on the bench.")
    with pytest.raises(UnknownWord, match="jaguar"):
        senses.of("jagaur")


def test_a_chosen_sense_steers_connect(engines, senses):
    def connectors(label):
        sense = next(each for each in senses.of("bat") if label in each.labels)
        return {
            found.word
            for found in engines.connector().connect("bat", "night", senses={"Bat": sense}).connectors
        }

    assert "owl" in connectors("animal") - connectors(
        next(s.name for s in senses.of("bat") if "club" in s.members)
    )


@pytest.mark.parametrize(
    "word",
    [
        "lesbian",
        "Latina",
        "bisexual",
        "autistic",
        "Jews",
        "Mexican",
        "blonde",
        "teen",
        "amateur",
        "schoolgirl",
        "babe",
    ],
)
def test_no_word_for_people_draws_the_webs_worst(senses, word):
    said = {other.lower() for sense in senses.of(word) for other in (*sense.labels, *sense.members)}
    assert said.isdisjoint(
        {"busty", "ebony", "pantyhose", "pornstar", "hottie", "bbw", "ill", "pharisee", "naked"}
    )


@pytest.mark.parametrize(
    ("word", "sentence", "fitting"),
    [
        ("gave up", "He gave up smoking.", "quit"),
        ("lay", "He lay on the bed.", "rested"),
        ("lying", "She was lying on the grass.", "resting"),
    ],
)
def test_phrases_and_irregular_forms(senses, word, sentence, fitting):
    assert fitting in senses.read(word, sentence).substitutes


def test_words_that_the_dictionary_lacks_are_inflected(lexicon):
    inflect = lexicon.inflections.inflect
    assert [inflect(word, "NNS") for word in ("cyberbully", "Audi")] == ["cyberbullies", "Audi"]
    assert inflect("unspool", "VBZ") == "unspools"
