"""Reads the pun data: our model-written files, and the public sets in a data folder."""

import json
import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from wordbridge.lexicon.text import Span

WRITTEN = Path(__file__).parents[1] / "data"
_PUNCHLINE = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")
_SETUP = re.compile(r"<([^<>|]*)\|([^<>|]*)>")


@dataclass(frozen=True)
class Example:
    text: str
    span: Span | None = None
    """Of the pun word; None if there is no pun."""
    sounds_alike: bool = False
    hidden_word: str | None = None
    senses: list[list[str]] = field(default_factory=list)

    @property
    def word(self) -> str:
        return self.text[slice(*self.span)] if self.span else ""


@dataclass(frozen=True)
class Family:
    """A pun, and its twins that hold none."""

    pun: Example
    other_word: Example
    other_setup: Example | None

    @property
    def is_held_out(self) -> bool:
        # By pun word, so that a joke that was written twice falls on one side.
        return zlib.crc32(self.pun.word.lower()[:4].encode()) % 20 == 0


def parse_family(line: str) -> Family:
    """See training/data/README.md for the markup."""
    line, _, keys = line.partition(" @@ ")
    marked, _, hidden = line.partition(" = ")
    senses = [[] if meaning == "-" else meaning.split(",") for meaning in keys.split()]

    def choose(punchline: int, setup: int) -> str:
        return _SETUP.sub(lambda m: m[setup], _PUNCHLINE.sub(lambda m: m[punchline], marked))

    before, word, after = choose(1, 1).split("*")
    span = (len(before), len(before) + len(word))
    pun = Example(before + word + after, span, bool(hidden), hidden.strip().lower() or None, senses)
    other_setup = Example(choose(1, 2).replace("*", "")) if _SETUP.search(marked) else None
    return Family(pun, Example(choose(2, 1)), other_setup)


def written_families(pattern: str = "**/*.txt") -> list[Family]:
    return [parse_family(line) for path in sorted((WRITTEN / "puns").glob(pattern)) for line in lines(path)]


def semeval(data: Path, part: str, subset: str | None = None, *, shippable: bool = False) -> list[Example]:
    """With `shippable`, only the rows that shipped weights may learn from."""
    rows = map(json.loads, lines(data / "puns" / "semeval2017" / f"{part}.jsonl"))
    return [
        Example(
            row["text"],
            (row["span"][0], row["span"][1]) if row["pun"] else None,
            row["set"] == "heterographic",
            senses=row.get("senses") or [],
        )
        for row in rows
        if subset in (None, row["set"]) and not (shippable and row["licence"] == "CC BY-NC")
    ]


def look_alikes(data: Path, name: str) -> list[Example]:
    examples = []
    for row in map(json.loads, lines(data / "puns" / "look_alikes" / f"{name}.jsonl")):
        start = max(row["text"].lower().rfind((row["word"] or "").lower()), 0)
        span = (start, start + len(row["word"] or row["text"])) if row["pun"] else None
        examples.append(Example(row["text"], span, row["hidden_word"] != row["word"], row["hidden_word"]))
    return examples


def plain(path: Path) -> list[Example]:
    return [Example(line) for line in lines(path)]


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
