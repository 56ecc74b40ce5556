"""The two methods of Gagliano, Paul, Booten and Hearst (2016), "Intersecting Word Vectors to Take Figurative
Language to New Heights": the words nearest the anchors' sum, and those in all their neighbour lists.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from wordbridge.arrays import Floats, Ints, unit
from wordbridge.cache import Cache
from wordbridge.connectors.anchors import Anchor
from wordbridge.lexicon.vectors import Vectors

DEPTH = 1000
BALANCED_BAND = (0.25, 0.30)
"""Where the paper found both similarities of its most figurative connectors."""


class PaperMethods:
    def __init__(self, vectors: Vectors, cache: Cache) -> None:
        self._vectors = vectors
        self._cache = cache

    def addition(self, anchors: Sequence[Anchor]) -> tuple[Ints, Floats]:
        """Rows and their cosines with the sum, best first."""
        total = unit(np.sum([anchor.vector for anchor in anchors], axis=0))
        own_rows = [row for anchor in anchors for row in anchor.rows]
        name = "+".join(str(anchor.rows) for anchor in anchors)
        [rows] = self._neighbours({name: (total, own_rows)})
        return self._ranked(rows, total)

    def intersection(self, anchors: Sequence[Anchor]) -> tuple[Ints, Floats]:
        """Rows and their mean cosines with the anchors. The paper gives no order, so the highest is first."""
        lists = self._neighbours({str(anchor.rows): (anchor.vector, anchor.rows) for anchor in anchors})
        rows = reduce(lambda a, b: np.intersect1d(a, b, assume_unique=True), lists)
        return self._ranked(rows, np.mean([anchor.vector for anchor in anchors], axis=0))

    def _ranked(self, rows: Ints, towards: Floats) -> tuple[Ints, Floats]:
        scores = self._vectors.matrix[rows] @ towards
        order = np.argsort(-scores, kind="stable")
        return rows[order], scores[order]

    def _neighbours(self, queries: dict[str, tuple[Floats, list[int]]]) -> list[Ints]:
        """Each named vector's nearest rows but for its own: those that gensim's `most_similar` gives."""
        keys = {name: f"neighbours:{self._vectors.version}:{DEPTH}:{name}" for name in queries}
        packed = {name: self._cache.get(key) for name, key in keys.items()}
        if missing := [name for name, found in packed.items() if found is None]:
            vectors, own_rows = zip(*(queries[name] for name in missing), strict=True)
            for name, rows in zip(
                missing, self._vectors.nearest(np.stack(vectors), DEPTH, own_rows), strict=True
            ):
                packed[name] = value = rows.astype("<i4").tobytes()
                self._cache.set(keys[name], value)
        return [np.frombuffer(found or b"", dtype="<i4") for found in packed.values()]
