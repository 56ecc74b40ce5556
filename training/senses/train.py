"""Fits the sense chooser and the substitute ranker, on the half of the words that is not held out."""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from training import listwise
from training.senses import gold
from training.senses.gold import Case
from wordbridge import Wordbridge, WordbridgeError
from wordbridge.arrays import Floats
from wordbridge.senses.fitting import CHOOSER, RANKER
from wordbridge.senses.sense import Sense
from wordbridge.senses.use import Use, find_use


@dataclass(frozen=True)
class Seen:
    case: Case
    use: Use
    senses: tuple[Sense, ...]
    states: Floats


def see(cases: Iterable[Case], bridge: Wordbridge) -> Iterator[Seen]:
    for case in tqdm(list(cases), "Reading", mininterval=10):
        try:
            senses, use = bridge.senses.of(case.word), find_use(case.word, case.sentence, bridge.lexicon)
        except WordbridgeError:
            continue
        yield Seen(case, use, senses, bridge.senses.fitting.states(use))


def right_senses(seen: Seen, inventory: dict[str, dict[str, dict[str, float]]]) -> list[bool]:
    if seen.case.sense:
        mapped = [gold.mapped_to_gold(sense, inventory[seen.case.word]) for sense in seen.senses]
        return [
            name == seen.case.sense and s.pos == "noun" for name, s in zip(mapped, seen.senses, strict=True)
        ]
    overlaps = [
        sum(seen.case.answers.get(member, 0) for member in sense.members[:8]) for sense in seen.senses
    ]
    return [overlap >= max(0.8 * max(overlaps), 2) for overlap in overlaps]


def fit(seen: list[Seen], bridge: Wordbridge, data: Path) -> None:
    fitting, inventory = bridge.senses.fitting, gold.twsi_inventory(data)
    choices, rankings = [], []
    for each in seen:
        rows = fitting.sense_rows(each.use, each.senses, bridge.lexicon.context.predict(each.states))
        # TWSI's senses are balanced, and only the other set shows how much commoner a first sense is.
        choices += [(rows, np.array(right_senses(each, inventory)))] * (1 if each.case.sense else 2)
    listwise.fit(choices, hidden=16, epochs=10, decay=1).save(CHOOSER)
    for each in (each for each in seen if each.case.answers):
        expected = bridge.lexicon.context.predict(each.states)
        chances = fitting.chances(each.use, each.senses, expected)
        candidates, rows = fitting.candidates(each.use, each.senses, chances, expected)
        counts = np.array([each.case.answers.get(candidate.lemma, 0) for candidate in candidates])
        rankings += [(rows, counts >= least) for least in (1, 2) if candidates]
    listwise.fit(rankings, hidden=16, epochs=20, decay=1).save(RANKER)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    bridge, data = Wordbridge(), parser.parse_args().data / "senses"
    cases = [
        case for case in (*gold.lexical_substitution(data), *gold.twsi(data)[::2]) if not case.is_held_out
    ]
    fit(list(see(cases, bridge)), bridge, data)


if __name__ == "__main__":
    main()
