"""How novel a pair is as a metaphor: the rater's outputs, corrected by what people said of like pairs."""

from collections.abc import Sequence

import numpy as np

from wordbridge.arrays import Floats, Ints, log_softmax
from wordbridge.creativity.pairs import Pair, dictionary_form
from wordbridge.creativity.partners import DATA, LEVELS
from wordbridge.lexicon.lexicon import Lexicon

WEIGHTS = DATA / "novelty.npz"
MOST_NOVEL = 3.0


def vector_rows(pairs: Sequence[Pair], lexicon: Lexicon) -> Ints:
    words = [word for pair in pairs for word in dictionary_form(pair, lexicon).words]
    return lexicon.vectors.words.rows(words).reshape(-1, 2)


def vectors_at(rows: Ints, lexicon: Lexicon) -> Floats:
    return np.asarray(lexicon.vectors.matrix[rows] * (rows >= 0)[..., None])


def likeness(pairs: Floats, others: Floats) -> Floats:
    """A kernel between pairs of word vectors, in either order. Sharing one word counts, and both much more."""
    a, b, c, d = (np.exp(2 * (pairs[:, i] @ others[:, j].T - 1)) for i, j in ((0, 0), (1, 1), (0, 1), (1, 0)))
    return np.asarray(0.01 * (a + b + c + d) + 0.15 * (a * b + c * d))


def summary(outputs: Floats) -> Floats:
    levels, rest = np.split(outputs, [len(LEVELS)], axis=-1)
    return np.concatenate([np.exp(log_softmax(levels)), rest], axis=-1)


class Novelty:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        with np.load(WEIGHTS) as saved:
            self._known, self._pulls = vectors_at(saved["rows"], lexicon), saved["pulls"]
            self._weights, self._bias = saved["weights"], saved["bias"]

    def of(self, pair: Pair, outputs: Floats) -> float:
        vectors = vectors_at(vector_rows([pair], self._lexicon), self._lexicon)
        score = (
            summary(outputs) @ self._weights + self._bias + likeness(vectors, self._known)[0] @ self._pulls
        )
        return float(np.clip(score, 0, MOST_NOVEL))
