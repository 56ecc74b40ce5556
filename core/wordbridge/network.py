"""A small learned scorer: one hidden layer. training/listwise.py fits and saves it."""

from pathlib import Path

import numpy as np

from wordbridge.arrays import Floats


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as saved:
            self._hidden, self._bias = saved["hidden"], saved["bias"]
            self._output, self._output_bias = saved["output"], saved["output_bias"]

    def __call__(self, features: Floats) -> Floats:
        """A row of outputs for each row of features."""
        outputs: Floats = (
            np.maximum(features @ self._hidden + self._bias, 0) @ self._output + self._output_bias
        )
        return outputs
