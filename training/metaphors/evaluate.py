"""Prints the metaphor engine's scores: python -m training.metaphors.evaluate DATA_FOLDER"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import numpy as np

from training.connectors.gold import rows
from training.metaphors.folds import fifths
from wordbridge import Wordbridge, WordbridgeError
from wordbridge.metaphors.concepts import Concept
from wordbridge.metaphors.engine import Metaphors
from wordbridge.metaphors.evidence import Evidence
from wordbridge.metaphors.mln.inference import infer


def triples(engine: Metaphors, data: Path) -> dict[str, float]:
    right = []
    aptness: dict[str, dict[str, tuple[float, float]]] = defaultdict(dict)
    for row in rows(data / "metaphor/jankowiak/jankowiak.tsv"):
        label = row["label"].replace("anomaly", "nonsense")
        try:
            found = engine.judge(row["target"], row["source"])
        except WordbridgeError:
            right.append(False)
            continue
        right.append(found.verdict == label)
        target, source = (engine.concepts.of(side.lemma).vector for side in (found.topic, found.source))
        aptness[row["set"]][label] = found.aptness, target @ source

    def more_apt(measure: int) -> float:
        return mean(
            len({"metaphor", "nonsense"} & set(s)) == 2
            and bool(s["metaphor"][measure] > s["nonsense"][measure])
            for s in aptness.values()
        )

    return {
        "Jankowiak: verdicts right": mean(right),
        "Jankowiak: metaphor more apt than nonsense": more_apt(0),
        "The same by cosine alone": more_apt(1),
    }


def coverage(bridge: Wordbridge) -> dict[str, float]:
    graph, rng = bridge.lexicon.graph, random.Random(0)
    nouns = graph.terms.keys(np.flatnonzero((graph.trait("noun") >= 0.6) & (graph.trait("zipf") >= 3.3)))
    answers = [bridge.metaphors.propose(topic).metaphors for topic in rng.sample(nouns, 400)]
    sources = [metaphor.source for answer in answers[:40] for metaphor in answer]
    return {
        "Of 400 everyday nouns, those with five grounded metaphors": mean(
            sum(bool(m.grounds) for m in a) >= 5 for a in answers
        ),
        "Distinct top-five sources over 40 topics": len(set(sources)) / len(sources),
    }


def recall(bridge: Wordbridge) -> dict[str, float]:
    seen, hidden = fifths()
    engine = Metaphors(bridge.lexicon, seen)
    popular = [source for source, _ in Counter(row.source.lemma for row in seen).most_common(30)]
    papers_weights = np.array([float(name in ("up", "down")) for name in engine.rules.names])

    def by_network(weights: np.ndarray, least: float) -> Callable[[Concept], list[str]]:
        def ranked(topic: Concept) -> list[str]:
            grounded = engine.rules.ground(topic, [engine.index])
            chances = infer(grounded.rules.weighted(weights)).atoms[grounded.topic_atoms]
            return [
                grounded.candidates[place].source.lemma
                for place in np.argsort(-chances)
                if chances[place] > least
            ]

        return ranked

    def by_transitivity(topic: Concept) -> list[str]:
        """Li et al. (2013): a kind's metaphors are its parent's too."""
        kinds = (
            t
            for t in engine.index.topics
            if topic.node in (t.concept.node, *engine.concepts.parents(t.concept.node))
        )
        return [
            source
            for source, _ in Counter(row.source.lemma for kind in kinds for row in kind.rows).most_common()
        ]

    def is_found(row: Evidence, rank: Callable[[Concept], list[str]]) -> bool:
        topic = engine.concepts.of(row.target.lemma, row.target.sense)
        known = {other.source.lemma for other in engine.index.own(topic)}
        return row.source.lemma in [source for source in rank(topic) if source not in known][:10]

    rankers = {
        "all rules": by_network(engine.rules.weights, 0),
        "the paper's rules alone": by_network(papers_weights, 0.500001),
        "plain transitivity": by_transitivity,
        "popularity": lambda _: popular,
    }
    return {
        f"Recall at 10 of {len(hidden)} hidden rows: {name}": mean(is_found(row, rank) for row in hidden)
        for name, rank in rankers.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    bridge = Wordbridge()
    print("| Measure | Score |\n|---|---|")
    for name, score in (
        triples(bridge.metaphors, parser.parse_args().data) | coverage(bridge) | recall(bridge)
    ).items():
        print(f"| {name} | {score:.3f} |")


if __name__ == "__main__":
    main()
