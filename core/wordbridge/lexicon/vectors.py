"""Word vectors, memory-mapped, with a neighbour search that gives gensim's lists in a fraction of its time."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numkong
import numpy as np

from wordbridge.arrays import Floats, Ints, mapped, top_unordered, unit
from wordbridge.lexicon.table import Index

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


class Vectors:
    def __init__(self, folder: Path) -> None:
        self.version = folder.name
        self.words = Index(folder)
        self.matrix: Floats = mapped(folder / "unit.npy")
        self._folder = folder

    @staticmethod
    def write(folder: Path, vectors: "KeyedVectors") -> None:
        matrix = unit(vectors.vectors)
        Index.write(folder, map(str, vectors.index_to_key))
        np.save(folder / "unit.npy", matrix)
        coarse, steps = _quantise(matrix)
        np.save(folder / "coarse.npy", coarse)
        np.save(folder / "steps.npy", steps)

    def to_keyed_vectors(self) -> "KeyedVectors":
        from gensim.models import KeyedVectors  # slow to import

        keyed = KeyedVectors(self.matrix.shape[1])
        keyed.add_vectors(list(self.words), self.matrix)
        return keyed

    def rows_of(self, term: str) -> list[int]:
        """The row of a lower-case word or phrase, else a row for each of its words, else nothing."""
        parts = term.replace("-", " ").split()
        spellings = [term] if len(parts) < 2 else [term, "_".join(parts), "-".join(parts)]
        for spelling in spellings:
            for cased in (spelling, spelling.title(), spelling.upper()):
                if (row := self.words.row(cased)) is not None:
                    return [row]
        if len(parts) < 2:
            return []
        found = [self.rows_of(part.removesuffix("'s")) for part in parts if part not in _GLUE]
        return [rows[0] for rows in found] if all(found) else []

    def mean(self, rows: list[int] | Ints) -> Floats:
        return unit(self.matrix[rows].sum(axis=0))

    def vector(self, term: str) -> Floats | None:
        rows = self.rows_of(term)
        return self.mean(rows) if rows else None

    def nearest(self, queries: Floats, count: int) -> list[Ints]:
        """For each unit query, the rows of the `count` nearest words, nearest first.

        One pass over 8-bit copies of the vectors draws up shortlists, which are then scored exactly.
        """
        coarse, steps = self._coarse
        coarse_queries, query_steps = _quantise(queries)
        products = np.asarray(numkong.dots_packed(coarse, numkong.dots_pack(coarse_queries)))
        lists = []
        for query, query_step, product in zip(queries, query_steps, products.T, strict=True):
            rough = np.multiply(product, steps, dtype=np.float32)
            rows = top_unordered(rough, count + count // 5 + 40)
            estimates = rough[rows] * query_step
            exact = self.matrix.take(rows, axis=0) @ query
            order = np.argsort(-exact)[:count]
            # Rounding could have kept a word off the shortlist only if the last place is this close.
            if exact[order[-1]] - estimates.min() < 2 * np.abs(exact - estimates).max():
                rows, exact = np.arange(len(rough)), self.matrix @ query
                order = np.argsort(-exact)[:count]
            lists.append(rows[order])
        return lists

    @cached_property
    def _coarse(self) -> tuple[Ints, Floats]:
        return mapped(self._folder / "coarse.npy"), mapped(self._folder / "steps.npy")


# These say nothing about a phrase's subject, and word2vec files often leave them out.
_GLUE = frozenset({"a", "an", "the", "of", "and", "to"})


def _quantise(matrix: Floats) -> tuple[Ints, Floats]:
    steps = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / np.float32(127)
    return np.rint(matrix / steps[:, None]).astype(np.int8), steps
