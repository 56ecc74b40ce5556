"""Evidence, arranged to find the topics nearest to a new one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from wordbridge.arrays import top
from wordbridge.metaphors.concepts import Concept, Concepts
from wordbridge.metaphors.evidence import Evidence, Noun

_SYNONYM_BONUS, _KIN_BONUS, _CATEGORY_BONUS = 0.15, 0.08, 0.05
_CLASS_CLOSENESS = 0.85


@dataclass(frozen=True, eq=False)
class Topic:
    concept: Concept
    rows: list[Evidence]


class EvidenceIndex:
    def __init__(self, rows: Iterable[Evidence], concepts: Concepts) -> None:
        self._concepts = concepts
        grouped: dict[tuple[str, int | None], list[Evidence]] = defaultdict(list)
        self.as_source: dict[str, list[Evidence]] = defaultdict(list)
        self.nouns: dict[str, Noun] = {}
        """How each word was first written as a target."""
        for row in rows:
            grouped[row.target.lemma, row.target.sense].append(row)
            self.as_source[row.source.lemma].append(row)
            if not row.is_general:
                self.nouns.setdefault(row.target.lemma, row.target)
        self.topics = [Topic(concepts.of(*key), own) for key, own in grouped.items()]
        self._profiles = np.array([topic.concept.profile for topic in self.topics], np.float32)
        self._categories = np.array([topic.concept.category for topic in self.topics], str)
        self._named: dict[str, list[int]] = defaultdict(list)
        self._at: dict[int | str, list[int]] = defaultdict(list)
        self._below: dict[int | str, list[int]] = defaultdict(list)
        for number, topic in enumerate(self.topics):
            self._named[topic.concept.lemma].append(number)
            self._at[topic.concept.node].append(number)
            for parent in concepts.parents(topic.concept.node):
                self._below[parent].append(number)

    def own(self, concept: Concept) -> list[Evidence]:
        topics = (self.topics[number] for number in self._named.get(concept.lemma, ()))
        return [row for topic in topics if topic.concept.node == concept.node for row in topic.rows]

    def near(self, concept: Concept, count: int) -> list[tuple[Topic, float]]:
        """Other words' topics, with their closeness, which is about 1 for a synonym."""
        if not self.topics:
            return []
        closeness = self._profiles @ concept.profile + _CATEGORY_BONUS * (
            self._categories == concept.category
        )
        parents = self._concepts.parents(concept.node)
        kin = [
            *self._below.get(concept.node, ()),
            *(n for p in parents for n in (*self._at.get(p, ()), *self._below.get(p, ()))),
        ]
        closeness[kin] += _KIN_BONUS
        closeness[self._at.get(concept.node, [])] += _SYNONYM_BONUS
        # What is said of a person seldom reads true of a thing, or the other way round.
        closeness[(self._categories == "noun.person") != (concept.category == "noun.person")] -= 0.3
        closeness[self._named.get(concept.lemma, [])] = 0
        for ancestor, path in self._concepts.ways_up(concept.node).items():
            for number in self._at.get(ancestor, ()):
                if len(path) > 1 and self.topics[number].rows[-1].is_general:
                    closeness[number] = max(closeness[number], _CLASS_CLOSENESS - 0.07 * len(path))
        return [
            (self.topics[n], float(closeness[n])) for n in top(closeness, count).tolist() if closeness[n] > 0
        ]
