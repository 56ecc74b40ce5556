"""Trains the hidden-word and sense-pair rankers: python -m training.puns.train_rankers DATA_FOLDER"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from training import listwise
from training.puns import corpus
from training.puns.corpus import Example
from wordbridge import Wordbridge
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.puns import hidden, pairs
from wordbridge.puns.best import BestMethod
from wordbridge.puns.meanings import Meaning
from wordbridge.puns.passage import Passage
from wordbridge.puns.setting import Setting

# Our puns reuse words more than a stranger's would, so the counts are often hidden from the rankers.
COUNTS_HIDDEN = 0.25


def lemma_of(key: str) -> str:
    return key.partition("%")[0].replace("_", " ")


def hidden_of(example: Example) -> str | None:
    """SemEval gives the hidden word only through its second sense."""
    if example.hidden_word or not example.sounds_alike:
        return example.hidden_word
    return lemma_of(example.senses[1][0]) if example.senses else None


def is_hidden_word(guess: str, example: Example, lexicon: Lexicon) -> bool:
    wanted = hidden_of(example) or ""
    lemmas = set(lexicon.words.lemmas(guess))
    return guess == wanted or (not example.hidden_word and not lemmas.isdisjoint({wanted, *wanted.split()}))


def setting_of(example: Example, method: BestMethod) -> Setting:
    passage = Passage.read(example.text)
    start, end = passage.span_of_typed(example.span)
    if example.sounds_alike and " " in passage.at((start, end)):
        # The finder gives one word; the ranker may then join its neighbour to it.
        start, end = max((w for w in passage.words if start <= w[0] < end), key=lambda w: w[1] - w[0])
    return method.settings.of(passage, (start, end))


def hidden_case(example: Example, setting: Setting, known: Counter[str], bridge: Wordbridge) -> listwise.Case:
    ranker = bridge.puns.best.hidden_words
    candidates = ranker.candidates(setting, known)
    right = np.array([is_hidden_word(candidate.word, example, bridge.lexicon) for candidate in candidates])
    return ranker.features(setting, candidates, known), right


def pair_case(
    example: Example, setting: Setting, known: Counter[str], method: BestMethod
) -> listwise.Case | None:
    written = method.meanings.of(setting.word, setting.before, setting.after)
    behind = written
    if example.sounds_alike:
        behind = method.meanings.of(hidden_of(example), setting.before, setting.after)
    if not written or not behind or (behind is written and len(written) < 2):
        return None
    first = method.pairs.side(setting, written, known)
    second = first if behind is written else method.pairs.side(setting, behind, known)
    places, features = pairs.pair_features(first, second)

    def fits(meaning: Meaning, keys: list[str]) -> bool:
        return meaning.key in keys if keys else meaning.key is None

    orders = (example.senses, example.senses[::-1])
    right = [
        any(fits(first.meanings[a], x) and fits(second.meanings[b], y) for x, y in orders) for a, b in places
    ]
    return features, np.array(right)


def gather(examples: list[Example], bridge: Wordbridge) -> tuple[list[listwise.Case], list[listwise.Case]]:
    """Also saves the counts. Each example is left out of those that its own features see."""
    rng, method = np.random.default_rng(0), bridge.puns.best
    senses = Counter(key for example in examples for keys in example.senses for key in keys)
    alikes: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        if word := hidden_of(example):
            alikes[example.word.lower()][word] += 1
    pairs.KNOWN_SENSES.write_text(json.dumps(senses, indent=0, sort_keys=True), encoding="utf-8")
    hidden.KNOWN_PAIRS.write_text(json.dumps(alikes, indent=0, sort_keys=True), encoding="utf-8")

    hidden_cases, pair_cases = [], []
    for example in tqdm(examples, "Reading puns", mininterval=10):
        setting, with_counts = setting_of(example, method), rng.random() > COUNTS_HIDDEN
        if word := hidden_of(example):
            others = alikes[example.word.lower()] - Counter([word]) if with_counts else Counter()
            hidden_cases.append(hidden_case(example, setting, others, bridge))
        if example.senses:
            own = [key for keys in example.senses for key in keys]
            senses.subtract(own)
            pair_cases.append(pair_case(example, setting, senses if with_counts else Counter(), method))
            senses.update(own)
    return hidden_cases, [case for case in pair_cases if case]


def training_examples(data: Path) -> list[Example]:
    written = [family.pun for family in corpus.written_families("*.txt") if not family.is_held_out]
    return [
        e
        for e in written + corpus.semeval(data, "train", shippable=True)
        if e.span and (e.senses or e.hidden_word)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    hidden_cases, pair_cases = gather(training_examples(parser.parse_args().data), Wordbridge())
    listwise.fit(hidden_cases).save(hidden.WEIGHTS)
    listwise.fit(pair_cases).save(pairs.WEIGHTS)


if __name__ == "__main__":
    main()
