"""Merges our adapter into RoBERTa, and writes it as quantised ONNX graphs.

`trunk` holds the layers that the adapter leaves alone. On top of it run either `finder`, the merged layers and
the pun head, or `upper`, the original layers, and then `head`, the masked-word head. The input `apart` is added to
the attention scores, to keep several texts in one pass from seeing each other.
"""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from safetensors.numpy import load_file
from tqdm import tqdm

from wordbridge.arrays import Floats
from wordbridge.lexicon.build.downloads import download_hub
from wordbridge.models.assets import PUN_ADAPTER

_LAYER = "roberta.encoder.layer"
_HEAD_SIZE = 64
_EPSILON = 1e-5
_BLOCK = 128
_FIRST_POSITION = 2


def build(out: Path, repository: str, model_sha256: str, tokenizer_sha256: str) -> None:
    shutil.copyfile(
        download_hub(repository, "tokenizer.json", tokenizer_sha256, out.parent), out / "tokenizer.json"
    )
    weights = safe_open(download_hub(repository, "model.safetensors", model_sha256, out.parent), "numpy")
    adapter = {name: values.astype(np.float32) for name, values in load_file(PUN_ADAPTER).items()}
    tuned = sorted({int(name.split(".")[3]) for name in adapter if name.startswith(_LAYER)})

    embeddings = {
        kind: weights.get_tensor(f"roberta.embeddings.{kind}_embeddings.weight")
        for kind in ("word", "position", "token_type")
    }
    np.save(out / "tokens.npy", embeddings["word"].astype(np.float16))
    np.save(out / "positions.npy", embeddings["position"][_FIRST_POSITION:] + embeddings["token_type"][0])

    trunk = _Graph(weights, {})
    trunk.save(
        out / "trunk.onnx", trunk.layers(trunk.norm("input", "roberta.embeddings.LayerNorm"), range(tuned[0]))
    )

    finder = _Graph(weights, adapter)
    hidden = finder.node("MatMul", finder.layers("input", tuned), adapter["head.weight"].T)
    finder.save(out / "finder.onnx", finder.node("Add", hidden, adapter["head.bias"]))

    upper = _Graph(weights, {})
    upper.save(out / "upper.onnx", upper.layers("input", tuned))

    head = _Graph(weights, {})
    hidden = head.node("Gelu", head.dense("input", "lm_head.dense"), domain="com.microsoft")
    hidden = head.norm(hidden, "lm_head.layer_norm")
    head.save(
        out / "head.onnx", head.quantised(hidden, embeddings["word"], weights.get_tensor("lm_head.bias"))
    )


class _Graph:
    """Uses ONNX Runtime's fused operators, so that nothing is left to optimise when a process loads it."""

    def __init__(self, weights: Any, adapter: Mapping[str, Floats]) -> None:
        self._weights, self._adapter = weights, adapter
        self._width = len(weights.get_tensor("lm_head.dense.bias"))
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = []
        for each in inputs:
            if not isinstance(each, str):
                self._constants.append(numpy_helper.from_array(each, f"constant{len(self._constants)}"))
            names.append(each if isinstance(each, str) else self._constants[-1].name)
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def layers(self, hidden: str, numbers: range | list[int]) -> str:
        for number in tqdm(numbers, "Quantising layers", mininterval=1):
            layer = f"{_LAYER}.{number}"
            parts = (
                self.dense(hidden, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")
            )
            mixed = self.node(
                "MultiHeadAttention",
                *parts,
                "",
                "",
                "apart",
                domain="com.microsoft",
                num_heads=self._width // _HEAD_SIZE,
            )
            hidden = self._add_and_norm(mixed, hidden, f"{layer}.attention.output")
            wide = self.node(
                "Gelu", self.dense(hidden, f"{layer}.intermediate.dense"), domain="com.microsoft"
            )
            hidden = self._add_and_norm(wide, hidden, f"{layer}.output")
        return hidden

    def norm(self, hidden: str, name: str) -> str:
        scale, shift = (self._weights.get_tensor(f"{name}.{part}") for part in ("weight", "bias"))
        return self.node("LayerNormalization", hidden, scale, shift, epsilon=_EPSILON)

    def dense(self, hidden: str, name: str) -> str:
        matrix = self._weights.get_tensor(f"{name}.weight")
        if f"{name}.up" in self._adapter:
            matrix = matrix + self._adapter[f"{name}.up"] @ self._adapter[f"{name}.down"]
        return self.quantised(hidden, matrix, self._weights.get_tensor(f"{name}.bias"))

    def quantised(self, hidden: str, matrix: Floats, bias: Floats) -> str:
        """Weights and activations are both scaled in blocks, as a few huge activations would spoil one scale."""
        outputs, inputs = matrix.shape
        blocks = matrix.reshape(outputs, -1, _BLOCK)
        steps = np.maximum(np.abs(blocks).max(axis=2), 1e-8) / np.float32(127)
        rounded = (np.rint(blocks / steps[..., None]) + 128).astype(np.uint8)
        shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self.node("MatMulNBits", hidden, rounded, steps, "", "", bias, domain="com.microsoft", **shape)

    def save(self, path: Path, output: str) -> None:
        shapes: dict[str, list[int | str]] = {"input": [1, "tokens", self._width]}
        if any("apart" in node.input for node in self._nodes):
            shapes["apart"] = [1, 1, "tokens", "tokens"]
        inputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, shapes[name]) for name in shapes]
        results = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, path.stem, inputs, results, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")
        path.with_suffix(".weights").chmod(
            path.stat().st_mode
        )  # ONNX makes it private, and data folders get copied

    def _add_and_norm(self, hidden: str, residual: str, name: str) -> str:
        return self.norm(self.node("Add", self.dense(hidden, f"{name}.dense"), residual), f"{name}.LayerNorm")
