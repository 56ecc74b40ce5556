import pytest

from training.puns import corpus, train_punfields
from wordbridge.puns.passage import Passage
from wordbridge.puns.punfields.fields import Item
from wordbridge.puns.punfields.target import Groups, groups_of, heterographic_rates, homographic_rates

BANKER = "I used to be a banker, but I lost interest."
TABLE_1 = [
    Item("use", "verb", 2, frozenset({24, 30})),
    Item("be", "verb", 4, frozenset({0, 19})),
    Item("banker", "noun", 6, frozenset({31, 30})),
    Item("lose", "verb", 9, frozenset({21, 26, 30, 19})),
    Item("interest", "noun", 10, frozenset({30, 25, 24, 7, 31, 16, 1})),
]


@pytest.fixture(scope="module")
def method(engines):
    return engines.puns.punfields


def by_lemma(rates):
    return {item.lemma: rate for item, rate in rates.items()}


def test_table_2(method):
    printed = [
        1,
        1,
        0,
        0,
        0,
        0,
        0,
        1,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        1,
        0,
        0,
        2,
        0,
        1,
        0,
        0,
        2,
        1,
        1,
        0,
        0,
        0,
        4,
        2,
        0,
        0,
    ]
    assert method.fields.vector(TABLE_1)[:34] == printed


def test_table_4():
    groups = groups_of(TABLE_1)
    assert (list(groups.a), list(groups.b)) == ([30], [19, 24, 31])
    printed = {"be": 1.352, "lose": 6.084, "use": 1.352, "interest": 20.08, "banker": 6.024}
    assert by_lemma(homographic_rates(groups)) == pytest.approx(printed)


def test_table_5():
    a = [
        ("propane", "noun", 18),
        ("annual", "adjective", 8),
        ("gas", "noun", 5),
        ("barbecue", "noun", 9),
        ("go", "verb", 12),
    ]
    b = [("sacred", "verb", 15), ("church", "noun", 3), ("proceeds", "noun", 11), ("buy", "verb", 4)]
    groups = Groups(*({0: [Item(*row, frozenset()) for row in rows]} for rows in (a, b)))
    printed = [18.072, 2.096, 5.02, 9.036, 8.112, 10.14, 3.012, 11.044, 2.704]
    assert list(heterographic_rates(groups).values()) == pytest.approx(printed)


def test_the_thesaurus(method):
    fields = method.fields
    assert len(fields.names) == 39
    assert "Possessive relations" in [fields.names[section] for section in fields.sections("banker")]
    assert "Form" in [fields.names[section] for section in fields.sections("spongy")]  # head 252a
    assert "matter of fact" in [item.lemma for item in fields.items("it was a matter of fact")]


def test_the_banker_joke(engines):
    found = engines.puns.explain(BANKER, method="punfields")
    assert found.word == "interest"
    assert found.senses[0].key != found.senses[1].key
    assert {"banker", "interest"} <= set(found.fields["Possessive relations"])


def test_the_hidden_word_is_the_nearest_in_the_b_field(method):
    religion = {section: [] for section in method.fields.sections("sacrilege")}
    assert method.hidden_word("propane", Groups({}, religion)) == "profane"


def test_the_shipped_svm_is_scikit_learns(method, shared):
    fitted = train_punfields.fit(shared / "data", method.fields)
    texts = [Passage.read(example.text).text for example in corpus.semeval(shared / "data", "dev")[:50]]
    vectors = [method.fields.vector(method.fields.items(text)) for text in texts]
    assert list(map(method.decision, vectors)) == pytest.approx(fitted.decision_function(vectors), abs=0.01)
