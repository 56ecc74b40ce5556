"""Weighted links from terms to neighbours, features or concepts, in memory-mapped files."""

from array import array
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from wordbridge.arrays import Floats, Ints, mapped
from wordbridge.lexicon.table import Index

_LONGEST_NAME = 100


class Links:
    def __init__(self, folder: Path) -> None:
        self.names = Index(folder)
        self._starts, self._targets, self._weights = (
            mapped(folder / f"{name}.npy") for name in ("starts", "targets", "weights")
        )

    @staticmethod
    def write(folder: Path, rows: Iterable[tuple[str, str, float]]) -> None:
        """It holds 12 bytes a row. An index is as wide as its longest name, so freakish ones are left out."""
        numbers = {"": 0}
        sources, targets, weights = array("i"), array("i"), array("f")
        for source, target, weight in rows:
            if len(source) <= _LONGEST_NAME and len(target) <= _LONGEST_NAME:
                sources.append(numbers.setdefault(source, len(numbers)))
                targets.append(numbers.setdefault(target, len(numbers)))
                weights.append(weight)
        order = np.lexsort((-np.asarray(weights), sources))
        Index.write(folder, numbers)
        np.save(
            folder / "starts.npy", np.cumsum([0, *np.bincount(np.asarray(sources), minlength=len(numbers))])
        )
        np.save(folder / "targets.npy", np.asarray(targets)[order])
        np.save(folder / "weights.npy", np.asarray(weights)[order])

    def of(self, term: str, most: int | None = None) -> dict[str, float]:
        """Strongest first."""
        targets, weights = self.at(self.names.row(term) or 0)
        found: dict[str, float] = {}
        for name, weight in zip(self.names.keys(targets[:most]), weights[:most].tolist(), strict=True):
            found.setdefault(name, weight)
        return found

    def at(self, row: int) -> tuple[Ints, Floats]:
        start, end = self._starts[row : row + 2]
        return self._targets[start:end], self._weights[start:end]

    def among(self, rows: Ints) -> Floats:
        """The weights between these distinct rows, as a square matrix."""
        starts, lengths = self._starts[rows], self._starts[rows + 1] - self._starts[rows]
        places = np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
        column_of = np.full(len(self.names), -1, np.int16)
        column_of[rows] = np.arange(len(rows))
        columns = column_of[self._targets[places]]
        inside = np.flatnonzero(columns >= 0)
        matrix = np.zeros((len(rows), len(rows)))
        matrix[np.repeat(np.arange(len(rows)), lengths)[inside], columns[inside]] = self._weights[
            places[inside]
        ]
        return matrix
