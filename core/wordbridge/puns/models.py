"""The two neural models, on ONNX Runtime. Each text runs alone, so its result never depends on another."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from wordbridge.arrays import Floats, log_softmax, mapped, unit
from wordbridge.puns.passage import Span

_MOST_TOKENS = 256


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Several sessions take turns on two cores, where an idle one must not spin.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_cpu_mem_arena = False  # it would keep the memory of loading, and of the longest text
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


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
        self._trunk, self._finder = _session(folder / "trunk.onnx"), _session(folder / "finder.onnx")

    def read(self, text: str) -> Reading:
        encoding = self._tokenizer.encode(f" {text}")
        hidden = self._encode(encoding.ids)
        [[scores]] = self._finder.run(None, {"input": hidden})
        none, places = scores[0, 0], scores[1:-1, 0]
        tokens = [(max(start - 1, 0), end - 1) for start, end in encoding.offsets[1:-1]]
        logit = float(np.logaddexp.reduce(places) - none)
        return Reading(logit, tokens, np.exp(log_softmax(places)), scores[1:-1, 1], hidden[0].mean(axis=0))

    def style(self, text: str) -> Floats:
        """Just that part of a reading."""
        return np.asarray(self._encode(self._tokenizer.encode(f" {text}").ids)[0].mean(axis=0))

    def fill(self, text: str, span: Span) -> Floats:
        """The log-probability of each token in place of the span."""
        before, after = self._ids(f" {text[: span[0]]}".rstrip()), self._ids(text[span[1] :])
        start, mask, end = self._ids("<s><mask></s>")
        # A last word would be filled with a full stop if the text had none.
        ids = [start, *before[-100:], mask, *(after[:100] or self._ids(".")), end]
        place = np.array([ids.index(mask)])
        [[[scores]]] = self._filler.run(None, {"input": self._encode(ids), "place": place})
        return log_softmax(scores)

    def word_tokens(self, word: str) -> list[int]:
        return self._ids(f" {word}")

    def token_text(self, token: int) -> str:
        return str(self._tokenizer.decode([token])).strip().lower()

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _encode(self, ids: list[int]) -> Floats:
        embedded = self._tokens[ids].astype(np.float32) + self._positions[: len(ids)]
        hidden: Floats = self._trunk.run(None, {"input": embedded[None]})[0]
        return hidden

    @cached_property
    def _filler(self) -> onnxruntime.InferenceSession:
        return _session(self._folder / "filler.onnx")


class SentenceModel:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._session = _session(folder / "model_quantized.onnx")
        self.embed = lru_cache(maxsize=10_000)(self._embed)

    def _embed(self, text: str) -> Floats:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return unit(self._session.run(None, inputs)[0][0].mean(axis=0))
