"""Times `connect` beside gensim: python -m benchmarks.connect"""

import random
import sys

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.timing import PROGRAM, compare, heading, medians, process, row
from wordbridge import Wordbridge
from wordbridge.connectors.anchors import read_anchors
from wordbridge.connectors.paper import DEPTH, PaperMethods
from wordbridge.lexicon.assets import NLTK_DATA


class NoCache:
    def get(self, key: str) -> None:
        return None

    def set(self, key: str, value: bytes) -> None:
        pass


def by_gensim(keyed: KeyedVectors, pair: list[str]) -> set[str]:
    first, second = ({word for word, _ in keyed.most_similar(anchor, topn=DEPTH)} for anchor in pair)
    return first & second


def compare_on(name: str, bridge: Wordbridge, pairs: list[list[str]]) -> KeyedVectors:
    vectors = bridge.vectors(name)
    keyed, paper, connector = (
        vectors.to_keyed_vectors(),
        PaperMethods(vectors, NoCache()),
        bridge.connector(name),
    )

    def ours(pair: list[str]) -> set[str]:
        return set(vectors.words.keys(paper.intersection(read_anchors(pair, bridge.lexicon, vectors))[0]))

    same = np.mean([ours(pair) == by_gensim(keyed, pair) for pair in pairs])
    rivals = {"ours": ours, "answer": lambda pair: connector.connect(*pair, method="intersection")}
    times = medians({**rivals, "gensim": lambda pair: by_gensim(keyed, pair)}, pairs)
    compare(f"`intersection`, {name} vectors ({same:.0%} the same lists)", times["ours"], times["gensim"])
    compare("The same as a whole answer, filtered and with reasons", times["answer"], times["gensim"])
    return keyed


def main() -> None:
    bridge, rng = Wordbridge(cache=NoCache()), random.Random(0)
    bridge.prepare("connect")
    graph, paper = bridge.lexicon.graph, bridge.vectors("paper")
    words = [word for word in graph.terms.keys(np.arange(300, 8000)) if word in paper.words]
    pairs = [rng.sample(words, 2) for _ in range(200)]
    heading("Uncached, median", "Ours, ms", "gensim, ms", "Ratio")
    compare_on("paper", bridge, pairs)
    keyed = compare_on("default", bridge, pairs)
    connect = bridge.connector().connect
    rivals = {
        "best": lambda pair: connect(*pair),
        "again": lambda pair: connect(*pair),
        "five": lambda _: connect(*rng.sample(words, 5), count=100),
        "gensim": lambda pair: by_gensim(keyed, pair),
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
    compare(name, time, process(sys.executable, "-c", load)[0])


if __name__ == "__main__":
    main()
