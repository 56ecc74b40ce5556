"""The paper's further experiments: python -m training.puns.evaluate_punfields DATA_FOLDER

Prints the classifiers of its Table 3, and both its runs at finding the senses.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer, StandardScaler
from sklearn.svm import SVC

from training.puns import corpus
from training.puns.corpus import Example
from training.puns.evaluate import both_right
from training.puns.train_punfields import training_examples, vectors
from wordbridge import Wordbridge
from wordbridge.lexicon.assets import NLTK_DATA
from wordbridge.lexicon.text import Span
from wordbridge.lexicon.wordnet import Sense
from wordbridge.puns.build.roget import brown_sentences
from wordbridge.puns.passage import Passage
from wordbridge.puns.punfields.method import PunFields

CLASSIFIERS = (
    (None, "SVM, linear kernel", SVC(kernel="linear")),
    (None, "SVM, polynomial kernel", SVC(kernel="poly", gamma="auto")),
    (None, "SVM, RBF kernel", SVC(gamma="auto")),
    (None, "SVM, linear kernel, normalised", make_pipeline(Normalizer(), SVC(kernel="linear"))),
    ("homographic", "SVM, RBF kernel", SVC(gamma="auto")),
    ("homographic", "Multinomial naive Bayes", MultinomialNB()),
    (
        "homographic",
        "Logistic regression, standardised",
        make_pipeline(StandardScaler(), LogisticRegression()),
    ),
    ("heterographic", "SVM, RBF kernel", SVC(gamma="auto")),
    ("heterographic", "Logistic regression", LogisticRegression(max_iter=1000)),
)
WINDOWS = {"verb": (0, 3), "adjective": (0, 2)}
OTHER_WINDOW = (2, 2)

Run = Callable[[Passage, Span], tuple[Sense | None, Sense | None]]


def contexts(words: list[str], place: int, pos: str) -> Iterator[tuple[int, str]]:
    left, right = WINDOWS.get(pos, OTHER_WINDOW)
    for offset in range(-left, right + 1):
        if offset and 0 <= place + offset < len(words):
            yield offset, words[place + offset]


class BrownContexts:
    """The paper's second run for sound-alikes: the hidden word is what Brown has in the same context."""

    def __init__(self, nltk_data: Path) -> None:
        self._sentences = list(brown_sentences(nltk_data))
        self._places: dict[str, list[tuple[int, int]]] = {}
        for number, sentence in enumerate(self._sentences):
            for place, (word, _) in enumerate(sentence):
                self._places.setdefault(word, []).append((number, place))

    def word_in(self, context: list[tuple[int, str]]) -> str | None:
        """The word whose use matches most of the window."""
        matches = Counter(
            (n, place - offset) for offset, word in context for n, place in self._places.get(word, ())
        )
        for (number, place), _ in matches.most_common(200):
            if 0 <= place < len(self._sentences[number]) and self._sentences[number][place][1] != "other":
                return self._sentences[number][place][0]
        return None


def runs(method: PunFields, brown: BrownContexts) -> dict[tuple[str, str], Run]:
    def homographic(*, use_lesk: bool) -> Run:
        def run(passage: Passage, span: Span) -> tuple[Sense | None, Sense | None]:
            groups = method.groups(method.fields.items(passage.text), heterographic=False)
            return method.homographic_senses(passage, passage.at(span), groups, use_lesk=use_lesk)

        return run

    def by_thesaurus(passage: Passage, span: Span) -> str | None:
        return method.hidden_word(
            passage.at(span), method.groups(method.fields.items(passage.text), heterographic=True)
        )

    def by_brown(passage: Passage, span: Span) -> str | None:
        tokens = method.fields.tagged(passage.text)
        place = next(place for place, token in enumerate(tokens) if token.span[1] > span[0])
        return brown.word_in(
            list(contexts([passage.at(token.span) for token in tokens], place, tokens[place].pos))
        )

    def heterographic(hidden: Callable[[Passage, Span], str | None]) -> Run:
        return lambda p, span: (
            method.by_lesk(p, method.senses(p.at(span))),
            method.by_lesk(p, method.senses(hidden(p, span) or "")),
        )

    return {
        ("homographic", "commonest sense"): homographic(use_lesk=False),
        ("homographic", "Lesk"): homographic(use_lesk=True),
        ("heterographic", "thesaurus and Damerau-Levenshtein"): heterographic(by_thesaurus),
        ("heterographic", "Brown contexts"): heterographic(by_brown),
    }


def is_right(run: Run, example: Example) -> bool:
    passage = Passage.read(example.text)
    return both_right(
        [sense and sense.key for sense in run(passage, passage.span_of_typed(example.span))], example
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, bridge = parser.parse_args().data, Wordbridge()
    method = bridge.puns.punfields
    training = vectors(training_examples(data), method.fields)
    print("| Puns | Classifier | Precision | Recall | F1 |\n|---|---|---|---|---|")
    for subset, name, classifier in CLASSIFIERS:
        features, labels = vectors(corpus.semeval(data, "dev", subset), method.fields)
        scores = precision_recall_fscore_support(
            labels, classifier.fit(*training).predict(features), average="binary"
        )
        print(f"| {subset or 'both'} | {name} |", " | ".join(f"{score:.2f}" for score in scores[:3]), "|")
    print("\n| Puns | Second sense by | Both senses right |\n|---|---|---|")
    for (subset, name), run in runs(method, BrownContexts(bridge.data.ensure(NLTK_DATA))).items():
        examples = [e for part in ("train", "dev") for e in corpus.semeval(data, part, subset) if e.senses]
        print(f"| {subset} | {name} | {mean(is_right(run, example) for example in examples):.3f} |")


if __name__ == "__main__":
    main()
