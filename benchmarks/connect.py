"""Times `connect` beside gensim: python -m benchmarks.connect"""

import random

import numpy as np

from benchmarks.timing import PROGRAM, Gensim, compare, gensim_python, heading, medians, process, row
from wordbridge import Wordbridge
from wordbridge.connectors.anchors import read_anchors
from wordbridge.connectors.paper import PaperMethods
from wordbridge.lexicon.assets import NLTK_DATA


class NoCache:
    def get(self, key: str) -> None:
        return None

    def set(self, key: str, value: bytes) -> None:
        pass


def compare_on(name: str, bridge: Wordbridge, pairs: list[list[str]]) -> Gensim:
    vectors = bridge.vectors(name)
    peer, paper, connector = (
        Gensim("neighbours", bridge.data.root / vectors.version),
        PaperMethods(vectors, NoCache()),
        bridge.connector(name),
    )

    def ours(pair: list[str]) -> set[str]:
        return set(vectors.words.keys(paper.intersection(read_anchors(pair, bridge.lexicon, vectors))[0]))

    same = np.mean([ours(pair) == set(peer(*pair)) for pair in pairs])
    rivals = {"ours": ours, "answer": lambda pair: connector.connect(*pair, method="intersection")}
    times = medians({**rivals, "gensim": lambda pair: peer(*pair)}, pairs)
    compare(f"`intersection`, {name} vectors ({same:.0%} the same lists)", times["ours"], times["gensim"])
    compare("The same as a whole answer, filtered and with reasons", times["answer"], times["gensim"])
    return peer


def main() -> None:
    bridge, rng = Wordbridge(cache=NoCache()), random.Random(0)
    bridge.prepare("connect")
    graph, paper = bridge.lexicon.graph, bridge.vectors("paper")
    words = [word for word in graph.terms.keys(np.arange(300, 8000)) if word in paper.words]
    pairs = [rng.sample(words, 2) for _ in range(200)]
    heading("Uncached, median", "Ours, ms", "gensim, ms", "Ratio")
    compare_on("paper", bridge, pairs)
    peer = compare_on("default", bridge, pairs)
    connect = bridge.connector().connect
    rivals = {
        "best": lambda pair: connect(*pair),
        "again": lambda pair: connect(*pair),
        "five": lambda _: connect(*rng.sample(words, 5), count=100),
        "gensim": lambda pair: peer(*pair),
    }
    times = medians(rivals, pairs)
    compare("`best`, a whole answer", times["best"], times["gensim"])
    row(
        "`best`, the same question again",
        times["again"],
        "",
        f"{times['best'] / times['again']:,.0f}x the first time",
    )
    row("`best`, five anchors and 100 connectors", times["five"], "", "")
    text = bridge.data.ensure(NLTK_DATA) / "models/word2vec_sample/pruned.word2vec.txt"
    load = f"from gensim.models import KeyedVectors; KeyedVectors.load_word2vec_format({str(text)!r})"
    time, megabytes = process(PROGRAM, "connect", *pairs[0], runs=5)
    name = f"One-shot `wordbridge connect` ({megabytes:.0f} MB), beside loading the paper's vectors"
    compare(name, time, process(gensim_python(), "-c", load)[0])


if __name__ == "__main__":
    main()
