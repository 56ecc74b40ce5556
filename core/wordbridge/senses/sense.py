"""An induced sense, and how it is labelled."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Sense:
    labels: tuple[str, ...]
    """What its members are kinds of, best first."""
    members: tuple[str, ...]
    """Words that are like it in this sense, best first."""
    pos: str | None = None
    lemma: str = ""
    cues: tuple[str, ...] = ()
    """Words that tend to stand near it."""
    share: float = 1.0
    """A rough guess at how much of the word's use it has."""
    origin: str = "thesaurus"
    """`written`, `wordnet`, `vectors`, `identity` for a group of people, or a team's `thesaurus`."""

    @property
    def name(self) -> str:
        return self.labels[0] if self.labels else f"like {self.members[0]}"


def is_a_scores(counts: Iterable[Mapping[str, float]]) -> dict[str, float]:
    """From each member's Is-A counts: a label's total count times the number of members that have it. Best first."""
    totals: dict[str, float] = {}
    having: Counter[str] = Counter()
    for member in counts:
        having.update(member.keys())
        for label, count in member.items():
            totals[label] = totals.get(label, 0) + count
    scores = {label: total * having[label] for label, total in totals.items()}
    return dict(sorted(scores.items(), key=lambda item: -item[1]))
