"""Trains the aptness prior, the verdict and the rule weights, in turn: python -m training.metaphors.train

All three learn from model-written data in the repository.
"""

import json
import random
from collections import defaultdict

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from training.listwise import Standardised
from training.metaphors.folds import fifths
from training.puns.corpus import WRITTEN, lines
from wordbridge import Wordbridge
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.metaphors import aptness, rules, verdict
from wordbridge.metaphors.concepts import Concepts
from wordbridge.metaphors.engine import Metaphors
from wordbridge.metaphors.evidence import Evidence, read_evidence
from wordbridge.metaphors.mln.learning import learn
from wordbridge.metaphors.mln.pairwise import GroundRules

DIMENSIONS = 48
DENIAL_WEIGHT = 4.0
"""Set by hand: the training data hold no evidence against a metaphor."""


def train_aptness(rows: list[Evidence], lexicon: Lexicon) -> None:
    """Each row's source must beat the other sources of its batch."""
    concepts = Concepts(lexicon)
    targets = torch.tensor(aptness.inputs([concepts.of(row.target.lemma, row.target.sense) for row in rows]))
    sources = torch.tensor(aptness.inputs([concepts.of(row.source.lemma, row.source.sense) for row in rows]))
    left, right = (nn.Parameter(0.05 * torch.randn(targets.shape[1], DIMENSIONS)) for _ in range(2))
    likeness = nn.Parameter(torch.ones(()))
    optimiser = torch.optim.AdamW(
        [
            {"params": [left, right], "weight_decay": 0.5},
            {"params": [likeness], "lr": 0.05, "weight_decay": 0},
        ],
        0.01,
    )
    for _ in range(15):
        for batch in torch.randperm(len(rows)).split(512):
            t, s = (nn.functional.dropout(side[batch], 0.3) for side in (targets, sources))
            scores = (t @ left) @ (s @ right).T + likeness * t @ s.T
            answers = torch.arange(len(batch))
            optimiser.zero_grad()
            (
                nn.functional.cross_entropy(scores, answers) + nn.functional.cross_entropy(scores.T, answers)
            ).backward()
            optimiser.step()
    np.savez_compressed(
        aptness.WEIGHTS,
        target=left.detach().half().numpy(),
        source=right.detach().half().numpy(),
        likeness=likeness.item(),
    )


def train_verdict(engine: Metaphors, hidden: list[Evidence]) -> None:
    rng = random.Random(0)
    cases = []
    for source, *targets in (row.split("\t") for row in lines(WRITTEN / "metaphor_triples.tsv")):
        cases += [(target, source, label) for label, target in enumerate(targets)]
    # The triples' nonsense is mostly about concrete things, and an abstract topic must not excuse any source.
    cases += [(rng.choice(cases[1::3])[0], rng.choice(cases[2::3])[0], 2) for _ in range(500)]
    cases += [(row.target.lemma, row.source.lemma, 1) for row in rng.sample(hidden, 400)]
    known = {(row.target.lemma, row.source.lemma) for topic in engine.index.topics for row in topic.rows}
    cases = [case for case in cases if case[:2] not in known]
    of = engine.concepts.of
    features = np.stack(
        [
            engine.judge_model.features(of(target), of(source))
            for target, source, _ in tqdm(cases, "Pairs", mininterval=5)
        ]
    )
    inputs, labels = torch.tensor(features), torch.tensor([label for _, _, label in cases])
    model = Standardised(features, hidden=32, outputs=len(verdict.VERDICTS), dropout=0.1)
    optimiser = torch.optim.AdamW(model.parameters(), 0.003, weight_decay=0.3)
    for _ in range(40):
        for batch in torch.randperm(len(cases)).split(128):
            optimiser.zero_grad()
            nn.functional.cross_entropy(model(inputs[batch]), labels[batch]).backward()
            optimiser.step()
    model.save(verdict.WEIGHTS)


def judged_networks(engine: Metaphors) -> tuple[GroundRules, np.ndarray]:
    """One network of all the judged proposals, and the judgement of each atom, if it has one."""
    judged: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for topic, source, ground, is_apt in (row.split("\t") for row in lines(WRITTEN / "judged_metaphors.tsv")):
        judged[topic, source][ground] = float(is_apt)
    parts, truths = [], []
    for (topic, source), grounds in tqdm(judged.items(), "Grounding", mininterval=5):
        noun = engine.index.nouns.get(topic)
        grounded = engine.rules.ground(
            engine.concepts.of(topic, noun and noun.sense), [engine.index], only=source, widen=bool(noun)
        )
        for candidate in grounded.candidates:
            if candidate.loans and not candidate.known and candidate.loans[0].row.ground in grounds:
                parts.append(grounded.rules)
                truths += [
                    grounds[candidate.loans[0].row.ground],
                    *[np.nan] * (len(grounded.rules.fixed_fields) - 1),
                ]
    starts = np.cumsum([0, *(len(part.fixed_fields) for part in parts)])
    joined = GroundRules(
        np.hstack([part.atom_terms for part in parts]),
        np.vstack([part.edges + start for part, start in zip(parts, starts, strict=False)]),
        np.hstack([part.edge_terms for part in parts]),
        np.concatenate([part.fixed_fields for part in parts]),
    )
    return joined, np.array(truths)


def train_weights(engine: Metaphors) -> None:
    weights, _ = learn(
        *judged_networks(engine), start=np.zeros(len(engine.rules.names)), penalty=2.0, most_steps=80
    )
    named = dict(zip(engine.rules.names, weights.round(3).tolist(), strict=True)) | {"deny": DENIAL_WEIGHT}
    rules.WEIGHTS.write_text(json.dumps(named, indent=1) + "\n", encoding="utf-8")


def main() -> None:
    torch.manual_seed(0)
    lexicon = Wordbridge().lexicon
    seen, hidden = fifths()
    train_aptness(seen, lexicon)
    train_verdict(Metaphors(lexicon, seen), hidden)
    train_weights(Metaphors(lexicon, read_evidence()))


if __name__ == "__main__":
    main()
