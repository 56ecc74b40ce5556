"""Times inference beside pyAgrum, and chat answers beside a pun's: python -m benchmarks.metaphor"""

import random
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyagrum

from benchmarks.timing import PROGRAM, compare, heading, medians, milliseconds, process, row
from training.puns import corpus
from wordbridge import Wordbridge
from wordbridge.metaphors.engine import Metaphors
from wordbridge.metaphors.evidence import Noun, read_evidence
from wordbridge.metaphors.mln.inference import infer
from wordbridge.metaphors.mln.pairwise import PairwiseNetwork

PROGRAM_TEXT = """*H(term, term)
m(term, source)
1 m(x, y), H(x, h) => m(h, y)
0.5 m(x, y), H(c, x) => m(c, y)
"""


def taxonomy(size: int, second_parents: float = 0) -> PairwiseNetwork:
    rng = np.random.default_rng(0)
    edges = {(int(rng.integers(child)), child) for child in range(1, size)}
    edges |= {(int(rng.integers(child)), child) for child in range(2, size) if rng.random() < second_parents}
    return PairwiseNetwork(rng.normal(-1, 1, size), np.array(sorted(edges)), np.full(len(edges), 1.5))


def in_pyagrum(network: PairwiseNetwork) -> pyagrum.MarkovRandomField:
    field = pyagrum.MarkovRandomField()
    field.beginTopologyTransformation()
    for atom, weight in enumerate(network.fields):
        field.add(pyagrum.LabelizedVariable(f"a{atom}", "", 2))
        field.addFactor([f"a{atom}"]).fillWith([1, np.exp(weight)])
    for (a, b), weight in zip(network.edges, network.couplings, strict=True):
        field.addFactor([f"a{a}", f"a{b}"]).fillWith([1, 1, 1, np.exp(weight)])
    field.endTopologyTransformation()
    return field


def by_pyagrum(field: pyagrum.MarkovRandomField) -> list[float]:
    inference = pyagrum.ShaferShenoyMRFInference(field)
    inference.makeInference()
    return [inference.posterior(atom)[1] for atom in range(field.size())]


def time_inference(name: str, network: PairwiseNetwork) -> None:
    field, found = in_pyagrum(network), infer(network)
    assert found.is_exact and np.allclose(found.atoms, by_pyagrum(field), atol=1e-8)
    times = medians({"ours": lambda _: infer(network), "peer": lambda _: by_pyagrum(field)}, range(5))
    compare(name, times["ours"], times["peer"])


def time_files(folder: Path, size: int, sources: int) -> None:
    facts = [f"H(n{child}, n{parent})" for parent, child in taxonomy(size).edges]
    files = {
        "-i": PROGRAM_TEXT,
        "-e": "\n".join(facts + [f"m(n{n}, s{n})" for n in range(sources)]),
        "-q": "m",
    }
    arguments = []
    for flag, text in files.items():
        (folder / flag).write_text(text, encoding="utf-8")
        arguments += [flag, str(folder / flag)]
    time, megabytes = process(PROGRAM, "mln", *arguments, runs=1)
    row(
        f"`wordbridge mln`, {size:,} nodes and {sources} source{'s' * (sources > 1)} ({megabytes:.0f} MB)",
        time,
        "",
        "",
    )


def time_isa_counts(folder: Path, bridge: Wordbridge, size: int) -> None:
    rng, words = random.Random(0), bridge.lexicon.vectors.words.keys(np.arange(100_000))

    def rows() -> Iterator[str]:
        for number in range(size):
            instance = rng.choice(words) if number % 2 else f"rare thing {number}"
            yield f"{rng.choice(words)}\t{instance}\t{1 + number % 7}\n"

    with (folder / "isa.txt").open("w", encoding="utf-8") as file:
        file.writelines(rows())
    data = folder / f"data{size}"
    data.mkdir()
    for built in bridge.data.root.glob("[a-z]*"):
        (data / built.name).symlink_to(built)
    script = f"from wordbridge import Wordbridge; Wordbridge({str(data)!r}, isa_file={file.name!r}).prepare('metaphor')"
    time, megabytes = process(sys.executable, "-c", script, runs=1)
    row(f"Converting {size:,} rows of Is-A counts ({megabytes:.0f} MB)", time, "", "")


def time_chat(bridge: Wordbridge) -> None:
    rng, graph, evidence = random.Random(0), bridge.lexicon.graph, read_evidence()
    nouns = graph.terms.keys(np.flatnonzero(graph.trait("noun") > 0.8))
    others = rng.sample(
        [lemma for lemma in bridge.lexicon.wordnet.lemmas if lemma in bridge.lexicon.vectors.words], 30_000
    )
    more = [replace(rng.choice(evidence), target=Noun(rng.choice(others))) for _ in range(9 * len(evidence))]
    puns = [family.pun.text for family in corpus.written_families() if family.is_held_out]
    for name, engine in (
        ("", bridge.metaphors),
        (", ten times the evidence", Metaphors(bridge.lexicon, evidence + more)),
    ):
        rivals = {
            "topic": lambda _, engine=engine: engine.propose(rng.choice(nouns)),
            "judge": lambda _, engine=engine: engine.judge(
                rng.choice(nouns), rng.choice(evidence).source.lemma
            ),
            "known": lambda _, engine=engine: engine.judge(
                (each := rng.choice(evidence)).target.lemma, each.source.lemma
            ),
            "pun": lambda _: bridge.puns.explain(rng.choice(puns)),
        }
        times = medians(rivals, range(40))
        compare(f"A topic{name}, beside a pun's explanation", times["topic"], times["pun"])
        compare(
            f"A verdict with expansions{name}, beside the same",
            max(times["judge"], times["known"]),
            times["pun"],
        )


def main() -> None:
    bridge = Wordbridge()
    for engine in ("metaphor", "pun"):
        bridge.prepare(engine)
    heading("Median", "Ours, ms", "Peer, ms", "Ratio")
    for size, second_parents in ((20, 0), (500, 0), (20, 0.3), (500, 0.05), (300, 0.2)):
        network = taxonomy(size, second_parents)
        time_inference(f"{size} nodes and {len(network.edges) - size + 1} cycles, beside pyAgrum", network)
    for size in (1000, 10_000, 100_000):
        tree = taxonomy(size)
        row(f"A tree of {size:,} nodes", min(milliseconds(lambda t=tree: infer(t)) for _ in range(3)), "", "")
    with tempfile.TemporaryDirectory() as folder:
        for size, sources in ((500, 10), (100_000, 1)):
            time_files(Path(folder), size, sources)
        for size in (1_000_000, 10_000_000):
            time_isa_counts(Path(folder), bridge, size)
    time_chat(bridge)


if __name__ == "__main__":
    main()
