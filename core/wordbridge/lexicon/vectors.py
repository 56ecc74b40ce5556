"""Word vectors, memory-mapped, with a neighbour search that gives gensim's lists in a fraction of its time."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import numkong
import numpy as np

from wordbridge.arrays import Floats, Ints, mapped, top, top_unordered, unit
from wordbridge.lexicon.table import Index


class Vectors:
    def __init__(self, folder: Path) -> None:
        self.version = folder.name
        self.words = Index(folder)
        self.matrix: Floats = mapped(folder / "unit.npy")
        self._folder = folder
        self._second_core = ThreadPoolExecutor(1)

    @staticmethod
    def write(folder: Path, words: Sequence[str], vectors: Floats) -> None:
        matrix = unit(vectors)
        Index.write(folder, words)
        np.save(folder / "unit.npy", matrix)
        coarse, steps = _quantise(matrix)
        np.save(folder / "coarse.npy", coarse)
        np.save(folder / "steps.npy", steps)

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

    def nearest(self, queries: Floats, count: int, left_out: Sequence[list[int]]) -> list[Ints]:
        """For each unit query, the rows of the `count` nearest words but for its `left_out`, in no order.

        One pass over 8-bit copies of the vectors ranks them roughly. Only those near the cut are scored exactly.
        """
        coarse, steps = self._coarse
        coarse_queries, query_steps = _quantise(queries)
        packed, middle = numkong.dots_pack(coarse_queries), len(coarse) // 2
        first_half = self._second_core.submit(numkong.dots_packed, coarse[:middle], packed)
        second_half = np.asarray(numkong.dots_packed(coarse[middle:], packed))
        products = np.concatenate([np.asarray(first_half.result()), second_half])
        return [
            self._settled(query, np.multiply(product, steps, dtype=np.float32) * step, count, own)
            for query, step, product, own in zip(queries, query_steps, products.T, left_out, strict=True)
        ]

    def _settled(self, query: Floats, rough: Floats, count: int, left_out: list[int]) -> Ints:
        margin = count // 6 + 40
        rough[left_out] = -np.inf
        if len(rough) > count + margin + len(left_out):
            rows, sure = top(rough, count + margin), max(count - margin, 0)
            doubtful = rows[sure:]
            exact = self.matrix.take(doubtful, axis=0) @ query
            chosen = top_unordered(exact, count - sure)
            cut, error = exact[chosen].min(), 1.5 * np.abs(exact - rough[doubtful]).max()
            # Rounding could have misplaced any other word only if the cut is this near an end of the band.
            if rough[doubtful[-1]] + error < cut and (not sure or cut < rough[doubtful[0]] - error):
                return np.concatenate([rows[:sure], doubtful[chosen]])
        exact = self.matrix @ query
        exact[left_out] = -np.inf
        return top_unordered(exact, min(count, len(exact) - len(set(left_out))))

    @cached_property
    def _coarse(self) -> tuple[Ints, Floats]:
        return mapped(self._folder / "coarse.npy"), mapped(self._folder / "steps.npy")


# These say nothing about a phrase's subject, and word2vec files often leave them out.
_GLUE = frozenset({"a", "an", "the", "of", "and", "to"})


def _quantise(matrix: Floats) -> tuple[Ints, Floats]:
    steps = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / np.float32(127)
    return np.rint(matrix / steps[:, None]).astype(np.int8), steps
