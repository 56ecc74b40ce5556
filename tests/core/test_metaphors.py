import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from training.metaphors import evaluate
from wordbridge import Wordbridge
from wordbridge.errors import BadInput, Refused, SetupFailed, WordbridgeError
from wordbridge.metaphors.engine import Metaphors
from wordbridge.metaphors.evidence import Evidence, Noun, read_evidence
from wordbridge.metaphors.phrases import read_phrase, split_statement


@pytest.fixture(scope="module")
def engine(engines):
    return engines.metaphors


def sources(found):
    return [metaphor.source for metaphor in found.metaphors]


def test_the_bundled_evidence(engine, lexicon):
    rows = read_evidence()
    assert len(rows) >= 2000 and len({row.target.lemma for row in rows}) >= 600
    for row in rows:
        assert not engine.concepts.is_literally(row.target.lemma, row.source.lemma), row
        assert lexicon.offensive.may_volunteer(f"{row.source.lemma}, {row.ground}"), row
        assert all(
            (noun.sense or 0) <= len(engine.concepts.senses(noun.lemma)) for noun in (row.target, row.source)
        ), row


def test_a_bad_row_of_evidence_is_named(tmp_path):
    (path := tmp_path / "mine.txt").write_text(
        "# mine\n\nTime#5 | A Thief | it takes | fresh\ntime is money\n"
    )
    with pytest.raises(BadInput, match="line 4"):
        read_evidence(path)


def test_any_everyday_topic_is_served(engine, lexicon):
    graph = lexicon.graph
    nouns = graph.terms.keys(((graph.trait("noun") > 0.8) & (graph.trait("zipf") > 3)).nonzero()[0])
    for topic in [*random.Random(2).sample(nouns, 80), "doomscrolling", "blockchain", "oat milk"]:
        found = engine.propose(topic).metaphors
        assert len({metaphor.grounds for metaphor in found}) == 5, topic
        assert [m.probability for m in found] == sorted((m.probability for m in found), reverse=True)
        for metaphor in found:
            assert metaphor.grounds and metaphor.because and metaphor.is_exact
            assert not engine.concepts.is_literally(metaphor.target, metaphor.source)


def test_evidence_follows_senses(lexicon):
    oak = Evidence(Noun("fruit tree"), Noun("mother"), "it feeds all comers", origin="bundled", travels=True)
    engine = Metaphors(lexicon, [oak])
    fruit, tree = (engine.propose("apple", sense=sense).metaphors for sense in (1, 2))
    assert "is a kind of fruit tree" in " ".join(tree[0].because)
    assert all("kind of" not in " ".join(m.because) and m.probability < tree[0].probability for m in fruit)


def test_senses_are_named_and_offered(engine):
    topic = engine.propose("bank", sense=1).topic
    assert "land" in topic.sense.definition
    assert any("financial" in other.definition for other in topic.other_senses)
    with pytest.raises(BadInput, match="no sense 40"):
        engine.propose("bank", sense=40)


def test_extra_evidence_is_for_one_call(engine):
    before = engine.propose("deadline")
    ours = engine.evidence("Deadlines", "a kazoo", "it cannot be ignored", weight=9)
    against = engine.evidence("deadline", sources(before)[0], weight=-3)
    after = engine.propose("deadline", count=50, extra=[ours, against])
    assert (after.metaphors[0].text, after.metaphors[0].origin) == ("a deadline is a kazoo", "community")
    assert sources(before)[0] not in sources(after)
    assert engine.judge("deadline", sources(before)[0], extra=[against]).verdict == "nonsense"
    assert engine.propose("deadline") == before


def test_extra_evidence_moves_its_neighbours_by_its_weight(lexicon):
    engine = Metaphors(lexicon, [Evidence(Noun("sadness"), Noun("well"), "it is deep", travels=True)])

    def chance(*weights):
        return (
            engine.propose("sorrow", extra=[engine.evidence("grief", "well", weight=w) for w in weights])
            .metaphors[0]
            .probability
        )

    assert chance(-4) < chance(-0.5) < chance() < chance(4)


@pytest.mark.parametrize(
    ("target", "source", "verdict"),
    [
        ("a poodle", "an animal", "literal"),
        ("a sofa", "a couch", "literal"),
        ("this tool", "a hammer", "literal"),
        ("time", "money", "metaphor"),
        ("memories", "ghosts", "metaphor"),
        ("a carrot", "a stapler", "nonsense"),
    ],
)
def test_verdicts(engine, target, source, verdict):
    found = engine.judge(target, source)
    assert found.verdict == verdict
    assert bool(found.metaphors) == (verdict == "metaphor")


