"""Metaphors taken as given: the bundled ones, and any that a caller adds."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from wordbridge.errors import BadInput
from wordbridge.lexicon.text import fold

DATA = Path(__file__).parent / "data"
BUNDLED = DATA / "metaphors.txt"
_NOUN = re.compile(r"(?:(an?|the) )?([^#|]+?)\s*(?:#\s*([1-9]\d*))?")
_FIRST_WEIGHT, _WEIGHT_STEP, _LEAST_WEIGHT = 6.0, 0.3, 2.5


@dataclass(frozen=True)
class Noun:
    lemma: str
    sense: int | None = None
    """Its number among the word's WordNet noun senses, from 1."""
    article: str | None = None
    """"" for none, and None if that is not known."""


@dataclass(frozen=True)
class Evidence:
    target: Noun
    source: Noun
    ground: str = ""
    """What the two share."""
    weight: float = 4.0
    """The log-odds that it is a good metaphor, so below zero for evidence against."""
    origin: str = "community"
    is_fresh: bool = True
    travels: bool = False
    """Whether the ground stays true of the target's near neighbours."""
    is_general: bool = False
    """Whether it was written to hold for every kind of the target."""
    credit: str | None = None
    """Whom to thank for it."""


def read_evidence(path: Path = BUNDLED) -> list[Evidence]:
    """The file's head explains its format. A target's earlier rows weigh more."""
    rows = []
    seen: Counter[tuple[str, bool]] = Counter()
    for number, text in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not text.strip() or text.lstrip().startswith("#"):
            continue
        fields = [field.strip() for field in text.split("|")]
        nouns = [_NOUN.fullmatch(" ".join(fold(field).split())) for field in fields[:2]]
        if len(fields) != 4 or not (nouns[0] and nouns[1] and fields[2]):
            raise BadInput(f"{path}, line {number}: write it as TARGET | SOURCE | GROUND | MARKS.")
        target, source = (Noun(n[2], int(n[3]) if n[3] else None, n[1] or "") for n in (nouns[0], nouns[1]))
        marks = fields[3].lower()
        is_general = "general" in marks
        # A word's own rows come before those that it has as a class.
        place = seen[target.lemma, is_general] + 6 * is_general
        seen[target.lemma, is_general] += 1
        weight = max(_FIRST_WEIGHT - _WEIGHT_STEP * place, _LEAST_WEIGHT)
        rows.append(
            Evidence(
                target,
                source,
                fields[2],
                weight,
                "bundled",
                "fresh" in marks,
                "specific" not in marks,
                is_general,
            )
        )
    return rows


def read_struck_out() -> dict[str, list[str]]:
    """For each reviewed topic, the sources that are not to be inferred for it."""
    rows = (row.partition(":") for row in (DATA / "struck_out.txt").read_text(encoding="utf-8").splitlines())
    return {
        topic: [each.strip() for each in sources.split(",")] for topic, _, sources in rows if topic[:1] != "#"
    }
