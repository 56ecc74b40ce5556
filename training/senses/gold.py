"""The gold sets for senses and substitutes."""

import csv
import gzip
import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from wordbridge.senses.sense import Sense

OURS = Path(__file__).parents[1] / "data" / "senses"


@dataclass(frozen=True)
class Case:
    word: str
    sentence: str
    """With stars round the word."""
    answers: dict[str, float] = field(default_factory=dict)
    """The substitutes that people gave, with their counts."""
    sense: str = ""

    @property
    def is_held_out(self) -> bool:
        """By word, so that nothing is learned of it."""
        return zlib.crc32(self.word.encode()) % 2 == 0


def lexical_substitution(data: Path) -> list[Case]:
    cases = []
    for part in ("trial", "dev"):
        stem = data / "semeval2007-lexsub" / f"lst_{part}"
        answers = {}
        for row in filter(None, stem.with_suffix(".gold").read_text(encoding="utf-8").splitlines()):
            name, given = row.split(" :: ")
            answers[name.split()[-1]] = {word: float(n) for word, n in re.findall(r"([^;]+) (\d+);", given)}
        for row in stem.with_suffix(".preprocessed").read_text(encoding="utf-8").splitlines():
            target, number, place, sentence = row.split("\t")
            words = sentence.replace("*", "-").split(" ")
            words[int(place)] = f"*{words[int(place)]}*"
            if number in answers:
                cases.append(Case(target.split(".")[0], " ".join(words), answers[number]))
    return cases


def twsi_inventory(data: Path) -> dict[str, dict[str, dict[str, float]]]:
    inventory: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)
    for row in (data / "twsi2" / "Inventory-TWSI-2.csv").read_text(encoding="utf-8").splitlines():
        word, sense, items = row.split("\t")
        inventory[word][sense] = {w.strip().lower(): float(n) for w, n in re.findall(r"([^,]+):(\d+)", items)}
    return inventory


def twsi(data: Path) -> list[Case]:
    with gzip.open(data / "twsi2" / "Dataset-TWSI-dev.csv.gz", "rt", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    cases = []
    for row in rows:
        word, text, near = (
            row["target"].lower(),
            row["context"].replace("*", "-"),
            int(row["target_position"].split(",")[0]),
        )
        if found := list(re.finditer(rf"\b{re.escape(word[:-1])}\w+", text, re.IGNORECASE)):
            start, end = min(found, key=lambda match: abs(match.start() - near)).span()
            text = f"{text[:start]}*{text[start:end]}*{text[end:]}"
        cases.append(Case(word, text, sense=row["gold_sense_ids"]))
    return cases


def mapped_to_gold(sense: Sense, gold: dict[str, dict[str, float]]) -> str | None:
    """The gold sense whose substitutes are most like its members, by cosine. None if it shares no word with any."""
    members = {member.lower() for member in sense.members}
    overlaps = {
        name: sum(words.get(member, 0) for member in members) / sum(n * n for n in words.values()) ** 0.5
        for name, words in gold.items()
        if words
    }
    best = max(overlaps, key=overlaps.__getitem__)
    return best if overlaps[best] else None


def two_uses() -> list[Case]:
    """`answers` are the words that name the right thing."""
    with (OURS / "two_uses.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        Case(r["word"], r["sentence"], dict.fromkeys(re.split(r",\s*", r["names"]), 1.0), r["names"])
        for r in rows
    ]
