"""Converts vectors to our memory-mapped files."""

import re
from pathlib import Path

import numpy as np

from wordbridge.arrays import unit
from wordbridge.lexicon.build.vector_files import read_vectors
from wordbridge.lexicon.vectors import Vectors

_WORD = re.compile(r"[a-z0-9]*[a-z][a-z0-9]*(?:['-][a-z]+)*")


def build_default(out: Path, package: str, sha256: str) -> None:
    from rattler.package_streaming import extract
    from spacy.vocab import Vocab
    from wordfreq import zipf_frequency

    from wordbridge.lexicon.build.downloads import download_conda

    unpacked = out.parent / "model"
    extract(download_conda(package, sha256, out.parent), unpacked)
    vocab = Vocab().from_disk(next(unpacked.rglob("key2row")).parent)
    # All spellings of a word share one row, whatever their case.
    rows = {vocab.strings[key].lower(): row for key, row in vocab.vectors.key2row.items()}
    zipfs = {word: zipf_frequency(word, "en") for word in rows if len(word) <= 30 and _WORD.fullmatch(word)}
    words = sorted((word for word in zipfs if zipfs[word] > 1.2), key=lambda word: (-zipfs[word], word))
    matrix = unit(np.asarray(vocab.vectors.data)[[rows[word] for word in words]])
    # Everyday words share one direction, which would make "way" and "just" near to everything.
    matrix -= matrix[:10_000].mean(axis=0)
    Vectors.write(out, words, matrix)


def build_paper(out: Path, nltk_data: Path) -> None:
    Vectors.write(out, *read_vectors(nltk_data / "models/word2vec_sample/pruned.word2vec.txt"))


def build_custom(out: Path, file: str) -> None:
    try:
        words, matrix = read_vectors(Path(file))
    except Exception as error:
        raise ValueError(
            f"{file} does not hold what its ending says ({error}). "
            "Use .bin for binary word2vec, .kv or .model for gensim, and .txt or .vec for word2vec text"
        ) from error
    Vectors.write(out, words, matrix)
