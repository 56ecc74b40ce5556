"""Trains the weights of the `best` method: python -m training.connectors.train DATA_FOLDER

The tie network learns from the USF association norms. The weights that combine an answer's ties learn from
three-word Codenames clues. The two sets that we report on are not trained on.
"""

import argparse
import json
from itertools import combinations
from pathlib import Path

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from training.connectors import gold
from wordbridge import Wordbridge, WordbridgeError
from wordbridge.arrays import Floats, top
from wordbridge.connectors.anchors import Anchor, read_anchors
from wordbridge.connectors.ranking import WEIGHTS, pair_features
from wordbridge.connectors.ties import TieFeatures, TieModel
from wordbridge.lexicon.graph import Link, WordGraph
from wordbridge.lexicon.lexicon import Lexicon

HIDDEN = 16
NEAR, FAR = 300, 300


class WithoutOwnList:
    """The graph as an anchor without written associations sees it, so that the network serves those too."""

    def __init__(self, graph: WordGraph) -> None:
        self._graph = graph

    def __getattr__(self, name: str) -> object:
        return getattr(self._graph, name)

    def follow(self, link: Link, terms: list[int], strengths: Floats) -> Floats:
        is_own_list = link == Link.EVOKES and isinstance(terms, list)
        return self._graph.follow(link, [] if is_own_list else terms, None if is_own_list else strengths)


def anchor_of(word: str, lexicon: Lexicon) -> Anchor | None:
    try:
        return read_anchors([word, "thing"], lexicon, lexicon.vectors)[0]
    except WordbridgeError:
        return None


def offered_row(word: str, lexicon: Lexicon) -> int | None:
    rows = map(lexicon.graph.terms.row, lexicon.words.lemmas(word))
    return next((row for row in rows if row is not None and row < lexicon.graph.offered), None)


def sampled(likely: Floats, answers: dict[int, float], rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """The answers, the likeliest other words and a sample of the rest, with offsets that undo the sampling."""
    likely = likely.copy()
    likely[list(answers)] = np.inf
    order = top(likely, len(likely))
    rows = np.concatenate([order[:NEAR], rng.choice(order[NEAR:], FAR, replace=False)])
    offsets = np.repeat([0, np.log((len(likely) - NEAR) / FAR)], [NEAR, FAR]).astype(np.float32)
    shares = np.array([answers.get(row, 0) for row in rows], np.float32)
    return rows, offsets, shares / shares.sum()


def fit(model: nn.Module, cases: list[tuple[np.ndarray, ...]], epochs: int, batch: int, rate: float) -> None:
    inputs, offsets, shares = (torch.tensor(np.stack(part)) for part in zip(*cases, strict=True))
    optimiser = torch.optim.Adam(model.parameters(), rate)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, epochs)
    for _ in tqdm(range(epochs), "Fitting", mininterval=5):
        for chosen in torch.randperm(len(cases)).split(batch):
            optimiser.zero_grad()
            logits = model(inputs[chosen])[..., 0] + offsets[chosen]
            nn.functional.cross_entropy(logits, shares[chosen]).backward()
            optimiser.step()
        schedule.step()


def train_ties(data: Path, lexicon: Lexicon, rng: np.random.Generator) -> dict[str, Floats]:
    graph = lexicon.graph
    views = TieFeatures(graph, lexicon.vectors), TieFeatures(WithoutOwnList(graph), lexicon.vectors)
    centre = graph.traits.mean(axis=0)
    cases = []
    for cue, targets in tqdm(gold.associations(data).items(), "Reading associations", mininterval=5):
        answers = {
            row: share**0.6 for t, share in targets.items() if (row := offered_row(t, lexicon)) is not None
        }
        if answers and (anchor := anchor_of(cue, lexicon)):
            features = views[rng.random() < 0.15].of(anchor)
            rows, offsets, shares = sampled(features[:2].sum(axis=0) + features[3:].sum(axis=0), answers, rng)
            cases.append((np.hstack([features.T[rows], graph.traits[rows] - centre]), offsets, shares))
    model = nn.Sequential(
        nn.Linear(cases[0][0].shape[1], HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1, bias=False)
    )
    fit(model, cases, epochs=25, batch=32, rate=0.02)
    hidden, bias, output = (p.detach().numpy() for p in model.parameters())
    from_features, from_traits = np.split(hidden, [-len(centre)], axis=1)
    return {
        "from_features": from_features,
        "from_traits": from_traits,
        "bias": bias - from_traits @ centre,
        "output": output[0],
    }


def train_pair(data: Path, lexicon: Lexicon, ties: TieModel, rng: np.random.Generator) -> Floats:
    reader = TieFeatures(lexicon.graph, lexicon.vectors)
    cases = []
    for words, given in gold.clues(data / "connect/codenames_strategy/three_targets.tsv").items():
        answers = {row: n for clue, n in given.items() if (row := offered_row(clue, lexicon)) is not None}
        features = [reader.of(anchor) for word in words if (anchor := anchor_of(word, lexicon))]
        for pair in combinations(features, 2) if answers else ():
            both = pair_features(
                np.stack([ties(f) for f in pair]), np.stack([f[0] for f in pair]), lexicon.graph
            )
            rows, offsets, shares = sampled(both[1], answers, rng)
            cases.append(((both.T - both.mean(axis=1))[rows], offsets, shares))
    model = nn.Linear(cases[0][0].shape[1], 1, bias=False)
    fit(model, cases, epochs=60, batch=64, rate=0.05)
    return model.weight.detach().numpy()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    torch.manual_seed(0)
    rng, lexicon = np.random.default_rng(0), Wordbridge().lexicon
    ties = train_ties(data, lexicon, rng)
    pair = train_pair(data, lexicon, TieModel(ties, lexicon.graph), rng)
    rounded = {name: values.astype(float).round(4).tolist() for name, values in ties.items()}
    WEIGHTS.write_text(json.dumps({"ties": rounded, "pair": pair.round(4).tolist()}) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
