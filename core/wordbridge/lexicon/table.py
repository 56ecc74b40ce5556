"""Read-only string indexes and records in memory-mapped files, which open in no time."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wordbridge.arrays import Ints, mapped


class Index:
    """Numbers distinct strings in their given order, and looks them up either way."""

    def __init__(self, folder: Path) -> None:
        self._sorted = mapped(folder / "sorted_keys.npy")
        self._row_of = mapped(folder / "row_of_key.npy")
        self._key_of = mapped(folder / "key_of_row.npy")

    @staticmethod
    def write(folder: Path, keys: Iterable[str]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        encoded = np.array([key.encode() for key in keys])
        order = np.argsort(encoded).astype(np.int32)
        np.save(folder / "sorted_keys.npy", encoded[order])
        np.save(folder / "row_of_key.npy", order)
        np.save(folder / "key_of_row.npy", np.argsort(order).astype(np.int32))

    def __len__(self) -> int:
        return len(self._sorted)

    def __contains__(self, key: str) -> bool:
        return self.row(key) is not None

    def __getitem__(self, row: int) -> str:
        return bytes(self._sorted[self._key_of[row]]).decode()

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys(np.arange(len(self))))

    def keys(self, rows: Ints) -> list[str]:
        return [key.decode() for key in self._sorted[self._key_of[rows]].tolist()]

    def row(self, key: str) -> int | None:
        encoded = key.encode(errors="replace")
        # A wider key would make NumPy copy the whole array to that width.
        if len(encoded) > self._sorted.itemsize:
            return None
        place = self._sorted.searchsorted(encoded)
        found = place < len(self._sorted) and self._sorted[place] == encoded
        return int(self._row_of[place]) if found else None

    def rows(self, keys: Sequence[str]) -> Ints:
        """The row of each key, or -1."""
        encoded = np.array([key.encode() for key in keys], dtype=np.bytes_)
        places = np.minimum(self._sorted.searchsorted(encoded.astype(self._sorted.dtype)), len(self) - 1)
        return np.asarray(np.where(self._sorted[places] == encoded, self._row_of[places], -1))


class Table:
    """JSON records by key."""

    def __init__(self, folder: Path) -> None:
        self.index = Index(folder)
        self._starts = mapped(folder / "starts.npy")
        self._records = mapped(folder / "records.npy")

    @staticmethod
    def write(folder: Path, records: Mapping[str, Any]) -> None:
        Index.write(folder, records)
        encoded = [json.dumps(record, separators=(",", ":")).encode() for record in records.values()]
        np.save(folder / "starts.npy", np.cumsum([0, *map(len, encoded)]))
        np.save(folder / "records.npy", np.frombuffer(b"".join(encoded), dtype=np.uint8))

    def __contains__(self, key: str) -> bool:
        return key in self.index

    def get(self, key: str) -> Any:
        row = self.index.row(key)
        return None if row is None else self.at(row)

    def at(self, row: int) -> Any:
        return json.loads(self._records[self._starts[row] : self._starts[row + 1]].tobytes().decode())
