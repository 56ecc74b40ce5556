import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordbridge.creativity.pairs import Pair
from wordbridge.creativity.partners import Partners
from wordbridge.errors import BadInput, Refused, TooLong, UnknownWord


@pytest.fixture(scope="module")
def spark(engines):
    return engines.spark


@pytest.mark.parametrize(
    ("words", "level", "is_figurative"),
    [("bitter cold", "cliché", True), ("wooden spoon", None, False), ("arthritic staircase", "fresh", True)],
)
def test_the_scale(spark, words, level, is_figurative):
    rating = spark.rate(*words.split()).rating
    assert rating.level == level or (level is None and rating.level in ("plain", "cliché"))
    assert (rating.figurative > 0.5) == is_figurative


@pytest.mark.parametrize("nonsense", ["hexagonal mortgage", "gingival staircase", "deductible pebble"])
def test_rare_is_not_creative(spark, nonsense):
    assert (
        spark.rate(*nonsense.split()).rating.creativity
        < 0.4
        < spark.rate("sulking", "staircase").rating.creativity
    )


@pytest.mark.parametrize("words", [("deafening", "silence"), ("fragile", "peace")])
def test_either_order(spark, words):
    assert spark.rate(*words) == spark.rate(*words[::-1])


def test_the_measures_agree_with_their_definitions(spark):
    common, rare = (spark.rate(word, "coffee").measures for word in ("strong", "ancestral"))
    assert common["pmi"] > rare["pmi"] and common["frequency"] > rare["frequency"]
    assert common["kl_pair_first"] > 0 and 0 <= common["mutual_information"] <= 1
    assert spark.rate("cruel", "kindness").measures["sentiment_difference"] == 2


@settings(max_examples=15)
@given(
    st.lists(
        st.sampled_from(
            ["the", "of", "running", "quickly", "blue", "x-ray", "3d", "dog's", "Paris", "doomscrolling"]
        ),
        min_size=2,
        max_size=2,
    )
)
def test_any_two_words_get_finite_scores(spark, words):
    found = spark.rate(*words)
    assert 0 <= found.rating.creativity <= 1 and 0 <= found.novelty <= 3
    assert all(map(math.isfinite, found.measures.values()))


@pytest.mark.parametrize("word", ["silence", "gazebo", "kettles", "brittle", "devour"])
def test_suggestions(spark, word):
    found = spark.suggest(word)
    assert len(found.fresh) >= 3 and not set(found.fresh) & set(found.worn)
    assert all(found.word in pair.words for pair in found.fresh)


@pytest.mark.parametrize("group", ["muslims", "jew", "mexican", "lesbians"])
def test_a_group_borrows_no_partners(spark, group):
    assert not spark.suggest(group).fresh


def test_all_bundled_partners_may_be_volunteered(lexicon):
    assert all(map(lexicon.offensive.may_volunteer, {written.pair.partner for written in Partners()}))


def test_a_text_gives_all_three_relations_however_it_is_typed(spark):
    text = "The pale moon swallowed the road."
    wanted = {
        Pair("pale", "moon", "modifier"),
        Pair("swallowed", "moon", "subject"),
        Pair("swallowed", "road", "object"),
    }
    for typed in (text, text.upper(), text.title().replace(" Swallowed", "\r\nSwallowed")):
        assert {marked.rating.pair for marked in spark.review(typed)} == wanted


def test_refusals(spark):
    with pytest.raises(Refused):
        spark.rate("lazy", "mexicans")
    with pytest.raises(UnknownWord, match="thunder"):
        spark.rate("velvet", "thnuder")
    with pytest.raises(TooLong):
        spark.review("word " * 1000)


def test_people_get_nothing_suggestive_and_adverbs_no_noun(spark):
    assert not any(
        pair.partner in ("unbutton", "unwrap", "secondhand") for pair in spark.suggest("schoolgirl").fresh
    )
    assert spark.suggest("softly").word == "soft"
    with pytest.raises(BadInput, match="Emily"):
        spark.suggest("emily")


def test_an_insult_gets_no_more_and_nothing_suggestive_is_borrowed(spark):
    assert not spark.suggest("bastard").worn
    assert {pair.partner for pair in spark.suggest("selfie").fresh}.isdisjoint({"unbutton", "uncork"})
