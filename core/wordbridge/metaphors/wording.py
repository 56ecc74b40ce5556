"""Puts a metaphor into words, with the right articles and plurals."""

from wordbridge.lexicon.text import with_article
from wordbridge.metaphors.concepts import Concepts
from wordbridge.metaphors.evidence import Noun
from wordbridge.metaphors.index import EvidenceIndex
from wordbridge.metaphors.phrases import Phrase

_OFTEN_MASS = (
    "noun.feeling",
    "noun.attribute",
    "noun.state",
    "noun.substance",
    "noun.cognition",
    "noun.process",
    "noun.food",
)
_COUNTED = ("noun.person", "noun.animal", "noun.artifact", "noun.body", "noun.location", "noun.shape")


class Wording:
    def __init__(self, concepts: Concepts, index: EvidenceIndex) -> None:
        self._concepts, self._index = concepts, index

    def noun(self, noun: Noun, *, plural: bool = False) -> str:
        article = self._article(noun)
        if article in ("a", "an"):
            return self._plural(noun.lemma) if plural else f"{article} {noun.lemma}"
        return f"{article} {noun.lemma}".strip()

    def subject(self, phrase: Phrase, sense: int | None) -> str:
        """The writer's wording, with an article if it needs one."""
        wording = phrase.wording
        if wording.isupper() or (wording[1:].islower() and not self._is_name(wording.lower())):
            wording = wording if wording.isupper() and len(wording) <= 3 else wording.lower()
        if not phrase.is_bare or phrase.is_plural:
            return wording
        article = self._article(Noun(phrase.lemma, sense))
        return with_article(wording) if article in ("a", "an") else f"{article} {wording}".strip()

    def guess_article(self, noun: Noun) -> str:
        """From the kind of thing it is, and from how much rarer its plural is."""
        concept, words = self._concepts.of(noun.lemma, noun.sense), self._concepts.lexicon.words
        last = noun.lemma.split()[-1]
        if concept.synset and noun.lemma not in concept.synset.names:
            return ""
        rarer = words[last].zipf - words[self._plural(last)].zipf if self._plural(last) != last else 9
        allowed = 0.6 if concept.category in _OFTEN_MASS else 1.7 if concept.category in _COUNTED else 1.0
        if concept.synset and concept.synset.definition.startswith(("a ", "an ", "any ")):
            allowed += 0.25
        is_counted = rarer < allowed or (
            concept.category in ("noun.person", "noun.animal") and last != "people"
        )
        return with_article(noun.lemma).split()[0] if is_counted else ""

    def _article(self, noun: Noun) -> str:
        written = [
            noun,
            self._index.nouns.get(noun.lemma),
            *(row.source for row in self._index.as_source.get(noun.lemma, ())),
        ]
        known = [n.article for n in written if n and n.article is not None and noun.sense in (None, n.sense)]
        return known[0] if known else self.guess_article(noun)

    def _plural(self, lemma: str) -> str:
        head, joint, tail = lemma.partition(" of ")
        *before, last = head.split()
        regular = f"{last}es" if last.endswith(("s", "x", "z", "ch", "sh")) else f"{last}s"
        if last.endswith("y") and last[-2:-1] not in "aeiou":
            regular = f"{last[:-1]}ies"
        return " ".join([*before, self._concepts.lexicon.words[last].plural or regular]) + joint + tail

    def _is_name(self, word: str) -> bool:
        senses = self._concepts.senses(word)
        return bool(senses) and all(sense.is_name for sense in senses)


def statement(subject: str, source: str, *, plural: bool = False) -> str:
    return f"{subject} {'am' if subject.upper() == 'I' else 'are' if plural else 'is'} {source}"


def agreeing(ground: str, *, plural: bool) -> str:
    """Grounds are written for one thing: "it takes without asking"."""
    first, _, rest = ground.partition(" ")
    each = {"it": "each", "its": "each one's"}.get(first)
    return f"{each} {rest}" if plural and each else ground
