"""Builds a thesaurus beside gensim's skip-gram: python -m benchmarks.thesaurus DATA

The text is NLTK's Gutenberg and Brown corpora, WordNet's glosses and Debian's dict-gcide.
"""

import argparse
import gzip
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.timing import PROGRAM, Gensim, heading, process, row
from wordbridge import Wordbridge
from wordbridge.lexicon import assets
from wordbridge.senses.corpus.texts import passages
from wordbridge.senses.holing import tokenise
from wordbridge.senses.thesaurus import Thesaurus

GCIDE = Path("/usr/share/dictd/gcide.dict.dz")


def gather(folder: Path) -> None:
    bridge = Wordbridge()
    corpora = bridge.data.ensure(assets.NLTK_DATA) / "corpora"
    texts = {
        "gcide": re.sub(
            r"\[[^\]]*\]|\\[^\\\n]*\\", "", gzip.decompress(GCIDE.read_bytes()).decode("latin-1")
        ),
        "gutenberg": "\n\n".join(p.read_text("latin-1") for p in sorted(corpora.glob("gutenberg/*.txt"))),
        "brown": re.sub(
            r"/\S+", "", "".join(p.read_text("latin-1") for p in sorted(corpora.glob("brown/c???")))
        ),
        "glosses": "\n\n".join(
            ". ".join([s.definition, *s.examples]) for s in bridge.lexicon.wordnet.synsets()
        ),
    }
    folder.mkdir()
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text.replace("\0", ""), encoding="utf-8")


def tenfold(sentences: list[list[str]], folder: Path) -> None:
    """Copies would add no new contexts. So each word is drawn from those that follow the last one in the real text."""
    words, tokens = np.unique(
        np.array([word for sentence in sentences for word in sentence], object), return_inverse=True
    )
    order, counts = np.argsort(tokens[:-1]), np.bincount(tokens[:-1], minlength=len(words))
    starts, rng = np.cumsum(counts) - counts, np.random.default_rng(0)
    folder.mkdir()
    for part in range(10):
        columns = [rng.choice(tokens, len(tokens) // 50)]
        for _ in range(49):
            places = starts[columns[-1]] + (rng.random(len(columns[0])) * counts[columns[-1]]).astype(int)
            columns.append(tokens[order[np.minimum(places, len(order) - 1)] + 1])
        (folder / f"{part}.txt").write_text(
            "\n\n".join(map(" ".join, words[np.stack(columns, 1)])), encoding="utf-8"
        )


def correlations(similarity: Callable[[str, str], float], data: Path) -> list[float]:
    """Spearman's, on SimLex-999 and MEN. A pair with an unknown word scores zero."""
    found = []
    for name, column in (("simlex999/SimLex-999.txt", 3), ("men/MEN_dataset_natural_form_full", 2)):
        rows = [
            each.split() for each in (data / "senses" / name).read_text(encoding="utf-8").splitlines()[1:]
        ]
        found.append(
            spearmanr([similarity(*r[:2]) for r in rows], [float(r[column]) for r in rows]).statistic
        )
    return found


def build(name: str, texts: Path, *options: str) -> tuple[str, float, float]:
    out = texts.with_name(f"{texts.name}-thesaurus")
    milliseconds, megabytes = process(
        PROGRAM, "thesaurus", "build", str(texts), "--out", str(out), *options, runs=1
    )
    return name, milliseconds / 1000, megabytes


def main(scratch: Path, data: Path) -> None:
    gather(texts := scratch / "texts")
    sentences = [tokenise(passage) for path in sorted(texts.iterdir()) for passage in passages(path)]
    millions = sum(word[0].isalnum() for sentence in sentences for word in sentence) / 1e6
    heading("Build", "Seconds", "Peak MB", "SimLex", "MEN")
    timing = build(f"Ours, {millions:.1f} million words", texts)
    thesaurus = Thesaurus(scratch / "texts-thesaurus")

    def shared(first: str, second: str) -> float:
        one, other = thesaurus.features(first), thesaurus.features(second)
        return len(one.keys() & other.keys()) / max(len(one) * len(other), 1) ** 0.5

    row(*timing, *correlations(shared, data))
    (scratch / "tokens").write_text("\n".join(map(" ".join, sentences)), encoding="utf-8")
    peer = Gensim("skip-gram", scratch / "tokens")
    name = f"gensim's skip-gram, already tokenised ({peer.seconds / timing[1]:.1f}x as long)"
    row(name, peer.seconds, "", *correlations(peer, data))
    tenfold(sentences, scratch / "tenfold")
    row(*build("Ours, ten times the size", scratch / "tenfold"), "", "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), parser.parse_args().data)
