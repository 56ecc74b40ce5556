"""Seeded, untuned input for each command."""

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from training.puns import corpus
from wordbridge import Wordbridge


@dataclass(frozen=True)
class Kind:
    command: str
    size: str
    draw: Callable[[], str]
    share: int = 0
    """Of a hundred requests in the load test's mix."""


def kinds(bridge: Wordbridge) -> list[Kind]:
    rng, graph = random.Random(0), bridge.lexicon.graph
    nouns, adjectives = (
        graph.terms.keys(np.flatnonzero(graph.trait(pos) > 0.8)) for pos in ("noun", "adjective")
    )
    puns = [family.pun for family in corpus.written_families() if family.is_held_out]
    lines = [pun.text for pun in puns]
    uses = [
        f"{w} in {line}" for line in lines for w in line.lower().split() if w.isalpha() and w in graph.terms
    ]
    uses = [use for use in uses if len(bridge.senses.inventory.groups.written(use.split()[0])) > 1]
    return [
        Kind("connect", "two words", lambda: " ".join(rng.sample(nouns, 2)), 25),
        Kind("connect", "five words, as a map", lambda: " ".join(rng.sample(nouns, 5)) + " --map", 1),
        Kind("pun", "one line", lambda: rng.choice(lines), 10),
        Kind("pun", "six lines", lambda: " ".join(rng.sample(lines, 6))),
        Kind("metaphor", "a topic", lambda: rng.choice(nouns), 12),
        Kind("metaphor", "A is B", lambda: " is ".join(rng.sample(nouns, 2)), 5),
        Kind("spark", "a pair", lambda: f"{rng.choice(adjectives)} {rng.choice(nouns)}", 6),
        Kind("spark", "a word", lambda: rng.choice(nouns), 5),
        Kind("spark", "six lines", lambda: " ".join(rng.sample(lines, 6)), 1),
        Kind("senses", "a word", lambda: rng.choice(nouns), 6),
        Kind("senses", "in a sentence", lambda: rng.choice(uses), 5),
        Kind("suggest", "a metaphor", lambda: " is ".join(rng.sample(nouns, 2)), 2),
        Kind("vote", "on no card", lambda: f"{rng.randrange(100_000, 999_999)} up", 10),
        Kind("top", "", str, 4),
        Kind("daily", "status", str, 2),
        Kind("review", "", str, 1),
        Kind("settings", "", str, 1),
        Kind("forget-me", "", str, 1),
        Kind("help", "", str, 3),
    ]


def discord_event(name: str, argument: str, subcommands: list[str], text: str) -> dict[str, object]:
    options: list[object] = [{"name": argument, "type": 3, "value": text}] if text else []
    options = [{"name": subcommands[0], "type": 1, "options": options}] if subcommands else options
    return {"type": 2, "data": {"id": "5", "name": name, "type": 1, "options": options}}
