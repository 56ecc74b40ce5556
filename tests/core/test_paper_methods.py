import pickle
import random
from pathlib import Path

import numpy as np
import pytest

from wordbridge import Wordbridge
from wordbridge.errors import SetupFailed, UnknownWord
from wordbridge.lexicon.vectors import Vectors

BY_GENSIM = Path(__file__).parents[1] / "fixtures" / "gensim"
"""Written by gensim 4.4.0."""


@pytest.fixture(scope="module")
def paper(engines):
    return engines.connector("paper")


def words(answer):
    return [found.word for found in answer.connectors]


def test_the_papers_intersections(paper):
    expected = "warmth undying passion cook love aloneness soul affection spirit brotherhood friendship"
    assert set(words(paper.connect("flame", "caring", method="intersection", count=99))) == set(
        expected.split()
    )
    storm = words(paper.connect("storm", "surrendering", method="intersection", count=99))
    assert len(storm) == 18 and {"barrage", "onslaught"} <= set(storm)


def most_similar(vectors, words, count):
    rows = [vectors.words.row(word) for word in words]
    cosines = vectors.matrix @ vectors.mean(rows)
    return [
        (vectors.words[row], cosines[row])
        for row in np.argsort(-cosines)[: count + len(rows)]
        if row not in rows
    ][:count]


def test_addition_ranks_by_the_mean_vector(engines, paper):
    expected = most_similar(engines.vectors("paper"), ["storm", "surrendering"], 10)
    found = paper.connect("storm", "surrendering", method="addition").connectors
    assert [(each.word, each.score) for each in found] == [
        (word, pytest.approx(s, abs=1e-5)) for word, s in expected
    ]
    assert [each.word for each in found[:4]] == [
        "surrendered",
        "hurricane",
        "storms",
        "snowstorm",
    ]  # its Table 4


@pytest.mark.parametrize(
    ("anchors", "method", "word", "cosines"),
    [
        (("storm", "surrendering"), "intersection", "barrage", (0.251, 0.203)),
        (("flame", "caring"), "intersection", "cook", (0.225, 0.260)),
        (("flame", "caring"), "addition", "torch", (0.674, 0.065)),
        (("color", "earthly"), "addition", "hues", (0.613, 0.093)),
    ],
)
def test_the_papers_similarities(paper, anchors, method, word, cosines):
    found = {each.word: each for each in paper.connect(*anchors, method=method, count=99).connectors}
    assert found[word].similarities == pytest.approx(cosines, abs=6e-4)


@pytest.mark.parametrize("name", ["paper", "default"])
def test_neighbour_lists_are_exact(engines, name):
    vectors = engines.vectors(name)
    for word in random.Random(0).sample(list(vectors.words)[:30_000], 25):
        own = [vectors.words.row(word)]
        [rows] = vectors.nearest(vectors.matrix[own], 1000, [own])
        assert set(vectors.words.keys(rows)) == {other for other, _ in most_similar(vectors, [word], 1000)}


def test_neighbours_stay_exact_where_rounding_would_mislead(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(3000, 16)).astype(np.float32)
    matrix[:, 0] = 300
    Vectors.write(tmp_path, [f"w{number}" for number in range(3000)], matrix)
    vectors = Vectors(tmp_path)
    query = np.eye(16, dtype=np.float32)[[3]]
    assert set(vectors.nearest(query, 20, [[]])[0]) == set(np.argsort(-vectors.matrix[:, 3])[:20])


def test_a_word_that_the_paper_lacks_is_named(paper):
    with pytest.raises(UnknownWord, match="email"):
        paper.connect("email", "rain", method="addition")


@pytest.fixture
def with_file(borrowed_data):
    return lambda path: Wordbridge(borrowed_data, vectors_file=path)


@pytest.mark.parametrize("name", ["own.txt", "own.bin.gz", "own.kv", "split.model", "split.kv.gz"])
def test_an_operators_vectors(with_file, name):
    connector = with_file(BY_GENSIM / name).connector("custom")
    for method in ("addition", "intersection", "best"):
        first = connector.connect("zorp", "ice cream", method=method).connectors[0]
        assert (first.word, first.similarities) == ("cold", pytest.approx((0.7071, 0.7071), abs=1e-4))


def test_a_file_that_holds_no_vectors(with_file, tmp_path):
    (tmp_path / "notes.txt").write_text("hello there\n")
    with pytest.raises(SetupFailed, match="does not hold what its ending says"):
        with_file(tmp_path / "notes.txt").connector("custom")


def test_a_gensim_file_runs_no_code(with_file, tmp_path):
    class Touches:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    (tmp_path / "own.kv").write_bytes(pickle.dumps(Touches()))
    with pytest.raises(SetupFailed):
        with_file(tmp_path / "own.kv").connector("custom")
    assert not (tmp_path / "touched").exists()
