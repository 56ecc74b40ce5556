"""MiniLM, which gives one vector for a sentence."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from wordbridge.arrays import Floats, unit
from wordbridge.models.runtime import open_session


class SentenceModel:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._session = open_session(folder / "model_quantized.onnx")
        self.embed = lru_cache(maxsize=10_000)(self._embed)

    def _embed(self, text: str) -> Floats:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return unit(self._session.run(None, inputs)[0][0].mean(axis=0))
