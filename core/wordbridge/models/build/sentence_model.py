"""Fetches MiniLM, which its publisher has already quantised."""

import shutil
from pathlib import Path

from wordbridge.lexicon.build.downloads import download_hub


def build(out: Path, repository: str, model_sha256: str, tokenizer_sha256: str) -> None:
    for file, sha256 in (("onnx/model_quantized.onnx", model_sha256), ("tokenizer.json", tokenizer_sha256)):
        shutil.copyfile(download_hub(repository, file, sha256, out.parent), out / Path(file).name)
