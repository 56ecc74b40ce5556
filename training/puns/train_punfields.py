"""Trains the SVM of PunFields: python -m training.puns.train_punfields DATA_FOLDER"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.svm import SVC

from training.puns import corpus
from training.puns.corpus import Example
from wordbridge import Wordbridge
from wordbridge.puns.passage import Passage
from wordbridge.puns.punfields.fields import Fields
from wordbridge.puns.punfields.method import SVM


def vectors(examples: list[Example], fields: Fields) -> tuple[np.ndarray, np.ndarray]:
    rows = [fields.vector(fields.items(Passage.read(example.text).text)) for example in examples]
    return np.array(rows), np.array([example.span is not None for example in examples])


def training_examples(data: Path) -> list[Example]:
    """As in the paper: as many puns as random sentences and proverbs."""
    public = corpus.semeval(data, "train", shippable=True)
    puns = [example for example in public if example.span] + [
        family.pun for family in corpus.written_families("*.txt")[::8]
    ]
    plain = [example for example in public if not example.span]
    chat = [e for e in corpus.plain(data / "chat/goemotions/train.txt") if 5 <= len(e.text.split()) <= 25]
    return puns + plain + chat[: len(puns) - len(plain)]


def fit(data: Path, fields: Fields) -> SVC:
    features, labels = vectors(training_examples(data), fields)
    # The default of the scikit-learn of 2017.
    return SVC(kernel="rbf", gamma=1 / features.shape[1]).fit(features, labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    svm = fit(parser.parse_args().data, Wordbridge().puns.punfields.fields)
    np.savez_compressed(
        SVM,
        support_vectors=svm.support_vectors_.astype(np.int16),
        dual_coefficients=svm.dual_coef_[0],
        intercept=svm.intercept_[0],
        gamma=svm.gamma,
    )


if __name__ == "__main__":
    main()
