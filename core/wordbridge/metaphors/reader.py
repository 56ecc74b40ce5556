"""Finds the sense that a typed phrase means, and says which was taken."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordbridge.errors import BadInput
from wordbridge.metaphors.concepts import Concept, Concepts
from wordbridge.metaphors.evidence import Evidence, Noun
from wordbridge.metaphors.index import EvidenceIndex
from wordbridge.metaphors.phrases import Phrase, read_phrase
from wordbridge.metaphors.proposer import Subject
from wordbridge.metaphors.wording import Wording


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


class Reader:
    def __init__(self, concepts: Concepts, index: EvidenceIndex, wording: Wording) -> None:
        self._lexicon, self._concepts, self._index, self._wording = concepts.lexicon, concepts, index, wording

    def phrase(self, text: str) -> Phrase:
        self._lexicon.offensive.check_topic(text)
        return read_phrase(text, self._lexicon, self._index.nouns)

    def known_phrase(self, text: str, extra: Sequence[Evidence]) -> Phrase:
        """A slip is refused with spellings, unless it is a word that the extra evidence uses."""
        phrase = self.phrase(text)
        if not any(phrase.lemma in (row.target.lemma, row.source.lemma) for row in extra):
            self._lexicon.rows_of(phrase.lemma, self._lexicon.vectors)
        return phrase

    def concept(self, phrase: Phrase, sense: int | None = None, written: Noun | None = None) -> Concept:
        """In the chosen sense, or else the one that the evidence uses, or else the commonest."""
        if sense is not None and sense not in [meaning.number for meaning in self._meanings(phrase.lemma)]:
            numbers = ", ".join(str(meaning.number) for meaning in self._meanings(phrase.lemma)) or "none"
            raise BadInput(f"“{phrase.lemma}” has no sense {sense}. Its senses: {numbers}.")
        written = written or self._index.nouns.get(phrase.lemma)
        if written and phrase.is_plural and not written.article:
            written = None  # "memories" are not the faculty of memory
        return self._concepts.of(phrase.lemma, sense or (written.sense if written else None))

    def source(self, phrase: Phrase, sense: int | None = None) -> Concept:
        uses = self._index.as_source.get(phrase.lemma)
        return self.concept(phrase, sense, uses[0].source if uses else None)

    def subject(self, phrase: Phrase, concept: Concept) -> Subject:
        return Subject(concept, phrase.lemma, self._wording.subject(phrase, concept.sense), phrase.is_plural)

    def topic(self, wording: str, concept: Concept) -> Topic:
        meanings = self._meanings(concept.lemma)
        taken = next((meaning for meaning in meanings if meaning.number == concept.sense), None)
        return Topic(
            concept.lemma, wording, taken, tuple(meaning for meaning in meanings if meaning != taken)
        )

    def _meanings(self, lemma: str) -> list[Meaning]:
        senses = [
            sense for sense in self._concepts.senses(lemma) if self._lexicon.offensive.may_show(sense.synset)
        ]
        return [
            Meaning(sense.rank + 1, sense.synset.definition)
            for sense in sorted(senses, key=lambda s: s.is_name)
        ]
