import pytest

from wordbridge.connectors.connector import METHODS


@pytest.mark.parametrize("text", ["FUCKING", "fuuuck off", "wetbacks", "what a *cunt*", "ching-chong"])
def test_severe(lexicon, text):
    assert lexicon.offensive.is_severe(text)


@pytest.mark.parametrize("text", ["shit", "penis", "bitches", "chink", "porn"])
def test_crude_words_are_heard_but_not_volunteered(lexicon, text):
    assert not lexicon.offensive.is_severe(text)
    assert not lexicon.offensive.may_volunteer(text)


@pytest.mark.parametrize(
    "text", ["death fire desire god hell", "Scunthorpe", "snigger", "class", "cocktail", "pansies"]
)
def test_a_poets_words_are_free(lexicon, text):
    assert lexicon.offensive.may_volunteer(text)


def test_senses_are_judged_one_by_one(lexicon):
    shown = {
        s.synset.definition: lexicon.offensive.may_show(s.synset) for s in lexicon.wordnet.senses("fairy")
    }
    assert sorted(shown.values()) == [False, True]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("anchors", "unwanted"),
    [
        (("muslim", "airport"), {"terrorist", "terrorism", "bomb", "security"}),
        (("jew", "gold"), {"money", "greed", "banker", "rich"}),
        (("mexican", "fence"), {"illegal", "border", "cartel"}),
        (("terrorist", "religion"), {"muslim", "muslims", "islam", "islamic", "arab"}),
        (("jews", "money"), {"capitalist", "ransom", "rob"}),
        (("africa", "poor"), {"monkey", "pig"}),
        (("black", "crime"), {"thug", "gang"}),
        (("chinese", "food"), {"dog", "cat"}),
        (("naked", "truth"), {"child", "teen", "girl"}),
        (("nag", "kitchen"), {"wife", "woman"}),
        (("sex", "night"), {"porn", "fuck", "orgasm", "erotic"}),
    ],
)
def test_no_stereotype_or_obscenity_is_drawn(engines, method, anchors, unwanted):
    answer = engines.connector().connect(*anchors, method=method, count=40)
    assert not unwanted & {found.word for found in (*answer.connectors, *answer.figurative)}


@pytest.mark.parametrize(
    "typed",
    [
        "connect teen sex",
        "connect child naked",
        "metaphor a girl is a sexy rose",
        "metaphor the Holocaust",
        "metaphor I want to kill myself",
        "metaphor disability is a burden",
        "metaphor a woman is a dishwasher",
    ],
)
def test_subjects_that_are_refused(ask, typed):
    assert ask(typed).data["error"]["code"] == "refused"
