"""The word pairs that `spark` learns from and is measured on."""

import csv
import random
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from wordbridge.creativity.pairs import Pair, readings
from wordbridge.creativity.partners import FRESH, TOO_FAR, Partners
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import words_in

OURS = Path(__file__).parents[1] / "data" / "creativity"


@dataclass(frozen=True)
class Example:
    pair: Pair
    level: int | None = None
    is_figurative: bool | None = None
    weight: float = 1.0
    crowd_novelty: float | None = None
    labelled_novelty: float | None = None


def lot(word: str, lots: int) -> int:
    return zlib.crc32(word.encode()) % lots


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def as_used(pair: Pair, lexicon: Lexicon) -> Pair:
    """Inflected, as a writer would type it. A word keeps one form, which spares the context model most passes."""
    inflect, is_plural = lexicon.inflections.inflect, lot(pair.noun, 9) == 0
    partner = pair.partner
    if pair.relation != "modifier" and lot(partner, 3) == 0:
        partner = inflect(partner, "VBD")
    elif pair.relation == "subject" and not is_plural:
        partner = inflect(partner, "VBZ")
    plural = inflect(pair.noun, "NNS")
    return Pair(
        partner, plural if is_plural and lexicon.words[plural].zipf > 3.3 else pair.noun, pair.relation
    )


def written(lexicon: Lexicon) -> list[Example]:
    """Without the coined compounds, which would teach that any hyphen is fresh."""
    return [
        Example(as_used(w.pair, lexicon), w.level, None if w.level == TOO_FAR else w.is_figurative)
        for w in Partners()
        if w.pair.partner in lexicon.vectors.words or ("-" in w.pair.partner and w.level != FRESH)
    ]


def shuffled(examples: list[Example], lexicon: Lexicon) -> list[Example]:
    """Partners dealt to other nouns, and obscure words. Few such pairs make sense, so they count as too far."""
    rng = random.Random(0)
    nouns = sorted({each.pair.noun for each in examples})
    dealt = [
        Pair(e.pair.partner, rng.choice(nouns), e.pair.relation)
        for e in rng.sample(examples, len(examples) // 4)
    ]
    rare = [
        word for word in lexicon.wordnet.lemmas if word.isalpha() and 1.2 < lexicon.words[word].zipf < 2.6
    ]
    obscure = random.Random(0).sample(rare, 700)
    modifiers = [pair.partner for pair in dealt[:1000] if pair.relation == "modifier"]
    dealt += [Pair(word, rng.choice(nouns), "modifier") for word in obscure * 3]
    dealt += [Pair(rng.choice(obscure + modifiers), word, "modifier") for word in obscure * 2]
    dealt += [Pair(rng.choice(nouns), noun, "modifier") for noun in nouns]
    return [Example(pair, TOO_FAR, weight=0.3) for pair in dealt]


def adjective_pairs(path: Path, lexicon: Lexicon) -> list[Example]:
    """Read as a user's would be, with no word of which is the adjective."""
    return [
        Example(readings(row["adjective"], row["noun"], lexicon)[0], None, row["label"] == "metaphor")
        for row in rows(path)
    ]


def novelty_rows(path: Path) -> list[tuple[tuple[str, str], float]]:
    """Each row's words, in alphabetical order, and its score."""
    found = (
        (sorted("-".join(words_in(row[column])) for column in ("word1", "word2")), float(row["score"]))
        for row in rows(path)
    )
    return [((first, second), score) for (first, second), score in found if first]


def by_pair(scored: list[tuple[tuple[str, str], float]]) -> dict[tuple[str, str], float]:
    scores = defaultdict(list)
    for words, score in scored:
        scores[words].append(score)
    return {words: mean(found) for words, found in scores.items()}


def scored_pairs(data: Path, lexicon: Lexicon) -> list[Example]:
    """Parde and Nielsen's training pairs, with the crowd's scores and with model-labelled ones."""
    crowd = by_pair(novelty_rows(data / "metaphor_novelty" / "train.tsv"))
    labelled = by_pair(novelty_rows(OURS / "novelty.tsv"))
    return [
        Example(readings(*words, lexicon)[0], crowd_novelty=score, labelled_novelty=labelled.get(words))
        for words, score in crowd.items()
    ]


def is_held_out(example: Example) -> bool:
    """Of Tsvetkov's pairs, whose test set we do not have."""
    return lot(" ".join(sorted(example.pair.words)), 6) == 0


def triples(name: str) -> list[list[list[str]]]:
    """The words of a cliché, a fresh pair and a nonsense pair."""
    return [[words_in(phrase) for phrase in row.values()] for row in rows(OURS / name)]
