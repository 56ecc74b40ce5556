"""Says in plain words how a connector ties to an anchor, from evidence alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from wordbridge.lexicon.graph import Link
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import shorten
from wordbridge.lexicon.wordnet import Sense, sense_shares

# How the connector stands to the anchor, by the relation that leads from the connector's sense.
_FROM_CONNECTOR = {
    "kind_of": "a kind of {anchor}",
    "part_of": "part of {anchor}",
    "materials": "made of {anchor}",
    "material_of": "what {anchor} is made of",
    "parts": "has {anchor} as a part",
    "kinds": "{anchor} is a kind of {word}",
    "similar": "close in meaning to {anchor}",
    "causes": "can cause one to {anchor}",
    "entails": "to {word} you must {anchor}",
}
_FOR_VERBS = {"kind_of": "a way to {anchor}", "kinds": "to {anchor} is a way to {word}"}
_LEAST_SHARE = 0.07
_LONGEST_QUOTE = 64


@dataclass(frozen=True)
class Tie:
    anchor: str
    evidence: str
    """One of `relation`, `phrase`, `definition`, `association`, `example` and, failing those, `similarity`."""
    text: str


@dataclass(frozen=True)
class _Meaning:
    """A sense that is common and decent enough to quote."""

    sense: Sense
    share: float
    defined_with: frozenset[str]


class Reasons:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._meanings = lru_cache(maxsize=4_000)(self._read_meanings)

    def tie(self, word: str, anchor: str, similarity: float) -> Tie:
        """The most telling evidence, or else just the strength of the tie."""
        lemmas = self._lexicon.words.lemmas(anchor)
        evidence = [
            *self._relations(word, lemmas),
            *self._definitions(word, lemmas),
            *self._uses(word, lemmas),
        ]
        for _, kind, text in sorted(evidence, reverse=True):
            if kind != "definition" or self._lexicon.offensive.may_volunteer(text):
                return Tie(anchor, kind, text)
        strength = "closely" if similarity >= 0.4 else "loosely" if similarity >= 0.15 else "only faintly"
        return Tie(anchor, "similarity", f"{strength} tied to {anchor}")

    def _relations(self, word: str, lemmas: list[str]) -> Iterator[tuple[float, str, str]]:
        for theirs in (meaning for lemma in lemmas for meaning in self._meanings(lemma)):
            anchor, target = theirs.sense.lemma, theirs.sense.synset
            for ours in self._meanings(word):
                synset = ours.sense.synset
                if synset.pos != target.pos:
                    continue
                weight = 2.2 * (ours.share * theirs.share) ** 0.5
                if synset.id == target.id:
                    yield weight, "relation", f"another word for {anchor}"
                if anchor in ours.sense.antonyms:
                    yield 1 + weight, "relation", f"the opposite of {anchor}"
                for relation, others in synset.relations.items():
                    if target.id in others and (wording := _FROM_CONNECTOR.get(relation)):
                        wording = _FOR_VERBS.get(relation, wording) if synset.pos == "verb" else wording
                        yield weight, "relation", wording.format(anchor=anchor, word=word)

    def _definitions(self, word: str, lemmas: list[str]) -> Iterator[tuple[float, str, str]]:
        for lemma in lemmas:
            for defined, mentioned in ((word, lemma), (lemma, word)):
                for meaning in self._meanings(defined):
                    if mentioned in meaning.defined_with:
                        quote = self._quote(meaning.sense.synset.definition, mentioned)
                        yield 1.1 * meaning.share**0.5, "definition", f"{defined}: “{quote}”"

    def _uses(self, word: str, lemmas: list[str]) -> Iterator[tuple[float, str, str]]:
        wordnet, graph = self._lexicon.wordnet, self._lexicon.graph
        anchor = lemmas[0]
        for phrase in (f"{word} {anchor}", f"{anchor} {word}"):
            senses = wordnet.senses(phrase)
            if any(not s.is_name and self._lexicon.offensive.may_show(s.synset) for s in senses):
                yield 0.8, "phrase", f"as in “{phrase}”"
        for lemma in lemmas:
            if graph.links(Link.EVOKES, lemma, word):
                yield 0.42, "association", f"{anchor} calls it to mind"
            elif graph.links(Link.EVOKED_BY, lemma, word):
                yield 0.41, "association", f"it calls {anchor} to mind"
        for owner, mentioned in ((word, anchor), (anchor, word)):
            for example in (e for meaning in self._meanings(owner) for e in meaning.sense.synset.examples):
                if mentioned in example and len(example) <= _LONGEST_QUOTE:
                    is_decent = self._lexicon.offensive.may_volunteer(example)
                    if is_decent and {owner, mentioned} <= self._lemmas_in(example):
                        yield 0.45, "example", f"as in “{example}”"

    def _read_meanings(self, lemma: str) -> list[_Meaning]:
        senses = self._lexicon.wordnet.senses(lemma)
        return [
            _Meaning(sense, share, frozenset(self._lemmas_in(_without_asides(sense.synset.definition))))
            for sense, share in zip(senses, sense_shares(senses), strict=True)
            if share >= _LEAST_SHARE and self._lexicon.offensive.may_show(sense.synset)
        ]

    def _lemmas_in(self, text: str) -> set[str]:
        return {
            lemma for word in re.findall("[a-z]+", text.lower()) for lemma in self._lexicon.words.lemmas(word)
        }

    def _quote(self, definition: str, mentioned: str) -> str:
        """The clause that holds the word, cut so that the word stays in."""
        clauses = _without_asides(definition).split(";")
        words = next(clause for clause in clauses if mentioned in self._lemmas_in(clause)).split()
        last = next(place for place, word in enumerate(words) if mentioned in self._lemmas_in(word))
        first = 0
        while len(" ".join(words[first : last + 1])) > _LONGEST_QUOTE - 3 and first < last:
            first += 1
        return shorten(("…" if first else "") + " ".join(words[first:]), _LONGEST_QUOTE)


def _without_asides(definition: str) -> str:
    return re.sub(r"\s*\([^()]*\)", "", definition)


def sentence(ties: tuple[Tie, ...]) -> str:
    """All the ties in one line."""
    anchors = [tie.anchor for tie in ties]
    if all(tie.evidence == "association" for tie in ties):
        return f"goes with {'both ' if len(ties) == 2 else ''}{', '.join(anchors[:-1])} and {anchors[-1]}"
    return "; ".join(tie.text for tie in ties)
