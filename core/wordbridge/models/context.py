"""RoBERTa, with its own masked-word head and with our pun head. Texts that share a pass do not see each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from wordbridge.arrays import Floats, log_softmax, mapped
from wordbridge.lexicon.text import Span
from wordbridge.models.runtime import open_session

START, END, MASK = 0, 2, 50264
_MOST_TOKENS = 256
_UNSEEN = np.float32(-1e4)


@dataclass(frozen=True)
class Reading:
    """What the pun head makes of a text."""

    pun_logit: float
    tokens: list[Span]
    shares: Floats
    """If there is a pun, the chance that it is on each token."""
    sounds_alike: Floats
    """For each token, the logit that a pun there hides another word."""
    style: Floats
    """The text as the shared layers see it, which is mostly its manner and subject."""


class ContextModel:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._tokens, self._positions = mapped(folder / "tokens.npy"), mapped(folder / "positions.npy")
        self._trunk = open_session(folder / "trunk.onnx")

    def read(self, text: str) -> Reading:
        encoding = self._tokenizer.encode(f" {text}")
        shared = self._shared([encoding.ids])
        [[scores]] = self._finder.run(None, shared)
        none, places = scores[0, 0], scores[1:-1, 0]
        tokens = [(max(start - 1, 0), end - 1) for start, end in encoding.offsets[1:-1]]
        logit = float(np.logaddexp.reduce(places) - none)
        style = shared["input"][0].mean(axis=0)
        return Reading(logit, tokens, np.exp(log_softmax(places)), scores[1:-1, 1], style)

    def style(self, text: str) -> Floats:
        """Just that part of a reading."""
        return np.asarray(self._shared([self._tokenizer.encode(f" {text}").ids])["input"][0].mean(axis=0))

    def fill(self, text: str, span: Span) -> Floats:
        """The log-probability of each token in place of the span."""
        before, after = self.round_about(text, span, 100)
        [states] = self.states([[*before, MASK, *after]])
        return np.asarray(self.predict(states[[len(before)]])[0])

    def round_about(self, text: str, span: Span, reach: int) -> tuple[list[int], list[int]]:
        """The tokens that go before the span and after it, up to `reach` of the text's on each side."""
        before, after = self.ids(f" {text[: span[0]][-8 * reach :]}".rstrip()), self.ids(text[span[1] :])
        # A last word would be filled with a full stop if the text had none.
        return [START, *before[-reach:]], [*(after[:reach] or self.ids(".")), END]

    def states(self, texts: Sequence[list[int]]) -> Iterator[Floats]:
        """For each text's tokens, their vectors in the last of RoBERTa's own layers."""
        for pack in _packs(texts):
            last = self._upper.run(None, self._shared(pack))[-1][0]
            yield from np.split(last, np.cumsum([len(ids) for ids in pack[:-1]], dtype=int))

    def predict(self, states: Floats) -> Floats:
        """For each of those vectors, the log-probability of each token in its place."""
        return log_softmax(self._head.run(None, {"input": states[None]})[0][0])

    def word_tokens(self, word: str) -> list[int]:
        return self.ids(f" {word}")

    def token_text(self, token: int) -> str:
        return str(self._tokenizer.decode([token])).strip().lower()

    def ids(self, text: str) -> list[int]:
        """A user's "<mask>" is just text."""
        return list(self._tokenizer.encode(text.replace("<", "("), add_special_tokens=False).ids)

    def _shared(self, texts: Sequence[list[int]]) -> dict[str, Floats]:
        """The input of the upper layers. Short texts share a pass, which costs little more than one alone."""
        embedded = np.concatenate([self._tokens[ids] + self._positions[: len(ids)] for ids in texts])
        owner = np.repeat(np.arange(len(texts)), [len(ids) for ids in texts])
        apart = ((owner[:, None] != owner) * _UNSEEN)[None, None]
        return {"input": self._trunk.run(None, {"input": embedded[None], "apart": apart})[0], "apart": apart}

    @cached_property
    def _finder(self) -> Any:
        return open_session(self._folder / "finder.onnx")

    @cached_property
    def _upper(self) -> Any:
        return open_session(self._folder / "upper.onnx")

    @cached_property
    def _head(self) -> Any:
        return open_session(self._folder / "head.onnx")


def _packs(texts: Sequence[list[int]]) -> Iterator[list[list[int]]]:
    pack: list[list[int]] = []
    for ids in texts:
        if pack and sum(map(len, pack)) + len(ids) > _MOST_TOKENS // 2:
            yield pack
            pack = []
        pack.append(ids)
    if pack:
        yield pack
