"""The paper's learned models, on the two words' vectors."""

from collections.abc import Callable

import torch
from sklearn.svm import SVC, LinearSVC
from torch import nn

from wordbridge.arrays import Bools, Floats
from wordbridge.creativity.compositions import COMPOSITIONS, composed

Classifier = Callable[[Floats], Bools]
"""Takes an array of pairs, words and dimensions."""


def _svm(model: SVC | LinearSVC, *compositions: str) -> Callable[[Floats, Bools], Classifier]:
    def fit(pairs: Floats, labels: Bools) -> Classifier:
        model.fit(composed(*pairs.swapaxes(0, 1), compositions), labels)
        return lambda others: model.predict(composed(*others.swapaxes(0, 1), compositions))

    return fit


def _autoencoder(pairs: Floats, labels: Bools) -> Classifier:
    """After Socher et al. (2011): one hidden vector must both rebuild the two words and tell the label."""
    torch.manual_seed(0)
    size = pairs.shape[2]
    encode, decode, classify = (
        nn.Sequential(nn.Linear(2 * size, size), nn.Tanh()),
        nn.Linear(size, 2 * size),
        nn.Linear(size, 2),
    )
    inputs, targets = torch.tensor(pairs).flatten(1), torch.tensor(labels).long()
    optimiser = torch.optim.AdamW(
        nn.ModuleList([encode, decode, classify]).parameters(), 0.002, weight_decay=0.1
    )
    for _ in range(12):
        for batch in torch.randperm(len(inputs)).split(64):
            hidden = encode(inputs[batch])
            rebuilding = ((decode(hidden) - inputs[batch]) ** 2).sum(1).mean()
            optimiser.zero_grad()
            (
                0.2 * rebuilding + 0.8 * nn.functional.cross_entropy(classify(hidden), targets[batch])
            ).backward()
            optimiser.step()
    return lambda others: classify(encode(torch.tensor(others).flatten(1))).argmax(1).bool().numpy()


MODELS: dict[str, Callable[[Floats, Bools], Classifier]] = {
    **{f"Linear SVM, {name}": _svm(LinearSVC(C=0.3), name) for name in COMPOSITIONS},
    "Linear SVM, all six together": _svm(LinearSVC(C=0.1), *COMPOSITIONS),
    **{
        f"SVM with the {k} kernel": _svm(SVC(kernel=k, coef0=k == "poly"), "concatenate")
        for k in ("poly", "rbf", "sigmoid")
    },
    "Autoencoder": _autoencoder,
}