def test_both_sides_are_expanded(engine):
    found = engine.judge("life", "a journey", count=10).metaphors
    assert any(m.target != "life" and m.source == "journey" for m in found)
    assert any(m.target == "life" and m.source != "journey" for m in found)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Life’s a journey!", "life is a journey"),
        ("MEMORIES ARE GHOSTS", "memories are ghosts"),
        ("my inbox is like a swamp", "my inbox is a swamp"),
        ("*grief* is anchor", "grief is an anchor"),
        ("deadline is cliff", "a deadline is a cliff"),
        ("“Grief is a house with no doors.”", "grief is a house with no doors"),
        ("AI is a genie", "AI is a genie"),
        ("scissors are jaws", "scissors are jaws"),
        ("I'm an island", "I am an island"),
    ],
)
def test_wording(engine, typed, text):
    assert engine.judge(*split_statement(typed)).text == text


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        ("a house with no doors", "house"),
        ("my mother's voice", "voice"),
        ("the kids' toys", "toy"),
        ("a long and winding road", "road"),
        ("a river running dry", "river"),
        ("black holes", "black hole"),
        ("a kind of weather", "weather"),
        ("leaves", "leaf"),
        ("children", "child"),
        ("physics", "physics"),
        ("taxes", "tax"),
        ("Jews", "jew"),
    ],
)
def test_head_nouns(lexicon, typed, lemma):
    assert read_phrase(typed, lexicon).lemma == lemma


def test_plurals_agree(engine):
    for metaphor in engine.propose("deadlines").metaphors:
        assert metaphor.text.startswith("deadlines are ") and " a " not in metaphor.text
        assert not metaphor.grounds[0].startswith("it ")


@given(
    st.lists(
        st.sampled_from(
            ["life", "Dogs", "is", "are", "like", "a", "my", "of", "'s", "’", "!", ",", "*", "😀", "I"]
        ),
        max_size=7,
    )
)
def test_any_words_are_answered_or_refused_politely(engine, words):
    try:
        target, source = split_statement(" ".join(words))
        assert (engine.judge(target, source) if source is not None else engine.propose(target)).topic.lemma
    except WordbridgeError as error:
        assert error.code in ("bad_input", "unknown_word")


@pytest.mark.parametrize(
    ("target", "source"),
    [("immigrants", "rats"), ("women", "snakes"), ("Muslims", "a bomb"), ("gay people", "a disease")],
)
def test_demeaning_metaphors_are_refused(engine, target, source):
    with pytest.raises(Refused):
        engine.judge(target, source)


@pytest.mark.parametrize("group", ["immigrants", "women", "a Jew", "black people", "old men"])
def test_groups_draw_no_slight(engine, lexicon, group):
    found = engine.propose(group, count=10).metaphors
    assert found
    for metaphor in found:
        assert lexicon.offensive.is_kind(metaphor.source)
        assert not lexicon.offensive.is_loaded(f"{metaphor.source} {metaphor.grounds[0]}")


def test_jankowiaks_triples(engine, shared):
    right, more_apt, _ = evaluate.triples(engine, shared / "data").values()
    assert right >= 0.65 and more_apt >= 0.8


@pytest.mark.parametrize("name", ["isa.txt", "isa.tsv.gz"])
def test_an_operators_isa_counts(borrowed_data, tmp_path, name):
    text = "\ufeffMy counts\r\nconcept\tinstance\tcount\r\n\r\n"
    text += "Ocean\tgrief\t3\r\nocean\tgrief\t3\r\nstone\tgrief\t1\r\ndeadline\tzumba\t9\r\n"
    (tmp_path / name).write_bytes(gzip.compress(text.encode()) if name.endswith("gz") else text.encode())
    engine = Wordbridge(borrowed_data, isa_file=tmp_path / name).metaphors
    assert engine.concepts.is_literally("grief", "ocean") and not engine.concepts.is_literally(
        "grief", "stone"
    )
    assert "ocean" not in sources(engine.propose("grief", count=50))
    assert engine.concepts.parents("zumba") == {engine.concepts.of("deadline").node: True}


def test_a_bad_row_of_counts_is_named(borrowed_data, tmp_path):
    (tmp_path / "isa.txt").write_text("fruit\tapple\t9\nfruit,pear,3\n")
    with pytest.raises(SetupFailed, match="line 2: expected concept<TAB>"):
        Wordbridge(borrowed_data, isa_file=tmp_path / "isa.txt").prepare("metaphor")
