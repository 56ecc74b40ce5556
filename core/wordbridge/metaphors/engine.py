"""Proposes metaphors for a topic, and judges and expands a given one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from wordbridge.arrays import sigmoid
from wordbridge.errors import BadInput, Refused
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.metaphors.aptness import Aptness
from wordbridge.metaphors.concepts import PREPARED, Concept, Concepts
from wordbridge.metaphors.evidence import DATA, Evidence, Noun, read_evidence, read_struck_out
from wordbridge.metaphors.expander import LEAST_LIKELY, Expander
from wordbridge.metaphors.index import EvidenceIndex
from wordbridge.metaphors.isa import IsACounts
from wordbridge.metaphors.names import person_named
from wordbridge.metaphors.phrases import Phrase
from wordbridge.metaphors.proposer import Metaphor, Proposer, Subject
from wordbridge.metaphors.reader import Reader, Topic
from wordbridge.metaphors.rules import NEAR_TOPICS, Rules
from wordbridge.metaphors.verdict import Judge
from wordbridge.metaphors.wording import Wording, statement

MOST_METAPHORS = 50
_ENOUGH = 5


@dataclass(frozen=True)
class Proposals:
    topic: Topic
    metaphors: tuple[Metaphor, ...]


@dataclass(frozen=True)
class Judgement:
    topic: Topic
    source: Topic
    text: str
    verdict: str
    aptness: float
    grounds: tuple[str, ...]
    because: tuple[str, ...]
    metaphors: tuple[Metaphor, ...]
    """The expansions."""
    credit: str | None = None


class Metaphors:
    def __init__(
        self, lexicon: Lexicon, evidence: Iterable[Evidence], counts: IsACounts | None = None
    ) -> None:
        self._lexicon = lexicon
        self.concepts = Concepts(lexicon, counts, lexicon.data.ensure(PREPARED))
        self.index = EvidenceIndex(evidence, self.concepts)
        self._anyone = read_evidence(DATA / "anyone.txt")
        self._struck_out = read_struck_out()
        aptness = Aptness()
        self.rules = Rules(self.concepts, aptness)
        self.judge_model = Judge(self.concepts, aptness, self.index)
        self._wording = Wording(self.concepts, self.index)
        self._proposer = Proposer(self.concepts, self.rules, self._wording)
        self._reader = Reader(self.concepts, self.index, self._wording)
        self._expander = Expander(self.concepts, self.index, self._wording, self._proposer)

    def evidence(self, target: str, source: str, ground: str = "", weight: float = 4.0) -> Evidence:
        """Extra evidence from typed phrases. A weight is log-odds, so one below zero counts against the pair."""
        concept, image = (
            self._reader.concept(self._reader.phrase(target)),
            self._reader.source(self._reader.phrase(source)),
        )
        return Evidence(Noun(concept.lemma, concept.sense), Noun(image.lemma, image.sense), ground, weight)

    def vetted(self, target: str, source: str, ground: str = "") -> Evidence:
        """The same, but it refuses what is demeaning, about a named person, or literal by the dictionary."""
        phrases, row = (
            (self._reader.phrase(target), self._reader.phrase(source)),
            self.evidence(target, source, ground),
        )
        concept, image = (self.concepts.of(noun.lemma, noun.sense) for noun in (row.target, row.source))
        self._refuse_if_demeaning(phrases[0], image, f"{source} {ground}")
        for phrase in phrases:
            if name := person_named(phrase, self._lexicon, self.index.nouns):
                raise Refused(
                    f"“{name}” looks like a person's name, and I keep metaphors impersonal. "
                    "If it is a thing, put “a” or “the” before it."
                )
        if concept.lemma == image.lemma or self.judge_model.is_plainly_literal(concept, image):
            raise Refused(
                f"That is literally so: my dictionary has “{concept.lemma}” as “{image.lemma}”, or a kind of it."
            )
        return row

    def consequences(self, row: Evidence, extra: Sequence[Evidence]) -> list[Metaphor]:
        """What is inferred from one piece of the extra evidence."""
        concept = self.concepts.of(row.target.lemma, row.target.sense)
        subject = Subject(concept, concept.lemma, self._wording.noun(row.target))
        return [
            m
            for m in self._expander.expand(subject, row, self._indexes(extra))
            if m.origin == "inferred" and m.credit == row.credit
        ]

    def propose(
        self,
        topic: str,
        *,
        count: int = 5,
        sense: int | None = None,
        extra: Sequence[Evidence] = (),
        allows: Callable[[str], bool] = bool,
    ) -> Proposals:
        """`sense` is the number of one of the topic's senses. `allows` may rule out a source or a ground."""
        _check_count(count)
        phrase = self._reader.known_phrase(topic, extra)
        concept = self._reader.concept(phrase, sense)
        subject = self._reader.subject(phrase, concept)
        is_group = self._lexicon.offensive.names_group(subject.wording)
        indexes = self._for_group(subject, extra) if is_group else self._indexes(extra)
        # The review was of the usual sense, and has no say in what a community teaches.
        struck = () if sense or is_group else self._struck_out.get(phrase.lemma, ())
        # Where too few of the nearest topics' metaphors are left, further topics lend theirs.
        for reach in (NEAR_TOPICS, 2 * NEAR_TOPICS, 6 * NEAR_TOPICS):
            proposed = self._proposer.propose(subject, indexes, reach=reach)
            kept = (m for m in proposed if m.source not in struck or m.origin != "inferred" or m.credit)
            found = tuple(islice(_varied(_allowed(kept, allows)), max(count, _ENOUGH)))
            if len(found) >= _ENOUGH:
                break
        return Proposals(self._reader.topic(subject.wording, concept), found[:count])

    def judge(
        self,
        target: str,
        source: str,
        *,
        count: int = 5,
        sense: int | None = None,
        source_sense: int | None = None,
        extra: Sequence[Evidence] = (),
        allows: Callable[[str], bool] = bool,
    ) -> Judgement:
        _check_count(count)
        phrase, source_phrase = (
            self._reader.known_phrase(target, extra),
            self._reader.known_phrase(source, extra),
        )
        concept, image = self._reader.concept(phrase, sense), self._reader.source(source_phrase, source_sense)
        self._refuse_if_demeaning(phrase, image, source)
        subject, indexes = self._reader.subject(phrase, concept), self._indexes(extra)
        known = next(
            (row for index in indexes[::-1] for row in index.own(concept) if row.source.lemma == image.lemma),
            None,
        )
        if known and source_sense is None:
            image = self.concepts.of(image.lemma, known.source.sense)
        verdict, aptness, reason = self._verdict(concept, image, known, is_chosen=bool(sense or source_sense))
        grounds: tuple[str, ...] = ()
        because: tuple[str, ...] = (reason,)
        expansions = []
        if verdict == "metaphor":
            supported = next(self._proposer.propose(subject, indexes, only=image.lemma), None)
            if supported and supported.probability >= LEAST_LIKELY:
                grounds, because = supported.grounds, supported.because
            stated = known or Evidence(
                Noun(concept.lemma, concept.sense), Noun(image.lemma, image.sense), origin="stated"
            )
            expansions = list(
                _allowed(
                    self._expander.expand(
                        subject, stated, indexes if known else self._indexes([*extra, stated])
                    ),
                    allows,
                )
            )
            grounds = grounds or self._expander.shared_ground(concept.lemma, image.lemma)
        said = self._wording.subject(source_phrase, image.sense)
        text = statement(subject.wording, said, plural=subject.is_plural)
        topics = self._reader.topic(subject.wording, concept), self._reader.topic(said, image)
        return Judgement(
            *topics,
            text,
            verdict,
            aptness,
            grounds,
            because,
            tuple(expansions[:count]),
            known.credit if known and known.weight > 0 else None,
        )

    def _refuse_if_demeaning(self, target: Phrase, image: Concept, said: str) -> None:
        offensive = self._lexicon.offensive
        offensive.check_topic(f"{target.wording} {said}")
        is_slight = offensive.names_group(target.wording) and offensive.is_loaded(said)
        is_byword = offensive.names_identity(said) and offensive.is_loaded(f"{target.wording} {said}")
        if (
            is_slight
            or is_byword
            or self._proposer.demeans(target.wording, image, is_plural=target.is_plural)
        ):
            raise Refused("I don't build on metaphors that could demean a group of people.")

    def _verdict(
        self, target: Concept, source: Concept, known: Evidence | None, *, is_chosen: bool
    ) -> tuple[str, float, str]:
        """The verdict, the aptness and a reason."""
        chances = self.judge_model.chances(target, source)
        if is_chosen and target.synset and source.synset:
            is_literal = source.node in (target.node, *self._lexicon.wordnet.ancestors(target.synset))
        else:
            is_literal = target.lemma == source.lemma or self.judge_model.is_plainly_literal(target, source)
        if is_literal:
            return (
                "literal",
                min(chances["metaphor"], 0.1),
                f"My dictionary has “{target.lemma}” as “{source.lemma}”, or a kind of it.",
            )
        if known:
            verdict = "metaphor" if known.weight > 0 else "nonsense"
            return (
                verdict,
                sigmoid(known.weight),
                "It was turned down here." if known.weight <= 0 else "I know it.",
            )
        verdict = max(chances, key=chances.__getitem__)
        reasons = {
            "literal": "The two are so near that it could simply be true.",
            "metaphor": "I have not met it, but such pairs tend to work.",
            "nonsense": "I know no metaphor like it, and can find little that the two share.",
        }
        return verdict, chances["metaphor"], reasons[verdict]

    def _for_group(self, subject: Subject, extra: Sequence[Evidence]) -> list[EvidenceIndex]:
        """Nothing to borrow from: only the topic's own evidence, and what is true of anyone."""
        concept = subject.concept
        is_person = concept.category == "noun.person" or concept.lemma == "person"
        kind = "people" if subject.is_plural else "person" if is_person else "identity"
        target = Noun(concept.lemma, concept.sense)
        rows = [
            replace(row, target=target, origin="anyone", weight=row.weight - 4)
            for row in self._anyone
            if row.target.lemma == kind
        ]
        own = [] if self._lexicon.offensive.names_identity(subject.wording) else self.index.own(concept)
        return [
            EvidenceIndex(
                [*rows, *own, *(row for row in extra if row.target.lemma == concept.lemma)], self.concepts
            )
        ]

    def _indexes(self, extra: Sequence[Evidence]) -> list[EvidenceIndex]:
        return [self.index, EvidenceIndex(extra, self.concepts)] if extra else [self.index]


def _allowed(metaphors: Iterable[Metaphor], allows: Callable[[str], bool]) -> Iterator[Metaphor]:
    return (m for m in metaphors if allows(", ".join([m.target, m.source, *m.grounds])))


def _varied(metaphors: Iterable[Metaphor]) -> Iterator[Metaphor]:
    """Each ground once. Only what a community taught may come without one."""
    seen: set[str] = set()
    for metaphor in metaphors:
        if (
            metaphor.origin == "community"
            or (metaphor.credit and not metaphor.grounds)
            or (metaphor.grounds and seen.isdisjoint(metaphor.grounds))
        ):
            seen.update(metaphor.grounds)
            yield metaphor


def _check_count(count: int) -> None:
    if not 1 <= count <= MOST_METAPHORS:
        raise BadInput(f"The count must be from 1 to {MOST_METAPHORS}.")
