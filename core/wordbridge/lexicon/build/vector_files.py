"""Reads word2vec's and gensim's files. gensim itself has no release that installs on Python 3.14."""

import bz2
import gzip
import pickle
from pathlib import Path
from typing import IO, Any

import numpy as np

from wordbridge.arrays import Floats

_ARRAY_PARTS = ("_reconstruct", "ndarray", "dtype", "scalar", "_frombuffer")


def read_vectors(path: Path) -> tuple[list[str], Floats]:
    """The words, and a row for each. The file's ending says its kind."""
    opener: Any = {".gz": gzip.open, ".bz2": bz2.open}.get(path.suffix.lower(), open)
    ending = Path(path.name.lower().removesuffix(".gz").removesuffix(".bz2")).suffix
    with opener(path, "rb") as file:
        if ending in (".kv", ".model", ".gensim", ".wordvectors"):
            return _gensim(file, path)
        count, size = map(int, file.readline(100).decode("utf-8-sig").split())
        read = _binary_row if ending == ".bin" else _text_row
        rows: dict[str, Floats] = {}
        for _ in range(count):
            rows.setdefault(*read(file, size))
    return list(rows), np.stack(list(rows.values()))


def _text_row(file: IO[bytes], size: int) -> tuple[str, Floats]:
    word, *numbers = file.readline().rstrip().rsplit(b" ", size)
    return word.decode(errors="replace"), np.array(numbers, np.float32).reshape(size)


def _binary_row(file: IO[bytes], size: int) -> tuple[str, Floats]:
    word = bytearray()
    while (byte := file.read(1)) not in (b" ", b""):
        word += byte
    return word.lstrip(b"\n").decode(errors="replace"), np.frombuffer(file.read(4 * size), "<f4", size)


def _gensim(file: IO[bytes], path: Path) -> tuple[list[str], Floats]:
    saved = vars(_ArraysOnly(file).load())
    keyed, name = (vars(saved["wv"]), f"{path}.wv") if "wv" in saved else (saved, str(path))
    if "vectors" in keyed:
        matrix = keyed["vectors"]
    elif path.suffix in (".gz", ".bz2"):  # a large array is saved beside the file
        matrix = np.load(f"{name}.vectors.npz")["val"]
    else:
        matrix = np.load(f"{name}.vectors.npy")
    return list(map(str, keyed.get("index_to_key") or keyed["index2word"])), matrix


class _Inert:
    def __init__(self, *_: object) -> None: ...

    def __setstate__(self, state: object) -> None:
        vars(self).update(state if isinstance(state, dict) else {})

    def __setitem__(self, *_: object) -> None: ...


class _ArraysOnly(pickle.Unpickler):
    """Builds arrays, and an inert stand-in for any other object, so none of the file's code runs."""

    def find_class(self, module: str, name: str) -> Any:
        is_array_part = module.partition(".")[0] == "numpy" and name in _ARRAY_PARTS
        is_bytes = (module, name) == ("_codecs", "encode")  # how older pickles hold them
        return super().find_class(module, name) if is_array_part or is_bytes else _Inert
