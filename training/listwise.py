"""Fits a `wordbridge.network.Network` to pick right rows out of lists."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from wordbridge.arrays import Bools, Floats

Case = tuple[Floats, Bools]
"""A row of features for each candidate, and which candidates are right."""


class Standardised(nn.Module):
    def __init__(self, sample: Floats, hidden: int, outputs: int = 1, dropout: float = 0.0) -> None:
        super().__init__()
        self.mean, self.scale = torch.tensor(sample.mean(axis=0)), torch.tensor(sample.std(axis=0) + 1e-3)
        self.first, self.last = nn.Linear(sample.shape[1], hidden), nn.Linear(hidden, outputs)
        self.dropout = nn.Dropout(dropout)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return self.last(self.first(self.dropout((features - self.mean) / self.scale)).relu())

    def save(self, path: Path) -> None:
        with torch.no_grad():
            hidden = self.first.weight / self.scale
            parts = {"hidden": hidden.T, "bias": self.first.bias - hidden @ self.mean}
            parts |= {"output": self.last.weight.T, "output_bias": self.last.bias}
            np.savez_compressed(path, **{name: part.detach().numpy() for name, part in parts.items()})


def fit(cases: list[Case], hidden: int = 32, epochs: int = 12, decay: float = 0.3) -> Standardised:
    torch.manual_seed(0)
    lists = [
        (torch.tensor(features), torch.tensor(right))
        for features, right in cases
        if right.any() and not right.all()
    ]
    model = Standardised(
        np.concatenate([features[:: 1 + len(features) // 20] for features, _ in cases]), hidden
    )
    optimiser = torch.optim.AdamW(model.parameters(), 0.005, weight_decay=decay)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, epochs)
    for _ in tqdm(range(epochs), "Fitting", mininterval=5):
        for chosen in torch.randperm(len(lists)).split(32):
            batch = [lists[place] for place in chosen]
            scores = model(torch.cat([features for features, _ in batch]))[:, 0].split(
                [len(r) for _, r in batch]
            )
            losses = [
                s.logsumexp(0) - s[right].logsumexp(0) for s, (_, right) in zip(scores, batch, strict=True)
            ]
            optimiser.zero_grad()
            torch.stack(losses).mean().backward()
            optimiser.step()
        schedule.step()
    return model.eval()
