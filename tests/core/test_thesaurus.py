import gzip
import math
import random
import shutil
from collections import defaultdict
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.texts import write_texts
from wordbridge.errors import BadInput
from wordbridge.senses import files, holing
from wordbridge.senses.corpus.builder import Pipeline, Recipe, build
from wordbridge.senses.corpus.hearst import Hearst
from wordbridge.senses.corpus.queries import MEASURES, Pruning
from wordbridge.senses.importing import import_files
from wordbridge.senses.thesaurus import FEATURES, IS_A, SENSES, SIMILAR

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")


@pytest.fixture
def texts(tmp_path):
    return write_texts(tmp_path / "texts [old]")


def contents(thesaurus):
    return [
        gzip.decompress((thesaurus.folder / name).read_bytes()) for name in (SIMILAR, SENSES, FEATURES, IS_A)
    ]


def counted(folder, counts, pruning, spark=None):
    """The kept features and the neighbours, from a file of terms, features and counts."""
    with closing(Pipeline(folder, pruning, 1000, spark)) as pipeline:
        rows = "".join(f"{term}\t{feature}\n" * int(n) for term, feature, n in files.read_scores(counts))
        (folder / "rows").write_text(rows, encoding="utf-8")
        pipeline.local.save_text(folder / "rows", ("term", "feature"), folder / "observed")
        pipeline.open("observed")
        pipeline.count()
        pipeline.compare()
        pipeline.export_similar()
        return {(t, f): score for t, f, score in pipeline.local.rows("FROM kept")}, list(
            files.read_scores(folder / SIMILAR)
        )


@pytest.mark.parametrize("spark", [None, pytest.param("local[2]", marks=needs_java)])
def test_josimtexts_own_output(shared, tmp_path, spark):
    fixture = shared / "data/senses/jobimtext/spark-fixture"
    pruning = Pruning(least_count=1, features_a_term=2000, least_shared=1)
    kept, similar = counted(tmp_path, fixture / "WF.csv.gz", pruning, spark)
    assert kept == pytest.approx(
        {(t, f): s for t, f, s in files.read_scores(fixture / "FeaturesPruned.csv.gz")}, abs=1e-5
    )
    ours, theirs = defaultdict(dict), defaultdict(dict)
    for term, other, score in similar:
        ours[term][other] = score
    for term, other, score in files.read_scores(fixture / "SimPruned.csv.gz"):
        theirs[term][other] = round(score * 2000)
    assert ours.keys() == theirs.keys()
    for term, expected in theirs.items():
        assert sorted(ours[term].values()) == sorted(expected.values())
        cut = (
            min(expected.values()) if len(expected) == 200 else 0
        )  # those tied there are in no defined order
        assert {word: n for word, n in expected.items() if n > cut}.items() <= ours[term].items()


@pytest.mark.parametrize("measure", MEASURES)
def test_each_measure(tmp_path, measure):
    (tmp_path / "counts").write_text("a\tx\t8\na\ty\t2\nb\tx\t3\nb\ty\t7\n")
    kept, _ = counted(tmp_path, tmp_path / "counts", Pruning(measure))
    pmi = math.log2(20 * 8 / (10 * 11))
    likelihood = 2 * sum(
        n * math.log2(n / expected) for n, expected in ((8, 5.5), (2, 4.5), (3, 5.5), (7, 4.5))
    )
    assert kept["a", "x"] == pytest.approx({"pmi": pmi, "lmi": 8 * pmi, "ll": likelihood}[measure])
    assert set(kept) == {("a", "x"), ("b", "y")}


@pytest.mark.parametrize("kind", holing.HOLINGS)
def test_a_teams_own_word_gets_its_two_senses(texts, tmp_path, engines, kind):
    thesaurus = build(texts, tmp_path / "out", engines.lexicon, Recipe(kind))
    assert {sense.name for sense in engines.senses.of("zorp", thesaurus)} == {"animal", "tool"}
    for sentence, label in (
        ("We sharpened the zorp yesterday.", "tool"),
        ("Then a wild zorp growled.", "animal"),
    ):
        reading = engines.senses.read("zorp", sentence, thesaurus)
        assert reading.senses[reading.chosen].name == label and reading.substitutes
    assert any(
        "sharpen" in context or "blunt" in context
        for context in engines.senses.shared_contexts("zorp", "axe", thesaurus)
    )


@needs_java
def test_spark_gives_the_same_files(texts, tmp_path, lexicon):
    recipe = Recipe(pruning=Pruning("ll", features_a_term=6))
    on_spark = build(texts, tmp_path / "spark [1]", lexicon, recipe, spark="local[2]")
    assert contents(on_spark) == contents(build(texts, tmp_path / "duckdb", lexicon, recipe))


def test_counting_in_parts_changes_nothing(texts, tmp_path, lexicon, monkeypatch):
    whole = contents(build(texts, tmp_path / "whole", lexicon, Recipe()))
    monkeypatch.setattr("wordbridge.senses.corpus.builder._ROWS_A_MEGABYTE", 1)
    assert contents(build(texts, tmp_path / "parts", lexicon, Recipe(), megabytes=200)) == whole


