"""Proposes metaphors for a topic, and judges and expands a given one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from wordbridge.arrays import sigmoid, top
from wordbridge.errors import BadInput, Refused
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.metaphors.aptness import Aptness
from wordbridge.metaphors.concepts import PREPARED, Concept, Concepts
from wordbridge.metaphors.evidence import DATA, Evidence, Noun, read_evidence
from wordbridge.metaphors.index import EvidenceIndex
from wordbridge.metaphors.isa import IsACounts
from wordbridge.metaphors.names import person_named
from wordbridge.metaphors.phrases import Phrase, read_phrase
from wordbridge.metaphors.proposer import Metaphor, Proposer, Subject
from wordbridge.metaphors.rules import Rules
from wordbridge.metaphors.verdict import Judge
from wordbridge.metaphors.wording import Wording, statement

MOST_METAPHORS = 50
_NEW_TARGETS = 6
_LEAST_EXPANSION = 0.3


@dataclass(frozen=True)
class Meaning:
    number: int
    definition: str


@dataclass(frozen=True)
class Topic:
    """How a typed phrase was read."""

    lemma: str
    wording: str
    sense: Meaning | None
    other_senses: tuple[Meaning, ...]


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
        aptness = Aptness()
        self.rules = Rules(self.concepts, aptness)
        self.judge_model = Judge(self.concepts, aptness, self.index)
        self._wording = Wording(self.concepts, self.index)
        self._proposer = Proposer(self.concepts, self.rules, self._wording)

    def evidence(self, target: str, source: str, ground: str = "", weight: float = 4.0) -> Evidence:
        """Extra evidence from typed phrases. A weight is log-odds, so one below zero counts against the pair."""
        concept, image = self._concept(self._read(target)), self._source(self._read(source))
        return Evidence(Noun(concept.lemma, concept.sense), Noun(image.lemma, image.sense), ground, weight)

    def vetted(self, target: str, source: str, ground: str = "") -> Evidence:
        """The same, but it refuses what is demeaning, about a named person, or literal by the dictionary."""
        phrases, row = (self._read(target), self._read(source)), self.evidence(target, source, ground)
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
            m for m in self._expand(subject, row, extra) if m.origin == "inferred" and m.credit == row.credit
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
        phrase = self._known(topic, extra)
        concept = self._concept(phrase, sense)
        subject = self._subject(phrase, concept)
        is_group = self._lexicon.offensive.names_group(subject.wording)
        indexes = self._for_group(subject, extra) if is_group else self._indexes(extra)
        found = _varied(_allowed(self._proposer.propose(subject, indexes), allows))
        return Proposals(self._topic(subject.wording, concept), tuple(islice(found, count)))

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
        phrase, source_phrase = self._known(target, extra), self._known(source, extra)
        concept, image = self._concept(phrase, sense), self._source(source_phrase, source_sense)
        self._refuse_if_demeaning(phrase, image, source)
        subject, indexes = self._subject(phrase, concept), self._indexes(extra)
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
            if supported and supported.probability >= _LEAST_EXPANSION:
                grounds, because = supported.grounds, supported.because
            stated = known or Evidence(
                Noun(concept.lemma, concept.sense), Noun(image.lemma, image.sense), origin="stated"
            )
            expansions = list(_allowed(self._expand(subject, stated, extra), allows))
            grounds = grounds or self._shared(concept.lemma, image.lemma)
        said = self._wording.subject(source_phrase, image.sense)
        text = statement(subject.wording, said, plural=subject.is_plural)
        topics = self._topic(subject.wording, concept), self._topic(said, image)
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

    def _expand(self, subject: Subject, stated: Evidence, extra: Sequence[Evidence]) -> list[Metaphor]:
        """The same source for the target's neighbours, and the source's neighbours for the same target."""
        if self._lexicon.offensive.names_group(subject.wording):
            return []
        indexes = self._indexes([*extra, stated] if stated.origin == "stated" else extra)
        source = stated.source.lemma
        kin = {other.lemma for other in self.concepts.kin(self.concepts.of(source, stated.source.sense))}
        wider = (m for m in self._proposer.propose(subject, indexes, widen=True) if m.source in kin)
        found = list(islice(wider, 3))
        near = [topic.concept for topic, _ in self.index.near(subject.concept, _NEW_TARGETS)]
        for other in {c.lemma: c for c in [*self.concepts.kin(subject.concept)[:2], *near]}.values():
            if self._may_be_new_target(other.lemma, subject.lemma):
                neighbour = Subject(other, other.lemma, self._wording.noun(Noun(other.lemma, other.sense)))
                found += self._proposer.propose(neighbour, indexes, only=source)
        ranked = sorted(found, key=lambda metaphor: -metaphor.probability)
        likely = [
            metaphor
            for place, metaphor in enumerate(ranked)
            if place < 3 or metaphor.probability >= _LEAST_EXPANSION
        ]
        return [m if m.grounds else replace(m, grounds=self._shared(m.target, m.source)) for m in likely]

    def _may_be_new_target(self, lemma: str, stated: str) -> bool:
        offensive, family = self._lexicon.offensive, self._lexicon.graph.family
        return (
            self._lexicon.words[lemma].zipf >= 3
            and offensive.may_volunteer(lemma)
            and not offensive.names_group(lemma)
            and family(lemma).isdisjoint(family(stated))
        )

    def _shared(self, target: str, source: str) -> tuple[str, ...]:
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

    def _known(self, text: str, extra: Sequence[Evidence]) -> Phrase:
        """A slip is refused with spellings, unless it is a word that the extra evidence uses."""
        phrase = self._read(text)
        if not any(phrase.lemma in (row.target.lemma, row.source.lemma) for row in extra):
            self._lexicon.rows_of(phrase.lemma, self._lexicon.vectors)
        return phrase

    def _read(self, text: str) -> Phrase:
        self._lexicon.offensive.check_topic(text)
        return read_phrase(text, self._lexicon, self.index.nouns)

    def _concept(self, phrase: Phrase, sense: int | None = None, written: Noun | None = None) -> Concept:
        """In the chosen sense, or else the one that the evidence uses, or else the commonest."""
        if sense is not None and sense not in [meaning.number for meaning in self._meanings(phrase.lemma)]:
            numbers = ", ".join(str(meaning.number) for meaning in self._meanings(phrase.lemma)) or "none"
            raise BadInput(f"“{phrase.lemma}” has no sense {sense}. Its senses: {numbers}.")
        written = written or self.index.nouns.get(phrase.lemma)
        if written and phrase.is_plural and not written.article:
            written = None  # "memories" are not the faculty of memory
        return self.concepts.of(phrase.lemma, sense or (written.sense if written else None))

    def _source(self, phrase: Phrase, sense: int | None = None) -> Concept:
        uses = self.index.as_source.get(phrase.lemma)
        return self._concept(phrase, sense, uses[0].source if uses else None)

    def _subject(self, phrase: Phrase, concept: Concept) -> Subject:
        return Subject(concept, phrase.lemma, self._wording.subject(phrase, concept.sense), phrase.is_plural)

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

    def _topic(self, wording: str, concept: Concept) -> Topic:
        meanings = self._meanings(concept.lemma)
        taken = next((meaning for meaning in meanings if meaning.number == concept.sense), None)
        return Topic(
            concept.lemma, wording, taken, tuple(meaning for meaning in meanings if meaning != taken)
        )

    def _meanings(self, lemma: str) -> list[Meaning]:
        senses = [
            sense for sense in self.concepts.senses(lemma) if self._lexicon.offensive.may_show(sense.synset)
        ]
        return [
            Meaning(sense.rank + 1, sense.synset.definition)
            for sense in sorted(senses, key=lambda s: s.is_name)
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
