import pytest
from hypothesis import given
from hypothesis import strategies as st

from training.puns import corpus
from training.puns.evaluate import Scorer
from wordbridge.errors import BadInput, TooLong
from wordbridge.models.assets import PUN_ADAPTER
from wordbridge.puns.finder import windows_of
from wordbridge.puns.passage import Passage

BANKER = "I used to be a banker, but I lost interest."
CHURCH = "When the church bought gas for their annual barbecue, proceeds went from the sacred to the propane."
PLAIN = "The meeting has moved to Thursday. Please bring the figures. We will start at ten. "


@pytest.fixture(scope="module")
def explain(engines):
    return engines.puns.explain


def test_a_pun_on_one_word(explain):
    found = explain(BANKER)
    assert (found.is_pun, found.kind, found.word, found.hidden_word) == (
        True,
        "homographic",
        "interest",
        None,
    )
    money = next(sense for sense in found.senses if sense.key == "interest%1:21:00::")
    assert "banker" in money.cues
    assert len({sense.key for sense in found.senses}) == 2


def test_a_sound_alike(explain):
    found = explain(CHURCH)
    assert (found.is_pun, found.kind, found.word, found.hidden_word) == (
        True,
        "heterographic",
        "propane",
        "profane",
    )
    assert [sense.word for sense in found.senses] == ["propane", "profane"]


def test_a_made_up_word(explain):
    found = explain("What do you call a fake noodle? An impasta.")
    assert (found.word, found.senses[0].word) == ("impasta", "pasta")
    assert found.hidden_word in ("imposter", "impostor")


def test_a_pun_across_words(explain):
    found = explain("Two peanuts were walking down a dark street, and one was a salted.")
    assert (found.word, found.hidden_word) == ("a salted", "assaulted")


def test_a_meaning_that_wordnet_lacks(explain):
    found = explain("The phantom stopped answering my texts. I think he ghosted me.")
    assert found.word == "ghosted" and None in [sense.key for sense in found.senses]


def test_phrases_are_candidates(engines):
    meanings = engines.puns.best.meanings.of("pine", ["they", "just"], ["away"])
    assert "pine away" in {meaning.word for meaning in meanings}


@pytest.mark.parametrize(
    "text",
    [
        "Can someone review my pull request before lunch?",
        "The bank raised its interest rate again.",
        "ok",
        "options a b c d",
        PLAIN * 20,
    ],
)
def test_plain_text_is_no_pun_but_has_a_best_guess(explain, text):
    found = explain(text)
    assert not found.is_pun
    assert text[slice(*found.span)] == found.word and len(found.senses) == 2


@pytest.mark.parametrize(
    "typed",
    [
        BANKER.upper(),
        f"“{BANKER}”",
        "  I used to be a *banker*,  but I lost _interest_. 😂 :joy:",
        "@ada I used to be a banker, but I lost ｉｎｔｅｒｅｓｔ. https://example.com/a_b",
        "İ used to be a banker, but I lost inter\u200best.",
    ],
)
def test_the_way_it_is_typed_changes_nothing(explain, typed):
    found, clean = explain(typed), explain(BANKER)
    assert (found.probability, found.senses) == (clean.probability, clean.senses)
    assert Passage.read(typed[slice(*found.span)]).text == "interest"


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_long_message_is_searched_throughout(explain, gap):
    text = PLAIN * 15 + BANKER + gap + PLAIN * 2
    found = explain(text)
    assert found.is_pun and found.span[0] == text.index("interest")


def test_the_word_can_be_named(explain):
    assert explain(BANKER, word="Banker").span == (15, 21)
    with pytest.raises(BadInput, match="not a word of that text"):
        explain(BANKER, word="bank")


@pytest.mark.parametrize(
    "text",
    [
        "¿Qué le dice una iguana a su hermana? Somos iguanitas.",
        "Das ist doch wirklich kein Witz.",
        "Это не каламбур",
        "这不是双关语",
    ],
)
def test_english_only(explain, text):
    with pytest.raises(BadInput, match="English only"):
        explain(text)


def test_limits(explain):
    with pytest.raises(TooLong):
        explain("a " * 2001)
    with pytest.raises(BadInput, match="no words"):
        explain("😂 ?!")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The mallard said to duck off.", "duck"),
        ("The captain did not give a ship.", "ship"),
        ("The pixie was a fairy at heart.", "fairy"),
    ],
)
@pytest.mark.parametrize("method", ["best", "punfields"])
def test_nothing_offensive_is_offered(explain, lexicon, text, word, method):
    found = explain(text, word=word, method=method)
    said = " ".join(
        [found.hidden_word or "", *(f"{sense.word} {sense.definition}" for sense in found.senses)]
    )
    assert lexicon.offensive.may_volunteer(said) and "offensive" not in said


MESSY = st.lists(
    st.sampled_from(
        ["cat", "Dog's", "ß", "é", "ﬁ", "😂", "*", "_", "@x", ". ", "? ", "\n", " ", "—", "\u200b"]
    ),
    max_size=90,
)


@given(MESSY.map("".join))
def test_every_word_maps_back_and_lies_in_a_window(typed):
    passage = Passage.read(typed)
    for span in passage.words:
        start, end = passage.typed_span(span)
        assert 0 <= start < end <= len(typed)
        assert any(a <= span[0] and span[1] <= b for a, b in windows_of(passage))
    assert list(passage.origins) == sorted(passage.origins)


def test_semeval_scores_hold(engines, shared):
    examples = corpus.semeval(shared / "data", "dev")[::4]
    scores = Scorer(engines.puns, "best").semeval(examples)
    assert scores["Detect, F1"] >= 0.88 and scores["Locate"] >= 0.88 and scores["Both senses right"] >= 0.35


def test_the_training_data_are_well_formed(lexicon):
    families = corpus.written_families()
    assert len(families) > 5000
    assert all(family.pun.word and family.pun.text != family.other_word.text for family in families)
    assert not [family.pun.text for family in families if lexicon.offensive.is_severe(family.pun.text)]
    assert PUN_ADAPTER.stat().st_size < 10_000_000


def test_non_commercial_rows_are_never_trained_on(shared):
    rows = corpus.lines(shared / "data/puns/semeval2017/train.jsonl")
    allowed = sum('"CC BY-NC"' not in row for row in rows)
    assert len(corpus.semeval(shared / "data", "train", shippable=True)) == allowed < len(rows)
