"""Compares the paper's models with ours, and correlates each measure with people's ratings."""

import argparse
import random
from pathlib import Path

import numpy as np
from scipy import stats
from sklearn.metrics import f1_score

from training.creativity import corpus
from training.creativity.corpus import Example
from training.creativity.novelty import Process
from training.creativity.papers_models import MODELS
from wordbridge import Wordbridge
from wordbridge.arrays import Bools, Floats
from wordbridge.creativity.pairs import Pair, readings
from wordbridge.creativity.partners import FRESH, TOO_FAR


def models(bridge: Wordbridge, data: Path) -> None:
    lexicon, spark = bridge.lexicon, bridge.spark

    def vectors(pairs: list[Pair]) -> Floats:
        return np.array([[lexicon.vector(pair.partner), lexicon.vector(pair.noun)] for pair in pairs])

    def taught(examples: list[Example], labels: list[bool | None]) -> tuple[Floats, Bools]:
        return vectors([each.pair for each in examples]), np.array(labels, bool)

    tsvetkov = corpus.adjective_pairs(data / "tsvetkov" / "train.tsv", lexicon)
    learned, held = ([each for each in tsvetkov if corpus.is_held_out(each) == out] for out in (False, True))
    written = random.Random(0).sample(
        [each for each in corpus.written(lexicon) if each.level != TOO_FAR], 4000
    )
    # The paper's task: creative or common.
    rivals = [
        readings(w[0], w[-1], lexicon)[0] for triple in corpus.triples("triples.tsv") for w in triple[:2]
    ]
    is_fresh, is_figurative = np.arange(len(rivals)) % 2 == 1, [each.is_figurative for each in held]
    figurative = taught(learned, [each.is_figurative for each in learned])
    fresh = taught(written, [each.level == FRESH for each in written])
    print(
        f"| Model | Figurative, F1 on {len(held)} | Fresh or cliché, accuracy on {len(rivals)} |\n|---|---|---|"
    )
    for name, fit in MODELS.items():
        f1 = f1_score(is_figurative, fit(*figurative)(vectors([each.pair for each in held])))
        print(f"| {name} | {f1:.3f} | {(fit(*fresh)(vectors(rivals)) == is_fresh).mean():.3f} |")
    ours = [
        spark.rater.rate(pairs, spark.expectation.lifts(pairs)) for pairs in ([e.pair for e in held], rivals)
    ]
    f1 = f1_score(is_figurative, [rating.figurative > 0.5 for rating in ours[0]])
    is_bold = np.array([sum(rating.chances[FRESH:]) > 0.5 for rating in ours[1]])
    print(f"| Ours | {f1:.3f} | {(is_bold == is_fresh).mean():.3f} |")


def targets(bridge: Wordbridge, data: Path) -> None:
    process = Process(data, bridge.lexicon)
    predictions = {
        "before the Gaussian process, which alone learns from these": process.summaries[:, -2:] @ [2, 1],
        "leaving out each pair": process.left_out(process.groups),
        "leaving out each row, though its pair may recur": process.left_out(np.arange(len(process.groups))),
    }
    print("\n| Measure | Score |\n|---|---|")
    for name, predicted in predictions.items():
        print(f"| Novelty, r, {name} | {np.corrcoef(predicted, process.scores)[0, 1]:.3f} |")
    pairs = [
        readings(w[0], w[-1], bridge.lexicon)[0] for triple in corpus.triples("triples.tsv") for w in triple
    ]
    scores = [
        rating.creativity for rating in bridge.spark.rater.rate(pairs, bridge.spark.expectation.lifts(pairs))
    ]
    print(
        f"| Triples whose fresh pair comes first | {(np.reshape(scores, (-1, 3)).argmax(axis=1) == 1).mean():.3f} |"
    )


def correlations(bridge: Wordbridge, data: Path) -> None:
    """The paper's Table 4, with its Benjamini-Hochberg adjustment."""
    scored, spark = corpus.by_pair(corpus.novelty_rows(data / "metaphor_novelty" / "dev.tsv")), bridge.spark
    pairs = [readings(*words, bridge.lexicon)[0] for words in scored]
    measures = [spark.expectation.measures(pair)[1] | spark.rater.features.measures(pair) for pair in pairs]
    tests = {
        name: stats.pearsonr([each[name] for each in measures], list(scored.values())) for name in measures[0]
    }
    adjusted = stats.false_discovery_control([test.pvalue for test in tests.values()])
    print(f"\n| Measure | r on {len(pairs)} pairs | p | Adjusted p |\n|---|---|---|---|")
    for (name, test), p in zip(tests.items(), adjusted, strict=True):
        print(f"| `{name}` | {test.statistic:.3f} | {test.pvalue:.1g} | {p:.1g} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    bridge, data = Wordbridge(), parser.parse_args().data / "creativity"
    for table in (models, targets, correlations):
        table(bridge, data)


if __name__ == "__main__":
    main()
