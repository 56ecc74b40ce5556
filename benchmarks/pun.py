"""Times `pun` beside the same model in transformers: python -m benchmarks.pun DATA_FOLDER"""

import argparse
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from transformers import AutoTokenizer, RobertaModel

from benchmarks.timing import PROGRAM, compare, heading, medians, milliseconds, process, row
from training.puns import corpus
from wordbridge import Wordbridge
from wordbridge.models import assets, finder
from wordbridge.puns.explainer import LONGEST_TEXT
from wordbridge.puns.passage import Passage


class InTorch:
    """The adapter merged into the 32-bit model."""

    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(assets.BASE_MODEL)
        self._model = RobertaModel.from_pretrained(assets.BASE_MODEL, add_pooling_layer=False).eval()
        self._adapter = {name: values.float() for name, values in load_file(assets.PUN_ADAPTER).items()}
        for name, weight in self._model.state_dict().items():
            if (up := self._adapter.get(f"roberta.{name.removesuffix('weight')}up")) is not None:
                weight += up @ self._adapter[f"roberta.{name.removesuffix('weight')}down"]

    @torch.inference_mode()
    def pun_logit(self, text: str) -> float:
        hidden = self._model(**self._tokenizer(f" {text}", return_tensors="pt")).last_hidden_state[0]
        scores = hidden @ self._adapter["head.weight"][0]
        return float(scores[1:-1].logsumexp(0) - scores[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    examples = corpus.semeval(parser.parse_args().data, "dev")
    texts = [Passage.read(example.text).text for example in examples]
    bridge, peer = Wordbridge(), InTorch()
    bridge.prepare("pun")
    puns, logits = bridge.puns, []
    times = medians(
        {"detect": puns.probability, "torch": lambda text: logits.append(peer.pun_logit(text))}, texts
    )
    heading("Median", "Ours, ms", "One torch pass, ms", "Ratio")
    compare("Detection", times["detect"], times["torch"])
    compare("A whole explanation", medians({"ours": puns.explain}, texts[:100])["ours"], times["torch"])
    for length in (LONGEST_TEXT // 10, LONGEST_TEXT):
        row(
            f"A message of {length:,} characters",
            milliseconds(lambda n=length: puns.explain(" ".join(texts)[:n])),
            "",
            "",
        )
    row("One-shot `wordbridge pun`", process(PROGRAM, "pun", texts[0])[0], "", "")

    truth = np.array([example.span is not None for example in examples])
    ours = [bridge.lexicon.context.read(text).pun_logit for text in texts]
    for name, found in (("quantised", ours), ("32-bit", logits)):
        said = np.array(found) > finder.THRESHOLD_LOGIT
        print(
            f"F1 of the pun head alone, {name}: {2 * (said & truth).sum() / (said.sum() + truth.sum()):.3f}"
        )
    session = (
        "".join(f"pun {text}\n" for text in texts[:100])
        + "pun --verbose a long shot\nconnect sun moon\nmetaphor rain\n"
    )
    print(
        f"Peak memory with every engine loaded: {process(PROGRAM, 'chat', typed=session, runs=1)[1]:.0f} MB"
    )


if __name__ == "__main__":
    main()