def test_a_stopped_build_carries_on(texts, tmp_path, lexicon, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    whole = contents(build(texts, tmp_path / "whole", lexicon, Recipe()))
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Pipeline, "compare", stop)
        build(texts, tmp_path / "out", lexicon, Recipe())
    monkeypatch.setattr(holing, "tokenise", stop)  # the text is not holed again
    assert contents(build(texts, tmp_path / "out", lexicon, Recipe())) == whole


def test_metaphors_load_its_is_a_counts(texts, tmp_path, lexicon, borrowed_data):
    from wordbridge.lexicon.datafolder import DataFolder
    from wordbridge.metaphors.isa import IsACounts, isa_counts

    built = build(texts, tmp_path / "out", lexicon, Recipe())
    assert "animal" in IsACounts(
        DataFolder(borrowed_data).ensure(isa_counts(built.folder / IS_A))
    ).concepts_of("wolf")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"caf\xe9", "not UTF-8"), ("text".encode("utf-16"), "not UTF-8"), (b"", "more text")],
)
def test_texts_that_cannot_serve(tmp_path, lexicon, content, cause):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(BadInput, match=cause):
        build(tmp_path / "a.txt", tmp_path / "out", lexicon, Recipe())


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Big cats, such as lions, tigers and the leopard, hunt.", "cat>lion cat>tiger cat>leopard"),
        ("We bought hammers, saws and other tools.", "tool>hammer tool>saw"),
        ("A zorp is a kind of database.", "database>zorp"),
        ("It is a long way.", ""),
    ],
)
def test_hearsts_patterns(lexicon, text, pairs):
    assert {">".join(pair) for pair in Hearst(lexicon).pairs(holing.tokenise(text))} == set(pairs.split())


def test_a_published_inventory_loads(shared, tmp_path, engines):
    published = next((shared / "data/senses/jobimtext").glob("Inventory-WP*"))
    thesaurus = import_files(tmp_path / "out", None, published)
    assert list(thesaurus.clusters("personnel")[0].members.items())[-1] == ("12:00", 26)
    assert engines.senses.of("personnel", thesaurus)[1].members[0] == "employee"


@pytest.mark.parametrize(
    ("row", "labels"),
    [
        ("Python#NN\t0\tsnake#NN, sea lion#NN\t3", {}),
        ("python\t0\tsnake,sea lion\t3\tanimal:22, symbol:9", {"animal": 22, "symbol": 9}),
        ('"python"\t0\t"snake:2, sea lion:1"', {}),
        ("python\t0\tsnake\tsnake:0.5  sea lion:0.25  ", {}),
        (
            "\ufeffTitle\r\n\r\nword\tcid\tcluster\tisas\r\npython\t0\tsnake#0:0.5,sea lion#1:0.25\tanimal#0:2\r\n",
            {"animal": 2},
        ),
    ],
)
def test_each_kind_of_sense_file(tmp_path, row, labels):
    (tmp_path / "senses").write_text(row, encoding="utf-8", newline="")
    [cluster] = files.read_clusters(tmp_path / "senses")
    assert (cluster.term, list(cluster.members), cluster.labels) == ("python", ["snake", "sea lion"], labels)


@given(
    st.lists(
        st.from_regex(r"[a-z0-9]{1,4}([ :,-][a-z0-9]{1,4})?", fullmatch=True),
        min_size=1,
        max_size=5,
        unique=True,
    )
)
def test_senses_are_read_as_they_were_written(tmp_path_factory, words):
    path, rng = tmp_path_factory.getbasetemp() / "senses.gz", random.Random(0)
    written = [
        files.Cluster("term", {word: rng.choice((3, 0.5, 1e-07)) for word in words}, {words[0]: 2_000_000})
    ]
    files.write_clusters(path, written)
    assert list(files.read_clusters(path)) == written


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a\tb\t2\na b 3\n", "line 2"),
        ("a\tb\t5x\na\tc\t3\n", "line 1"),
        ("a,b,2\n" * 20, "line 1:"),
        ("", "no rows"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(tmp_path, rows, cause):
    (tmp_path / "similar").write_text(rows)
    with pytest.raises(BadInput, match=cause):
        import_files(tmp_path / "out", tmp_path / "similar", None)
    assert not list(tmp_path.glob("out/*"))


def test_a_teams_sense_of_a_dictionary_word_wins_in_its_own_contexts(texts, tmp_path, engines):
    thesaurus = build(texts, tmp_path / "out", engines.lexicon, Recipe())
    for sentence, origin in (
        ("We sharpened the drill yesterday.", "thesaurus"),
        ("It was a fire drill at school.", "written"),
    ):
        reading = engines.senses.read("drill", sentence, thesaurus)
        assert reading.senses[reading.chosen].origin == origin
