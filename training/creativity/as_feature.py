"""Does the spark score improve `metaphor`'s ranking, or `connect`'s figurative list?"""

import argparse
import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from training.connectors.gold import clues
from training.creativity.corpus import OURS
from wordbridge import Wordbridge, WordbridgeError
from wordbridge.creativity.pairs import Pair, readings

Row = tuple[str, float, list[Pair], bool]
"""The question, the engine's own score, the pairs to rate, and whether the answer is a good one."""


def metaphor_rows(bridge: Wordbridge) -> list[Row]:
    """Good answers are those that a model judged apt."""
    judged: dict[str, dict[str, bool]] = {}
    for row in (OURS.parent / "judged_metaphors.tsv").read_text(encoding="utf-8").splitlines():
        topic, source, _, verdict = row.split("\t")
        judged.setdefault(topic, {})[source] = verdict == "1"
    rows = []
    for topic in random.Random(0).sample(sorted(judged), 400):
        try:
            found = bridge.metaphors.propose(topic, count=30).metaphors
        except WordbridgeError:
            continue
        rows += [
            (topic, m.probability, [Pair(m.source, topic, "modifier")], judged[topic][m.source])
            for m in found
            if m.source in judged[topic]
        ]
    return rows


def connector_rows(bridge: Wordbridge, data: Path) -> list[Row]:
    """Good answers are those that someone gave as a clue."""
    return [
        (
            " ".join(anchors),
            np.log(found.score),
            [readings(found.word, a, bridge.lexicon)[0] for a in anchors],
            found.word in given,
        )
        for anchors, given in clues(data / "connect/connector/clues.tsv").items()
        for page in (1, 2)
        for found in bridge.connector().connect(*anchors, page=page).figurative
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    bridge, data = Wordbridge(), parser.parse_args().data
    print("| Answers | AUC without spark | With it |\n|---|---|---|")
    for name, rows in (("metaphor", metaphor_rows(bridge)), ("connect", connector_rows(bridge, data))):
        questions, scores, pairs, is_good = zip(*rows, strict=True)
        flat = [pair for each in pairs for pair in each]
        ratings = bridge.spark.rater.rate(flat, bridge.spark.expectation.lifts(flat))
        spark = np.reshape([rating.creativity for rating in ratings], (len(rows), -1)).mean(axis=1)
        found = [
            cross_val_predict(
                LogisticRegression(),
                features,
                is_good,
                groups=questions,
                cv=GroupKFold(5),
                method="decision_function",
            )
            for features in (np.c_[list(scores)], np.c_[scores, spark])
        ]
        print(
            f"| `{name}` ({len(rows)}) | {' | '.join(f'{roc_auc_score(is_good, each):.3f}' for each in found)} |"
        )


if __name__ == "__main__":
    main()
