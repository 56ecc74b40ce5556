"""Grows further metaphors from one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from wordbridge.arrays import top
from wordbridge.metaphors.concepts import Concepts
from wordbridge.metaphors.evidence import Evidence, Noun
from wordbridge.metaphors.index import EvidenceIndex
from wordbridge.metaphors.proposer import Metaphor, Proposer, Subject
from wordbridge.metaphors.wording import Wording

_NEW_TARGETS = 6
LEAST_LIKELY = 0.3


class Expander:
    def __init__(
        self, concepts: Concepts, index: EvidenceIndex, wording: Wording, proposer: Proposer
    ) -> None:
        self._lexicon, self._concepts, self._index = concepts.lexicon, concepts, index
        self._wording, self._proposer = wording, proposer

    def expand(self, subject: Subject, stated: Evidence, indexes: Sequence[EvidenceIndex]) -> list[Metaphor]:
        """The same source for the target's neighbours, and the source's neighbours for the same target."""
        if self._lexicon.offensive.names_group(subject.wording):
            return []
        source = stated.source.lemma
        kin = {other.lemma for other in self._concepts.kin(self._concepts.of(source, stated.source.sense))}
        wider = (m for m in self._proposer.propose(subject, indexes, widen=True) if m.source in kin)
        found = list(islice(wider, 3))
        near = [topic.concept for topic, _ in self._index.near(subject.concept, _NEW_TARGETS)]
        for other in {c.lemma: c for c in [*self._concepts.kin(subject.concept)[:2], *near]}.values():
            if self._may_be_new_target(other.lemma, subject.lemma):
                neighbour = Subject(other, other.lemma, self._wording.noun(Noun(other.lemma, other.sense)))
                found += self._proposer.propose(neighbour, indexes, only=source)
        ranked = sorted(found, key=lambda metaphor: -metaphor.probability)
        likely = [
            metaphor
            for place, metaphor in enumerate(ranked)
            if place < 3 or metaphor.probability >= LEAST_LIKELY
        ]
        return [
            m if m.grounds else replace(m, grounds=self.shared_ground(m.target, m.source)) for m in likely
        ]

    def shared_ground(self, target: str, source: str) -> tuple[str, ...]:
        """Failing a written ground, what both call to mind."""
        graph = self._lexicon.graph
        both = graph.associates([target]) * graph.associates([source])
        allows, own = (
            self._lexicon.offensive.guard([target, source]),
            graph.family(target) | graph.family(source),
        )
        strongest = (graph.terms[row] for row in top(both, 4).tolist() if both[row] >= 0.05)
        words = [f"“{word}”" for word in strongest if allows(word) and own.isdisjoint(graph.family(word))][:2]
        return (f"both bring {' and '.join(words)} to mind",) if words else ()

    def _may_be_new_target(self, lemma: str, stated: str) -> bool:
        offensive, family = self._lexicon.offensive, self._lexicon.graph.family
        return (
            self._lexicon.words[lemma].zipf >= 3
            and offensive.may_volunteer(lemma)
            and not offensive.names_group(lemma)
            and family(lemma).isdisjoint(family(stated))
        )
