"""The bundled, model-written partners of everyday nouns. The file's head explains its format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wordbridge.creativity.pairs import Pair, Relation

DATA = Path(__file__).parent / "data"
FILE = DATA / "partners.txt"
LEVELS = ("cliché", "plain", "fresh", "too far")
WORN, PLAIN, FRESH, TOO_FAR = range(len(LEVELS))
_MARKS: dict[str, Relation] = {">": "subject", "<": "object"}


@dataclass(frozen=True)
class Written:
    pair: Pair
    level: int
    is_figurative: bool


class Partners:
    def __init__(self, path: Path = FILE) -> None:
        rows = (row.partition(" | ") for row in path.read_text(encoding="utf-8").splitlines())
        self._rows = {noun: rest for noun, _, rest in rows if rest and not noun.startswith("#")}
        self.nouns = list(self._rows)

    def __iter__(self) -> Iterator[Written]:
        return (written for noun in self.nouns for written in self.of(noun))

    def of(self, noun: str) -> list[Written]:
        """Best first within each level."""
        return [
            Written(Pair(word.strip("<>*"), noun, _MARKS.get(word[0], "modifier")), level, word.endswith("*"))
            for level, words in enumerate(self._rows.get(noun, "").split("|"))
            for word in words.split()
        ]

    def find(self, pair: Pair) -> Written | None:
        return next((written for written in self.of(pair.noun) if written.pair == pair), None)

    @property
    def partners(self) -> list[str]:
        return list(self._nouns_by_partner)

    def having(self, partner: str) -> list[Written]:
        nouns = self._nouns_by_partner.get(partner, ())
        return [written for noun in nouns for written in self.of(noun) if written.pair.partner == partner]

    @cached_property
    def _nouns_by_partner(self) -> dict[str, list[str]]:
        nouns = defaultdict(list)
        for noun, row in self._rows.items():
            for partner in re.findall(r"[^\s|<>*]+", row.rpartition("|")[0]):
                nouns[partner].append(noun)
        return dict(nouns)
