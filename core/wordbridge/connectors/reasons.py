"""Says in plain words how a connector ties to an anchor, from evidence alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from wordbridge.lexicon.graph import Link
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import shorten
from wordbridge.lexicon.wordnet import Sense, sense_shares, without_asides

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
_WEAKEST_CHAIN = 0.1
_LONGEST_QUOTE = 64


@dataclass(frozen=True)
class Tie:
    anchor: str
    evidence: str
    """One of `relation`, `phrase`, `definition`, `association`, `example`, `chain` and, failing those, `similarity`."""
    text: str


@dataclass(frozen=True)
class _Meaning:
    """A sense that is common and decent enough to quote."""

    sense: Sense
    share: float


class Reasons:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._meanings = lru_cache(maxsize=4_000)(self._read_meanings)
        self._associates = lru_cache(maxsize=32)(lexicon.graph.associates)

    def tie(self, word: str, anchor: str, similarity: float, *, may_quote: bool = True) -> Tie:
        """The most telling evidence, or else just the strength of the tie."""
        lemmas = self._lexicon.words.lemmas(anchor)
        evidence = [
            *self._relations(word, lemmas),
            *self._definitions(word, lemmas),
            *self._uses(word, lemmas),
        ]
        for _, kind, text in sorted(evidence, reverse=True):
            if kind not in ("definition", "example") or (may_quote and self._is_fit_to_quote(text, anchor)):
                return Tie(anchor, kind, text)
        if step := self._step_between(word, lemmas):
            return Tie(anchor, "chain", f"reaches {anchor} through “{step}”")
        strength = "closely" if similarity >= 0.4 else "loosely" if similarity >= 0.17 else "only faintly"
        return Tie(anchor, "similarity", f"{strength} tied to {anchor}")

    def _is_fit_to_quote(self, text: str, anchor: str) -> bool:
        """WordNet's quotes show their age where they speak of groups of people."""
        offensive = self._lexicon.offensive
        return offensive.may_volunteer(text) and not offensive.names_group(f"{text} {anchor}")

    def _step_between(self, word: str, lemmas: list[str]) -> str | None:
        """A third word that goes with both."""
        graph = self._lexicon.graph
        strengths = self._associates((word,)) * self._associates(tuple(lemmas))
        allows = self._lexicon.offensive.guard([word, *lemmas])
        own_forms = graph.family(word) | graph.family(lemmas[0])
        shared = np.flatnonzero(strengths >= _WEAKEST_CHAIN)
        steps = graph.terms.keys(shared[np.argsort(-strengths[shared])])
        return next(
            (step for step in steps if allows(step) and own_forms.isdisjoint(graph.family(step))), None
        )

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
                    definition = meaning.sense.synset.definition
                    # The first test only saves time.
                    if mentioned[:-1] in definition and mentioned in self._lemmas_in(
                        without_asides(definition)
                    ):
                        quote = self._quote(definition, mentioned)
                        weight = meaning.share**0.5 * (0.35 if "…" in quote else 1.1)
                        yield weight, "definition", f"{defined}: “{quote}”"

    def _uses(self, word: str, lemmas: list[str]) -> Iterator[tuple[float, str, str]]:
        wordnet, graph = self._lexicon.wordnet, self._lexicon.graph
        anchor = lemmas[0]
        associated = any(
            graph.links(way, lemma, word) for lemma in lemmas for way in (Link.EVOKES, Link.EVOKED_BY)
        )
        for phrase in (f"{word} {anchor}", f"{anchor} {word}"):
            senses = wordnet.senses(phrase)
            # Many of WordNet's phrases are obscure ("summer sweet"), so it must be known another way too.
            if (
                senses
                and (associated or senses[0].count)
                and self._lexicon.offensive.may_show(senses[0].synset)
            ):
                yield 0.8, "phrase", f"as in “{phrase}”"
        if associated:
            yield 0.42, "association", f"goes with {anchor}"
        for owner, mentioned in ((word, anchor), (anchor, word)):
            for example in (e for meaning in self._meanings(owner) for e in meaning.sense.synset.examples):
                is_short = len(example) <= _LONGEST_QUOTE
                if mentioned in example and is_short and {owner, mentioned} <= self._lemmas_in(example):
                    yield 0.4, "example", f"as in “{example}”"

    def _read_meanings(self, lemma: str) -> list[_Meaning]:
        senses = self._lexicon.wordnet.senses(lemma)
        return [
            _Meaning(sense, share)
            for sense, share in zip(senses, sense_shares(senses), strict=True)
            if share >= _LEAST_SHARE and self._lexicon.offensive.may_show(sense.synset)
        ]

    def _lemmas_in(self, text: str) -> set[str]:
        return {
            lemma for word in re.findall("[a-z]+", text.lower()) for lemma in self._lexicon.words.lemmas(word)
        }

    def _quote(self, definition: str, mentioned: str) -> str:
        """The clause that holds the word, cut so that the word stays in."""
        clauses = without_asides(definition).split(";")
        words = next(clause for clause in clauses if mentioned in self._lemmas_in(clause)).split()
        last = next(place for place, word in enumerate(words) if mentioned in self._lemmas_in(word))
        first = 0
        while len(" ".join(words[first : last + 1])) > _LONGEST_QUOTE - 3 and first < last:
            first += 1
        return shorten(("…" if first else "") + " ".join(words[first:]), _LONGEST_QUOTE)


def sentence(ties: tuple[Tie, ...]) -> str:
    """All the ties in one line, saying once what holds for several anchors."""
    anchors_of: dict[str, list[str]] = {}
    for tie in ties:
        is_formula = tie.evidence in ("association", "similarity")
        anchors_of.setdefault(tie.text.removesuffix(tie.anchor) if is_formula else tie.text, []).append(
            tie.anchor if is_formula else ""
        )
    return "; ".join(start + " and ".join(filter(None, anchors)) for start, anchors in anchors_of.items())
