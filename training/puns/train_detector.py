"""Trains the adapter that finds puns: python -m training.puns.train_detector DATA_FOLDER

One softmax runs over a text's tokens and its start token, which stands for "no pun".
"""

import argparse
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from tqdm import tqdm
from transformers import RobertaModel

from training.puns import corpus
from training.puns.corpus import Example
from wordbridge.models.assets import BASE_MODEL, PUN_ADAPTER
from wordbridge.puns.passage import Passage

FIRST_TUNED_LAYER = 10
RANK = 16
EPOCHS = 3
LEARNING_RATE = 5e-4
TOKENS_A_BATCH = 640
PAD = 1

Encoded = tuple[list[int], list[bool], bool]
"""Token ids, which tokens are the right answer, and whether the pun is a sound-alike."""


class LowRank(nn.Module):
    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, inputs: Tensor) -> Tensor:
        return self.frozen(inputs) + inputs @ self.down.T @ self.up.T


class Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.roberta = RobertaModel.from_pretrained(BASE_MODEL, add_pooling_layer=False).requires_grad_(False)
        for name, module in list(self.roberta.named_modules()):
            if isinstance(module, nn.Linear):
                module.to(torch.bfloat16)
                if int(name.split(".")[2]) >= FIRST_TUNED_LAYER:
                    self.roberta.set_submodule(name, LowRank(module))
        self.head = nn.Linear(self.roberta.config.hidden_size, 2)
        self.eval()  # dropout would cost a third of the time on a CPU

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """Each token's log-probability of being the pun, and its logit of being a sound-alike."""
        with torch.autocast("cpu", torch.bfloat16):
            hidden = self.roberta(ids, attention_mask=ids != PAD).last_hidden_state
        place, sounds_alike = self.head(hidden.float()).unbind(-1)
        return place.masked_fill(ids == PAD, -1e4).log_softmax(-1), sounds_alike

    def save(self, path: Path) -> None:
        save_file({name: p.detach().half() for name, p in self.named_parameters() if p.requires_grad}, path)


def encode(example: Example, tokenizer: Tokenizer, *, casual: bool = False) -> Encoded:
    passage = Passage.read(example.text.rstrip(".!") if casual else example.text)
    encoding = tokenizer.encode(f" {passage.text}")
    start, end = passage.span_of_typed(example.span) if example.span else (0, 0)
    answer = [left - 1 < end and right - 1 > start for left, right in encoding.offsets]
    answer[0] = example.span is None
    return encoding.ids, answer, example.sounds_alike


def epoch_groups(data: Path, rng: random.Random) -> list[list[Example]]:
    """Texts that share a batch. Twins do, so that their one difference is what the step learns."""
    groups = []
    for family in corpus.written_families("*.txt"):
        if not family.is_held_out:
            # One twin at a time keeps the classes even. Set-up twins are the noisier kind.
            use_setup = family.other_setup and rng.random() < 0.3
            groups.append([family.pun, family.other_setup if use_setup else family.other_word])
    singles = [
        *corpus.semeval(data, "train", shippable=True),
        *corpus.plain(corpus.WRITTEN / "no_puns.txt"),
        *rng.sample(corpus.plain(data / "chat/goemotions/train.txt"), 1300),
        *rng.sample(corpus.plain(data / "chat/ubuntu_irc/dev.txt"), 300),
    ]
    return groups + [[example] for example in singles]


def batches(groups: list[list[Example]], tokenizer: Tokenizer, rng: random.Random) -> Iterator[list[Encoded]]:
    encoded = []
    for group in groups:
        casual = rng.random() < 0.3
        encoded.append([encode(example, tokenizer, casual=casual) for example in group])
    encoded.sort(key=lambda group: max(len(ids) for ids, _, _ in group) + rng.random())
    batch: list[Encoded] = []
    for group in encoded:
        batch += group
        if len(batch) * len(batch[-1][0]) >= TOKENS_A_BATCH:
            yield batch
            batch = []


def padded(rows: list[list[int]] | list[list[bool]], filler: int) -> Tensor:
    return nn.utils.rnn.pad_sequence(
        [torch.tensor(row) for row in rows], batch_first=True, padding_value=filler
    )


def loss_of(model: Detector, batch: list[Encoded]) -> Tensor:
    answers = padded([answer for _, answer, _ in batch], 0)
    place, sounds_alike = model(padded([ids for ids, _, _ in batch], PAD))
    right = place.masked_fill(~answers, -1e4).logsumexp(-1)
    # Some twins keep a trace of their pun, so "no pun" is trusted only so far.
    found = -torch.where(answers[:, 0], torch.log(0.98 * right.exp() + 0.02), right)
    pun_tokens = answers & ~answers[:, :1]
    kinds = torch.tensor([float(kind) for _, _, kind in batch])[:, None].expand_as(place)
    kind = nn.functional.binary_cross_entropy_with_logits(
        sounds_alike[pun_tokens], kinds[pun_tokens], reduction="sum"
    )
    return found.mean() + 0.3 * kind / len(batch)


def train(model: Detector, epochs: Iterable[list[list[Example]]], rate: float, rng: random.Random) -> None:
    tokenizer, steps = Tokenizer.from_pretrained(BASE_MODEL), []
    for groups in epochs:
        epoch = list(batches(groups, tokenizer, rng))
        steps += rng.sample(epoch, len(epoch))
    trained = [p for p in model.parameters() if p.requires_grad]
    optimiser = torch.optim.AdamW(trained, rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / 60, 1 - n / len(steps)))
    average = 1.0
    for batch in (progress := tqdm(steps, mininterval=10)):
        loss = loss_of(model, batch)
        loss.backward()
        nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        average += 0.02 * (loss.item() - average)
        progress.set_postfix(loss=f"{average:.3f}", refresh=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    torch.manual_seed(0)
    rng, model = random.Random(0), Detector()
    train(model, (epoch_groups(data, rng) for _ in range(EPOCHS)), LEARNING_RATE, rng)
    model.save(PUN_ADAPTER)


if __name__ == "__main__":
    main()
