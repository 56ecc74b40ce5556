"""Runs the network for a topic, and turns its marginals into metaphors with grounds and reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from wordbridge.metaphors.concepts import Concept, Concepts
from wordbridge.metaphors.evidence import Evidence, Noun
from wordbridge.metaphors.index import EvidenceIndex
from wordbridge.metaphors.mln.inference import infer
from wordbridge.metaphors.rules import NEAR_TOPICS, Candidate, Grounded, Loan, Rules
from wordbridge.metaphors.wording import Wording, agreeing, statement

# As sources for a group of people these dehumanise, however kindly meant.
_DEMEANING = (
    "noun.animal",
    "noun.Tops",
    "noun.food",
    "noun.substance",
    "noun.state",
    "noun.phenomenon",
    "noun.body",
)
_KNOWN_FROM = {
    "bundled": "is in my collection",
    "community": "was accepted here",
    "stated": "is what you said",
    "anyone": "is true of anyone",
}


@dataclass(frozen=True)
class Metaphor:
    target: str
    source: str
    probability: float
    grounds: tuple[str, ...]
    because: tuple[str, ...]
    origin: str
    """`bundled`, `community` or `inferred`."""
    text: str
    """As a sentence: "memories are ghosts"."""
    is_exact: bool = True
    credit: str | None = None
    """Whom to thank for it, or for the metaphor that it was inferred from."""


@dataclass(frozen=True, eq=False)
class Subject:
    """A topic, and how to word it."""

    concept: Concept
    lemma: str
    wording: str
    is_plural: bool = False


class Proposer:
    def __init__(self, concepts: Concepts, rules: Rules, wording: Wording) -> None:
        self._concepts, self._rules, self._wording = concepts, rules, wording

    def propose(
        self,
        subject: Subject,
        indexes: Sequence[EvidenceIndex],
        *,
        only: str | None = None,
        widen: bool = False,
        reach: int = NEAR_TOPICS,
    ) -> Iterator[Metaphor]:
        """Likeliest first."""
        grounded = self._rules.ground(subject.concept, indexes, only=only, widen=widen, reach=reach)
        found = infer(grounded.rules.weighted(self._rules.weights))
        scored = zip(found.atoms[grounded.topic_atoms].tolist(), grounded.candidates, strict=True)
        for probability, candidate in sorted(scored, key=lambda pair: -pair[0]):
            known, source = candidate.known, candidate.source
            is_supported = known.weight > 0 if known else bool(candidate.loans)
            if probability > 0 and is_supported and self._may_offer(subject, source):
                grounds = (
                    agreeing(ground, plural=subject.is_plural) for ground in self._grounds(subject, candidate)
                )
                yield Metaphor(
                    subject.lemma,
                    source.lemma,
                    probability,
                    tuple(grounds),
                    tuple(self._because(subject, candidate, grounded)),
                    known.origin if known and known.origin in ("bundled", "community") else "inferred",
                    statement(
                        subject.wording,
                        self._wording.noun(source, plural=subject.is_plural),
                        plural=subject.is_plural,
                    ),
                    found.is_exact,
                    (known or candidate.loans[0].row).credit,
                )

    def demeans(self, target: str, source: Concept, *, is_plural: bool) -> bool:
        offensive = self._concepts.lexicon.offensive
        if not offensive.names_group(target):
            return False
        if is_plural or offensive.names_identity(target):
            return not offensive.is_kind(source.lemma)
        return source.category in _DEMEANING or offensive.is_loaded(source.lemma)

    def _may_offer(self, subject: Subject, source: Noun) -> bool:
        lexicon = self._concepts.lexicon
        is_own_word = not lexicon.graph.family(source.lemma).isdisjoint(lexicon.graph.family(subject.lemma))
        if (
            is_own_word
            or not lexicon.offensive.may_volunteer(source.lemma)
            or lexicon.offensive.names_identity(source.lemma)
        ):
            return False
        is_literal = self._concepts.is_literally(subject.lemma, source.lemma)
        return not is_literal and not self.demeans(
            subject.wording, self._concepts.of(source.lemma, source.sense), is_plural=subject.is_plural
        )

    def _grounds(self, subject: Subject, candidate: Candidate) -> list[str]:
        lent = [
            loan.row.ground for loan in candidate.loans if loan.row.travels or loan.lender is subject.concept
        ]
        offensive = self._concepts.lexicon.offensive
        about_group = offensive.names_group(subject.wording)
        grounds = [candidate.known.ground] if candidate.known and candidate.known.ground else lent[:1]
        return [
            g
            for g in grounds
            if g and offensive.may_volunteer(g) and not (about_group and offensive.is_loaded(g))
        ]

    def _because(self, subject: Subject, candidate: Candidate, grounded: Grounded) -> Iterator[str]:
        if candidate.known:
            yield self._cite(candidate.known)
            return
        first, *others = candidate.loans
        yield self._cite(first.row)
        yield from self._link(subject, candidate, first, grounded)
        if lenders := [
            self._wording.noun(loan.row.target) for loan in others if loan.lender is not subject.concept
        ]:
            yield f"The same is said of {' and of '.join(lenders[:2])}."

    def _link(self, subject: Subject, candidate: Candidate, loan: Loan, grounded: Grounded) -> Iterator[str]:
        say = self._wording.noun
        if loan.lender is subject.concept:
            yield _sentence(f"{say(candidate.source)} is much like {say(loan.row.source)}")
            return
        path = grounded.paths.get(loan.lender.node, [])
        topic, lender = say(Noun(subject.concept.lemma, subject.concept.sense)), say(loan.row.target)
        if len(path) < 2:
            yield _sentence(f"{topic} is {'the same thing as' if path else 'close in meaning to'} {lender}")
        names = {loan.lender.node: loan.lender, subject.concept.node: subject.concept}
        for step in pairwise(path):
            child, parent = step if step[1] in self._concepts.parents(step[0]) else step[::-1]
            lower, upper = (names.get(node) or self._concepts.of_node(node) for node in (child, parent))
            yield _sentence(f"{say(Noun(lower.lemma, lower.sense))} is a kind of {upper.lemma}")

    def _cite(self, row: Evidence) -> str:
        say = self._wording.noun
        return f"“{_sentence(statement(say(row.target), say(row.source)))[:-1]}” {_KNOWN_FROM[row.origin]}."


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
