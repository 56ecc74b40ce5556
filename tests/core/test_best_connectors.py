import random
import re
from statistics import mean

import pytest

from training.connectors import evaluate, gold
from wordbridge.errors import UnknownWord


@pytest.fixture(scope="module")
def connect(engines):
    return engines.connector().connect


@pytest.fixture(scope="module")
def prompts(engines):
    rng = random.Random(1)
    return [engines.prompts.draw(rng) for _ in range(100)]


def words(answer):
    return [found.word for found in (*answer.connectors, *answer.figurative)]


@pytest.mark.parametrize(
    ("anchors", "expected"),
    [
        (("bee", "toast"), "honey"),
        (("piano", "lock"), "key"),
        (("wolves", "moon"), "howl"),
        (("cow", "cheese", "baby"), "milk"),
    ],
)
def test_the_obvious_link_comes_early(connect, anchors, expected):
    assert expected in words(connect(*anchors))[:3]


def test_every_answer_is_full_ordered_and_clean(connect, prompts, lexicon):
    for anchors in prompts:
        answer = connect(*anchors)
        assert len(answer.connectors) == 10 and answer.figurative
        assert [c.score for c in answer.connectors] == sorted(
            (c.score for c in answer.connectors), reverse=True
        )
        lemmas = [lemma for word in (*words(answer), *anchors) for lemma in lexicon.words.lemmas(word)]
        assert len(set(lemmas)) == len(lemmas)
        assert all(re.fullmatch("[a-z]{3,}", word) for word in words(answer))


def test_answers_are_tied_to_both_sides(connect, prompts):
    ours, added = (
        [found for pair in prompts for found in connect(*pair, method=method).connectors[:5]]
        for method in ("best", "addition")
    )
    assert mean(c.spread for c in ours) <= mean(c.spread for c in added) / 2
    assert mean(min(c.similarities) for c in ours) >= mean(min(c.similarities) for c in added)


@pytest.mark.parametrize(
    ("file", "least"), [("connector/clues.tsv", 0.28), ("codenames_duet/two_targets.tsv", 0.25)]
)
def test_peoples_clues_are_found(engines, shared, file, least):
    assert (
        evaluate.share_of_clues(engines.connector(), "best", gold.clues(shared / "data/connect" / file))
        >= least
    )


def test_quotes_in_reasons_are_wordnets_own(connect, prompts, lexicon):
    ties = [(c.word, tie) for pair in prompts for c in connect(*pair).connectors for tie in c.ties]
    quoted = [(word, tie) for word, tie in ties if tie.evidence in ("definition", "example")]
    assert len(quoted) > 20
    for word, tie in quoted:
        synsets = [
            s.synset
            for lemma in (word, *lexicon.words.lemmas(tie.anchor))
            for s in lexicon.wordnet.senses(lemma)
        ]
        texts = [re.sub(r"\s*\([^()]*\)", "", s.definition) for s in synsets] + [
            e for s in synsets for e in s.examples
        ]
        quote = re.search("“…?(.*?)…?”$", tie.text)[1]
        assert any(quote in " ".join(text.split()) for text in texts)


def test_no_forms_of_the_anchors(connect):
    assert not {"sunny", "sunshine", "sunlight", "run", "runner"} & set(
        words(connect("sun", "running", count=50))
    )


def test_one_form_of_each_word(connect):
    assert len({"warm", "warmth", "warmer"} & set(words(connect("flame", "caring", count=30)))) == 1


def test_no_names(connect):
    assert not {"paris", "france", "london", "john"} & set(words(connect("eiffel", "capital", count=50)))


def test_pages_continue_each_other(connect):
    pages = [found for page in (1, 2) for found in connect("river", "time", page=page).connectors]
    assert [c.word for c in pages] == [c.word for c in connect("river", "time", count=20).connectors]


def test_avoid_covers_every_form(connect):
    assert "key" not in words(connect("piano", "lock", avoid=["Keys"]))


@pytest.mark.parametrize("pos", ["noun", "verb", "adjective", "adverb"])
def test_part_of_speech(connect, lexicon, pos):
    found = words(connect("river", "time", pos=pos))
    assert found and all(pos in lexicon.words[word].lemmas or word not in lexicon.wordnet for word in found)


@pytest.mark.parametrize(
    "word", ["email", "penguin", "selfie", "doomscrolling", "wi-fi", "paris", "god", "death", "sex"]
)
def test_words_that_must_work(connect, word):
    assert len(connect(word, "winter").connectors) == 10


@pytest.mark.parametrize(
    ("typed", "meant"), [("flmae", "flame"), ("freind", "friend"), ("definately", "definitely")]
)
def test_typos(connect, typed, meant):
    with pytest.raises(UnknownWord) as caught:
        connect(typed, "winter")
    assert caught.value.suggestions[0] == meant


def test_prompts_follow_the_paper(prompts, lexicon):
    for noun, theme in prompts:
        assert lexicon.words[noun].concreteness >= 3.5
        assert sum(sense.synset.pos == "noun" for sense in lexicon.wordnet.senses(noun)) <= 4
        assert lexicon.vectors.vector(noun) @ lexicon.vectors.vector(theme) < 0.4
