"""Prints both pun methods' scores: python -m training.puns.evaluate DATA_FOLDER"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from tqdm import tqdm

from training.puns import corpus
from training.puns.corpus import Example
from wordbridge import Wordbridge
from wordbridge.errors import BadInput
from wordbridge.puns.explainer import METHODS, PunExplainer
from wordbridge.puns.explanation import Explanation

SUBSETS = ("homographic", "heterographic")


def both_right(keys: Sequence[str | None], example: Example) -> bool:
    first, second = example.senses
    return (keys[0] in first and keys[1] in second) or (keys[1] in first and keys[0] in second)


def is_located(found: Explanation, example: Example) -> bool:
    return found.span[0] < example.span[1] and example.span[0] < found.span[1]


class Scorer:
    def __init__(self, puns: PunExplainer, method: str) -> None:
        self._puns, self._method = puns, method

    def explain(self, example: Example, word: str | None = None) -> Explanation:
        return self._puns.explain(example.text, word=word, method=self._method)

    def says_pun(self, example: Example) -> bool:
        try:
            # Weighing the meanings could not lift a text from so far down, and takes longer.
            is_hopeless = self._method == "best" and self._puns.probability(example.text) < 0.14
            return not is_hopeless and self.explain(example).is_pun
        except BadInput:  # no words, or not English
            return False

    def detection(self, examples: list[Example]) -> tuple[float, float]:
        """F1 of the pun class, and accuracy."""
        outcomes = [(self.says_pun(example), example.span is not None) for example in examples]
        hits = sum(said and truth for said, truth in outcomes)
        return 2 * hits / sum(map(sum, outcomes)), mean(said == truth for said, truth in outcomes)

    def semeval(self, examples: list[Example]) -> dict[str, float]:
        puns = [example for example in examples if example.span]
        with_senses = [example for example in puns if example.senses]
        keys = (
            [sense.key for sense in self.explain(example, example.word).senses] for example in with_senses
        )
        return {
            "Detect, F1": self.detection(examples)[0],
            "Locate": mean(is_located(self.explain(example), example) for example in puns),
            "Both senses right": mean(map(both_right, keys, with_senses, strict=False)),
        }

    def beyond_semeval(self, data: Path, chat_lines: int) -> dict[str, str]:
        families = [family for family in corpus.written_families() if family.is_held_out]
        twins = [example for family in families for example in (family.pun, family.other_word)]
        casual = [family.pun for family in families if family.pun.text[0].islower()]
        alikes = [family.pun for family in families if family.pun.hidden_word]
        caught = ((self.explain(example), example) for example in casual)
        alarms = {
            "Reddit comments": corpus.plain(data / "chat/goemotions/dev.txt")[-chat_lines:],
            "IRC messages": corpus.plain(data / "chat/ubuntu_irc/test.txt")[-chat_lines:],
            "puns with the word replaced": [e for e in corpus.look_alikes(data, "broken") if not e.span],
        }
        return {
            f"Held-out puns and twins ({len(twins)}), F1 / accuracy": _joined(self.detection(twins)),
            "Stock joke frames, F1 / accuracy": _joined(self.detection(corpus.look_alikes(data, "patterns"))),
            f"Held-out casual puns ({len(casual)}) caught, with the right word": _joined(
                [mean(found.is_pun and is_located(found, example) for found, example in caught)]
            ),
            f"Held-out hidden words ({len(alikes)}) right": _joined(
                [mean(self.explain(example).hidden_word == example.hidden_word for example in alikes)]
            ),
            **{
                f"False alarms on {name} ({len(texts)})": _joined([mean(map(self.says_pun, texts))])
                for name, texts in alarms.items()
            },
        }


def _joined(figures: Sequence[float]) -> str:
    return " / ".join(f"{figure:.3f}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--chat-lines", type=int, default=1500, help="how many lines of each chat set to read"
    )
    options, puns = parser.parse_args(), Wordbridge().puns
    columns = []
    for method in tqdm(METHODS, "Methods"):
        scorer = Scorer(puns, method)
        sets = [scorer.semeval(corpus.semeval(options.data, "dev", subset)) for subset in SUBSETS]
        column = {name: _joined([scores[name] for scores in sets]) for name in sets[0]}
        columns.append(column | scorer.beyond_semeval(options.data, options.chat_lines))
    print("The first three rows are homographic / heterographic, on SemEval-2017's dev part.\n")
    print(f"| | {' | '.join(METHODS)} |\n|---|---|---|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")


if __name__ == "__main__":
    main()
