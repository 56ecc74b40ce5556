"""Scores the choice of sense and the substitutes, on the words that were held out of training."""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import mean

from tqdm import tqdm

from training.senses import gold
from training.senses.gold import Case
from wordbridge import Wordbridge, WordbridgeError
from wordbridge.senses.engine import METHODS, Reading


def read(bridge: Wordbridge, cases: list[Case], method: str) -> list[tuple[Case, Reading | None]]:
    """A case that gets an error counts as wrong."""

    def attempt(case: Case) -> Reading | None:
        try:
            return bridge.senses.read(case.word, case.sentence, method=method)
        except WordbridgeError:
            return None

    return [(case, attempt(case)) for case in tqdm(cases, method, mininterval=20)]


def scores(bridge: Wordbridge, data: Path, method: str) -> dict[str, float]:
    inventory = gold.twsi_inventory(data)
    twsi, lexsub = (
        read(bridge, [case for case in cases if case.is_held_out], method)
        for cases in (gold.twsi(data)[::2], gold.lexical_substitution(data))
    )
    uses = read(bridge, gold.two_uses(), method)

    def is_given(case: Case, word: str) -> bool:
        return any(form in case.answers for form in bridge.lexicon.forms(word.lower()))

    def without_context(reading: Reading) -> str:
        """The first member of the commonest sense of that part of speech."""
        return next(s for s in reading.senses if s.pos == reading.senses[reading.chosen].pos).members[0]

    def names_it(case: Case, reading: Reading | None) -> bool:
        sense = reading.senses[reading.chosen] if reading else None
        return bool(
            sense and any(word.lower() in case.answers for word in (*sense.labels[:3], *sense.members[:5]))
        )

    by_word: dict[str, list[int | None]] = defaultdict(list)
    for case, reading in uses:
        by_word[case.word].append(reading.chosen if reading and names_it(case, reading) else None)
    return {
        f"TWSI: the right sense ({len(twsi):,})": mean(
            bool(r and gold.mapped_to_gold(r.senses[r.chosen], inventory[c.word]) == c.sense) for c, r in twsi
        ),
        f"SemEval-2007: people gave the first substitute ({len(lexsub):,})": mean(
            bool(r and r.substitutes and is_given(c, r.substitutes[0])) for c, r in lexsub
        ),
        "The same with no context but the part of speech": mean(
            bool(r and is_given(c, without_context(r))) for c, r in lexsub
        ),
        f"Two uses: the sense names the right thing ({len(uses)})": mean(names_it(*each) for each in uses),
        f"Two uses: all four sentences right, and the uses apart ({len(by_word)})": mean(
            None not in chosen and not set(chosen[:2]) & set(chosen[2:]) for chosen in by_word.values()
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    bridge, data = Wordbridge(), parser.parse_args().data / "senses"
    columns = [scores(bridge, data, method) for method in METHODS]
    print(f"| Measure | {' | '.join(METHODS)} |\n|---|---|---|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(f'{column[name]:.3f}' for column in columns)} |")


if __name__ == "__main__":
    main()
