"""Prints the paper's methods beside ours: python -m training.connectors.evaluate DATA_FOLDER"""

import argparse
import random
from pathlib import Path
from statistics import mean

from training.connectors import gold
from wordbridge import Wordbridge
from wordbridge.connectors.connector import Connection, Connector
from wordbridge.errors import UnknownWord

SYSTEMS = (
    ("addition", "paper"),
    ("intersection", "paper"),
    ("addition", "default"),
    ("intersection", "default"),
    ("best", "default"),
)


def answer(connector: Connector, anchors: tuple[str, ...], method: str) -> tuple[Connection, ...]:
    try:
        return connector.connect(*anchors, method=method).connectors
    except UnknownWord:
        return ()


def share_of_clues(connector: Connector, method: str, clues: gold.Clues) -> float:
    """The share of people's clues for a pair that the top 10 holds, letter for letter, averaged over pairs."""
    return mean(
        sum(given[found.word] for found in answer(connector, anchors, method)) / given.total()
        for anchors, given in clues.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "connect"
    games = gold.clues(folder / "connector/clues.tsv"), gold.clues(folder / "codenames_duet/two_targets.tsv")
    bridge, rng = Wordbridge(), random.Random(0)
    prompts = [bridge.prompts.draw(rng) for _ in range(300)]
    print(
        f"{len(games[0])} Connector pairs, {len(games[1])} Duet pairs, {len(prompts)} noun-and-theme pairs\n"
    )
    print("| Method | Vectors | Connector game | Codenames Duet | Unanswered | Gap, top 5 | Weaker, top 5 |")
    print("|---|---|---|---|---|---|---|")
    for method, vectors in SYSTEMS:
        connector = bridge.connector(vectors)
        answers = [answer(connector, pair, method) for pair in prompts]
        firsts = [found for connections in answers for found in connections[:5]]
        figures = (
            *(share_of_clues(connector, method, clues) for clues in games),
            mean(not connections for connections in answers),
            mean(found.spread for found in firsts),
            mean(min(found.similarities) for found in firsts),
        )
        print(f"| `{method}` | {vectors} |", " | ".join(f"{figure:.3f}" for figure in figures), "|")


if __name__ == "__main__":
    main()
