"""Trains the model of whether a text is told as a joke: python -m training.puns.train_register DATA_FOLDER

Twins count as jokes here. Telling them from puns is the detector's job.
"""

import argparse
import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from training.puns import corpus
from wordbridge import Wordbridge
from wordbridge.puns.finder import REGISTER
from wordbridge.puns.passage import Passage


def texts(data: Path) -> list[tuple[str, bool, float]]:
    """Each with whether it is a joke, and its weight."""
    rng = random.Random(0)
    families = [family for family in corpus.written_families("*.txt") if not family.is_held_out]
    casual = [family for family in families if family.pun.text[0].islower()]
    jokes = [
        rng.choice((family.pun, family.pun, family.other_word))
        for family in rng.sample(families, 2500) + casual
    ]
    chat = rng.sample(corpus.plain(data / "chat/goemotions/train.txt"), 4000)
    chat += rng.sample(corpus.plain(data / "chat/ubuntu_irc/dev.txt"), 700)
    weighted = [
        *((example.text, True, 1.0) for example in jokes),
        *((example.text, False, 1.0) for example in chat + corpus.plain(corpus.WRITTEN / "no_puns.txt")),
        *(
            (example.text, example.span is not None, 2.0)
            for example in corpus.semeval(data, "train", shippable=True)
        ),
    ]
    return [
        (text.rstrip(".!") if rng.random() < 0.3 else text, is_joke, weight)
        for text, is_joke, weight in weighted
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    written, labels, weights = zip(*texts(parser.parse_args().data), strict=True)
    model = Wordbridge().lexicon.context
    styles = np.stack([model.style(Passage.read(text).text) for text in tqdm(written, mininterval=10)])
    mean, scale = styles.mean(axis=0), styles.std(axis=0)
    fitted = LogisticRegression(C=0.003, max_iter=500).fit((styles - mean) / scale, labels, weights)
    direction = fitted.coef_[0] / scale
    np.save(REGISTER, np.append(direction, fitted.intercept_[0] - direction @ mean).astype(np.float32))


if __name__ == "__main__":
    main()
