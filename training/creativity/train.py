"""Fits the connotation axis, the rater, the novelty model and the map."""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import Ridge
from sklearn.manifold import TSNE
from sklearn.svm import LinearSVC
from torch.nn import functional
from tqdm import tqdm

from training.creativity import corpus
from training.creativity.corpus import Example
from training.creativity.novelty import Process
from training.listwise import Standardised
from wordbridge import Wordbridge
from wordbridge.arrays import Floats
from wordbridge.creativity import features, rater, regions
from wordbridge.creativity.compositions import composed
from wordbridge.creativity.expectation import Expectation
from wordbridge.creativity.partners import FRESH, LEVELS, TOO_FAR, Partners
from wordbridge.lexicon.lexicon import Lexicon


def fit_connotation(lexicon: Lexicon) -> None:
    """The direction that best tells the opinion lexicon's pleasant words from its unpleasant ones."""
    words = [w for w in lexicon.wordnet.lemmas if lexicon.words[w].sentiment and w in lexicon.vectors.words]
    signs = np.array([lexicon.words[word].sentiment for word in words])
    weights = np.where(signs > 0, (signs < 0).sum() / (signs > 0).sum(), 1)
    model = Ridge(10, fit_intercept=False).fit([lexicon.vector(word) for word in words], signs, weights)
    np.save(features.CONNOTATION, model.coef_.astype(np.float32))


def fit_svm(data: Path, lexicon: Lexicon) -> None:
    tsvetkov = corpus.adjective_pairs(data / "tsvetkov" / "train.tsv", lexicon)
    learned = [each for each in tsvetkov if not corpus.is_held_out(each)]
    rows = [composed(*map(lexicon.vector, each.pair.words)) for each in learned]
    model = LinearSVC(C=0.1, random_state=0).fit(rows, [each.is_figurative for each in learned])
    np.save(rater.SVM, np.append(model.coef_, model.intercept_).astype(np.float32))


def examples(data: Path, lexicon: Lexicon) -> list[Example]:
    written = corpus.written(lexicon)
    tsvetkov = corpus.adjective_pairs(data / "tsvetkov" / "train.tsv", lexicon)
    gutierrez = corpus.adjective_pairs(data / "gutierrez" / "pairs.tsv", lexicon)
    return [
        *written,
        *corpus.shuffled(written, lexicon),
        *(replace(each, weight=6) for each in tsvetkov if not corpus.is_held_out(each)),
        *(replace(each, weight=0.7) for each in gutierrez),
        *corpus.scored_pairs(data, lexicon),
    ]


def fit_rater(rows: Floats, found: list[Example], epochs: int = 14) -> Standardised:
    """One network learns every kind of label, and each example teaches those that it has."""
    torch.manual_seed(0)
    inputs = torch.tensor(rows)
    labels = [(e.level, e.is_figurative, e.crowd_novelty, e.labelled_novelty) for e in found]
    targets = torch.tensor(np.array(labels, dtype=np.float32))
    weights = ~targets.isnan() * torch.tensor([[e.weight] for e in found]) * torch.tensor([1, 1.5, 4, 1.5])
    targets = targets.nan_to_num()
    weights[:, 1] *= (
        1 + 0.5 * targets[:, 1]
    )  # people call more pairs figurative than the model-written labels do
    model = Standardised(rows, 384, len(LEVELS) + 3, dropout=0.35)
    model.scale[:900] *= 3  # or the vectors' many dimensions would drown the few other features
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.003, total_steps=epochs * (len(rows) // 256 + 1)
    )
    for _ in tqdm(range(epochs), "Fitting", mininterval=5):
        for batch in torch.randperm(len(rows)).split(256):
            out, wanted = model(inputs[batch]), targets[batch]
            losses = [
                functional.cross_entropy(out[:, : len(LEVELS)], wanted[:, 0].long(), reduction="none"),
                functional.binary_cross_entropy_with_logits(
                    out[:, rater.FIGURATIVE], wanted[:, 1], reduction="none"
                ),
                (out[:, rater.CROWD_NOVELTY] - wanted[:, 2]) ** 2,
                (out[:, rater.LABELLED_NOVELTY] - wanted[:, 3]) ** 2,
            ]
            optimiser.zero_grad()
            (torch.stack(losses, 1) * weights[batch]).mean().backward()
            optimiser.step()
            schedule.step()
    return model.eval()


def project(lexicon: Lexicon) -> None:
    offensive = lexicon.offensive
    fit = [
        written
        for written in Partners()
        if written.pair.relation == "modifier" and written.level != TOO_FAR
        if written.pair.partner.isalpha() and written.pair.partner in lexicon.vectors.words
        if not offensive.names_group(" ".join(written.pair.words))
    ]
    rng = random.Random(0)
    chosen = [
        w for fresh in (True, False) for w in rng.sample([w for w in fit if (w.level == FRESH) == fresh], 700)
    ]
    rng.shuffle(chosen)
    vectors = np.stack([regions.embed(each.pair.partner, each.pair.noun, lexicon) for each in chosen])
    places = TSNE(metric="cosine", random_state=0).fit_transform(vectors)
    places = (places - places.min(axis=0)) / np.ptp(places, axis=0)
    rows = (
        f"{each.pair.partner}\t{each.pair.noun}\t{x:.3f}\t{y:.3f}\t{int(each.level == FRESH)}\n"
        for each, (x, y) in zip(chosen, places, strict=True)
    )
    regions.FILE.write_text("".join(rows), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, lexicon = parser.parse_args().data / "creativity", Wordbridge().lexicon
    fit_connotation(lexicon)
    fit_svm(data, lexicon)
    found = examples(data, lexicon)
    pairs = [each.pair for each in found]
    rows = features.Features(lexicon).rows(pairs, Expectation(lexicon).lifts(pairs))
    fit_rater(rows, found).save(rater.WEIGHTS)
    Process(data, lexicon).save()
    project(lexicon)


if __name__ == "__main__":
    main()
