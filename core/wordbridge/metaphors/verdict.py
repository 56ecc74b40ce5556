"""Judges "A is B": literal, a metaphor, or nonsense."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wordbridge.arrays import Floats, log_softmax
from wordbridge.lexicon.graph import Link
from wordbridge.lexicon.wordnet import sense_shares
from wordbridge.metaphors.aptness import Aptness
from wordbridge.metaphors.concepts import Concept, Concepts
from wordbridge.metaphors.evidence import DATA
from wordbridge.metaphors.index import EvidenceIndex
from wordbridge.network import Network

VERDICTS = ("literal", "metaphor", "nonsense")
WEIGHTS = DATA / "verdict.npz"
_CATEGORIES = (
    "artifact",
    "animal",
    "food",
    "plant",
    "person",
    "body",
    "object",
    "location",
    "substance",
    "communication",
)
_COMMON_SENSE = 0.12


class Judge:
    def __init__(self, concepts: Concepts, aptness: Aptness, index: EvidenceIndex) -> None:
        self._concepts, self._aptness, self._index = concepts, aptness, index

    def chances(self, target: Concept, source: Concept) -> dict[str, float]:
        chances = np.exp(log_softmax(self._network(self.features(target, source))))
        return dict(zip(VERDICTS, chances.tolist(), strict=True))

    def is_plainly_literal(self, target: Concept, source: Concept) -> bool:
        """WordNet says so, of common senses. It also lists dead metaphors, as rare senses."""
        return self._kind_of(target.lemma, source.lemma) >= _COMMON_SENSE

    def features(self, target: Concept, source: Concept) -> Floats:
        graph = self._concepts.lexicon.graph
        pair = (target, source)
        both_ways = (pair, pair[::-1])
        ours, theirs = (graph.associates([concept.lemma]) for concept in pair)
        values = [
            self._aptness([target], [source])[0, 0],
            self._aptness([source], [target])[0, 0],
            *(target.profile * source.profile).reshape(3, -1).sum(axis=1) * 3,
            *(math.sqrt(self._kind_of(a.lemma, b.lemma)) for a, b in both_ways),
            *(
                graph.links(link, a.lemma, b.lemma)
                for a, b in both_ways
                for link in (Link.EVOKES, Link.DEFINED_WITH)
            ),
            math.sqrt(ours @ theirs),
            target.category == source.category,
            *self._precedent(target, source),
            *(value for concept in pair for value in self._traits(concept)),
        ]
        return np.array(values, np.float32)

    def _kind_of(self, child: str, parent: str) -> float:
        """The chance that the child's sense is, at any depth, the parent's."""
        concepts = self._concepts
        wanted = dict(
            zip(
                (s.synset.id for s in concepts.senses(parent)),
                sense_shares(concepts.senses(parent)),
                strict=True,
            )
        )
        senses = concepts.senses(child)
        return sum(
            share
            * max(
                wanted.get(number, 0)
                for number in (sense.synset.id, *concepts.lexicon.wordnet.ancestors(sense.synset))
            )
            for sense, share in zip(senses, sense_shares(senses), strict=True)
        )

    def _precedent(self, target: Concept, source: Concept) -> list[float]:
        """How like this pair the known metaphors are."""
        concepts, index = self._concepts, self._index
        same_source = [
            concepts.of(row.target.lemma, row.target.sense)
            for row in index.as_source.get(source.lemma, ())[:40]
        ]
        likeness = [
            closeness * float(concepts.of(row.source.lemma, row.source.sense).profile @ source.profile)
            for topic, closeness in index.near(target, 8)
            for row in topic.rows
        ]
        own = [concepts.of(row.source.lemma, row.source.sense) for row in index.own(target)]
        return [
            _nearest(target, same_source),
            math.log1p(len(same_source)),
            max(likeness, default=0),
            _nearest(source, own),
            bool(own),
        ]

    def _traits(self, concept: Concept) -> list[float]:
        kinds = len(concept.synset.related("kinds")) if concept.synset else 0
        depth = (
            max(self._concepts.lexicon.wordnet.ancestors(concept.synset).values(), default=0)
            if concept.synset
            else 7
        )
        return [
            concept.concreteness,
            concept.zipf,
            math.log1p(kinds),
            depth,
            *(concept.category == f"noun.{name}" for name in _CATEGORIES),
        ]

    @cached_property
    def _network(self) -> Network:
        return Network(WEIGHTS)


def _nearest(concept: Concept, others: Sequence[Concept]) -> float:
    return max((float(other.profile @ concept.profile) for other in others), default=0)
