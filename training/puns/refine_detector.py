"""A second round for the adapter, on harder texts: python -m training.puns.refine_detector DATA_FOLDER

It needs the first round's adapter and the register model. Its new kinds of text with no pun are chat that reads
like a joke, SemEval puns with the word replaced by RoBERTa's guess, and puns given another pun's word.
"""

import argparse
import random
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from tqdm import tqdm

from training.puns import corpus
from training.puns.corpus import Example, Family
from training.puns.train_detector import Detector, train
from wordbridge import Wordbridge
from wordbridge.arrays import top
from wordbridge.lexicon.words import Words
from wordbridge.models.assets import PUN_ADAPTER
from wordbridge.models.context import ContextModel
from wordbridge.puns.finder import REGISTER
from wordbridge.puns.passage import Passage

LEARNING_RATE = 3e-4


def replaced(pun: Example, word: str) -> Example:
    return Example(pun.text[: pun.span[0]] + word + pun.text[pun.span[1] :])


def guessed_twins(pun: Example, model: ContextModel, words: Words, rng: random.Random) -> list[Example]:
    """One twin, if there is a likely word that is neither the pun nor the word behind it."""
    passage = Passage.read(pun.text)
    taken = {lemma[:3] for lemma in (pun.word.lower(), *(keys[0] for keys in pun.senses))}
    guesses = map(
        model.token_text, top(model.fill(passage.text, passage.span_of_typed(pun.span)), 30).tolist()
    )
    usable = [
        word
        for word in guesses
        if words[word].lemmas and not words[word].is_stopword and word[:3] not in taken
    ]
    return [replaced(pun, rng.choice(usable[:6]))] if usable else []


def joke_like_chat(data: Path, model: ContextModel, rng: random.Random) -> list[Example]:
    chat = rng.sample(corpus.plain(data / "chat/goemotions/train.txt"), 10_000)
    styles = np.stack(
        [model.style(Passage.read(example.text).text) for example in tqdm(chat, mininterval=10)]
    )
    return [chat[place] for place in top(styles @ np.load(REGISTER)[:-1], 1600)]


def mined_groups(data: Path, rng: random.Random) -> list[list[Example]]:
    bridge = Wordbridge()
    model = bridge.lexicon.context
    public = corpus.semeval(data, "train", shippable=True)
    groups = [[e, *guessed_twins(e, model, bridge.lexicon.words, rng)] if e.span else [e] for e in public]
    return groups + [[example] for example in joke_like_chat(data, model, rng)]


def written_groups(rng: random.Random) -> list[list[Example]]:
    first, second = (
        [f for f in corpus.written_families(files) if not f.is_held_out]
        for files in ("*.txt", "hard_twins/*.txt")
    )

    def twin(family: Family) -> Example:
        if (draw := rng.random()) < 0.3:
            # The same last letter mostly keeps the grammar.
            return replaced(
                family.pun, rng.choice([f.pun.word for f in first if f.pun.word[-1] == family.pun.word[-1]])
            )
        return family.other_setup if family.other_setup and draw < 0.5 else family.other_word

    groups = [[family.pun, twin(family)] for family in rng.sample(first, 2500)]
    groups += [[family.pun, family.other_word] for family in second]
    return groups + [[example] for example in rng.sample(corpus.plain(corpus.WRITTEN / "no_puns.txt"), 300)]


def refine(groups: list[list[Example]], rng: random.Random) -> Detector:
    torch.manual_seed(0)
    model = Detector()
    model.load_state_dict(load_file(PUN_ADAPTER), strict=False)
    train(model, [groups], LEARNING_RATE, rng)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    rng = random.Random(0)
    refine(mined_groups(parser.parse_args().data, rng) + written_groups(rng), rng).save(PUN_ADAPTER)


if __name__ == "__main__":
    main()
