"""The novelty model: a Gaussian process over the gold-scored pairs."""

from pathlib import Path

import numpy as np

from training.creativity import corpus
from wordbridge.arrays import Floats
from wordbridge.creativity import novelty
from wordbridge.creativity.engine import Spark
from wordbridge.creativity.pairs import readings
from wordbridge.lexicon.lexicon import Lexicon

_NOISE = 0.3


class Process:
    def __init__(self, data: Path, lexicon: Lexicon) -> None:
        spark, scored = Spark(lexicon), corpus.novelty_rows(data / "metaphor_novelty" / "dev.tsv")
        pairs = [readings(*words, lexicon)[0] for words, _ in scored]
        self.scores = np.array([score for _, score in scored])
        self.groups = np.unique([" ".join(words) for words, _ in scored], return_inverse=True)[1]
        self.summaries = novelty.summary(spark.rater.outputs(pairs, spark.expectation.lifts(pairs)))
        self._rows = novelty.vector_rows(pairs, lexicon)
        vectors = novelty.vectors_at(self._rows, lexicon)
        self._centred = self.summaries - self.summaries.mean(axis=0)
        # The rater's two novelty outputs are expected to matter most, and alike.
        together = np.array([0, 0, 0, 0, 0, 2, 1]) / (self._centred @ [0, 0, 0, 0, 0, 2, 1]).std()
        self._prior = 0.1 * np.outer(together, together) + np.diag(0.002 / self._centred.var(axis=0))
        kernel = self._centred @ self._prior @ self._centred.T + novelty.likeness(vectors, vectors)
        self._inverse = np.linalg.inv(kernel + _NOISE * np.eye(len(kernel)))
        self._pulls = self._inverse @ (self.scores - self.scores.mean())

    def left_out(self, groups: Floats) -> Floats:
        """Each row's prediction from all the rows outside its group."""
        predicted = np.zeros(len(groups))
        for rows in (np.flatnonzero(groups == group) for group in set(groups)):
            predicted[rows] = self.scores[rows] - np.linalg.solve(
                self._inverse[np.ix_(rows, rows)], self._pulls[rows]
            )
        return predicted

    def save(self) -> None:
        weights = self._prior @ self._centred.T @ self._pulls
        bias = self.scores.mean() - self.summaries.mean(axis=0) @ weights
        np.savez_compressed(novelty.WEIGHTS, rows=self._rows, pulls=self._pulls, weights=weights, bias=bias)
