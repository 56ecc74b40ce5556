"""Reads people's clues and associations from a data folder."""

import csv
from collections import Counter, defaultdict
from pathlib import Path

Clues = dict[tuple[str, ...], Counter[str]]
"""For each set of anchors, how often each clue was given."""


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def clues(path: Path) -> Clues:
    found: Clues = defaultdict(Counter)
    for row in rows(path):
        anchors = tuple(row[name] for name in ("word1", "word2", "word3") if name in row)
        found[anchors][row["clue"]] += int(row.get("count", 1))
    return found


def associations(data: Path) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for row in rows(data / "connect/usf_association/usf.tsv"):
        found[row["cue"]][row["target"]] = float(row["forward_strength"])
    return found
