"""Nouns in one sense each: their vectors, their place in the taxonomy, and what they literally are."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from wordbridge.arrays import Floats, mapped, unit
from wordbridge.lexicon.assets import GRAPH
from wordbridge.lexicon.datafolder import Asset, DataFolder
from wordbridge.lexicon.graph import Link
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.table import Table
from wordbridge.lexicon.wordnet import Sense, Synset, sense_shares
from wordbridge.metaphors.evidence import BUNDLED, read_evidence
from wordbridge.metaphors.isa import FREQUENT, IsACounts

PREPARED = Asset("concepts", f"{__name__}:build", needs=(GRAPH,), bundled=(BUNDLED,))
_WORD_SHARE = 0.6
# "Otter" and "cherry" are seldom the fur or the wood, though WordNet lists those first.
_CATEGORY_PRIORS = {
    "noun.substance": -1.2,
    "noun.quantity": -0.7,
    "noun.plant": -0.5,
    "noun.animal": 0.3,
    "noun.food": 0.3,
}
_MOST_COUNTED_PARENTS = 3
_MOST_STEPS_UP = 4
_CACHED = 8_000

Node = int | str
"""A synset's id, or a word that WordNet lacks."""


@dataclass(frozen=True, eq=False)
class Concept:
    lemma: str
    sense: int | None
    synset: Synset | None
    vector: Floats
    profile: Floats
    """The word's, its definition's and its associations' vectors, end to end. Products of these say how alike
    two things are better than the word's vector alone."""
    concreteness: float
    zipf: float

    @property
    def node(self) -> Node:
        """Its place in the taxonomy, which synonyms share."""
        return self.synset.id if self.synset else self.lemma

    @property
    def category(self) -> str:
        return self.synset.category if self.synset else ""


class Concepts:
    def __init__(
        self, lexicon: Lexicon, counts: IsACounts | None = None, prepared: Path | None = None
    ) -> None:
        """`prepared` is the folder of the `PREPARED` asset, which only saves time."""
        self.lexicon = lexicon
        self._prepared = prepared and (Table(prepared), mapped(prepared / "profiles.npy"))
        self._counts = counts
        self.of = lru_cache(_CACHED)(self._of)
        self.parents = lru_cache(_CACHED)(self._parents)
        self.ways_up = lru_cache(_CACHED)(self._ways_up)
        self.kin = lru_cache(_CACHED)(self._kin)
        self.senses = lru_cache(_CACHED)(self._senses)
        self._literally = lru_cache(_CACHED)(self._read_literally)
        self._gloss = lru_cache(_CACHED)(self._read_gloss)
        self._rows = lru_cache(30_000)(self._content_rows)

    def is_literally(self, target: str, source: str) -> bool:
        """Whether any sense of the target is, at any depth, any sense of the source."""
        nodes = self._literally(target)
        return source in nodes or any(sense.synset.id in nodes for sense in self.senses(source))

    def of_node(self, node: Node) -> Concept:
        if isinstance(node, str):
            return self.of(node)
        lemma = self.lexicon.wordnet.synset(node).names[0].lower()
        return self.of(lemma, next(s.rank + 1 for s in self.senses(lemma) if s.synset.id == node))

    def _kin(self, concept: Concept) -> list[Concept]:
        """Everyday synonyms, parents, children and siblings, most alike first."""
        if concept.synset is None:
            return []
        wordnet, graph = self.lexicon.wordnet, self.lexicon.graph
        parents = concept.synset.related("kind_of")
        siblings = [child for parent in parents for child in wordnet.synset(parent).related("kinds")[:80]]
        found = {}
        for number in dict.fromkeys(
            [concept.synset.id, *parents, *concept.synset.related("kinds")[:80], *siblings]
        ):
            for name in wordnet.synset(number).names:
                row = graph.terms.row(name)
                if (
                    row is not None
                    and row < graph.offered
                    and graph.trait("is_cue")[row]
                    and graph.trait("noun")[row] >= 0.5
                ):
                    commonest = self.of(name)
                    if commonest.node == number and graph.family(name).isdisjoint(
                        graph.family(concept.lemma)
                    ):
                        found[name] = commonest
        return sorted(found.values(), key=lambda other: -float(other.profile @ concept.profile))

    def text_rows(self, text: str) -> list[int]:
        """The vectors' rows for a text's content words."""
        return [row for word in re.findall("[a-z]+", text.lower()) for row in self._rows(word)]

    def _of(self, lemma: str, number: int | None = None) -> Concept:
        """In the numbered sense, or else the likeliest. A word with no vector gets zeros."""
        facts = self.lexicon.words[lemma.split()[-1]]
        if self._prepared and (row := self._prepared[0].index.row(f"{lemma}#{number}")) is not None:
            (number, synset_id), profile = self._prepared[0].at(row), self._prepared[1][row]
        else:
            number, synset_id, profile = self._profile(lemma, number)
        synset = None if synset_id is None else self.lexicon.wordnet.synset(synset_id)
        word = profile[: len(profile) // 3] / _WORD_SHARE
        return Concept(lemma, number, synset, word, profile, facts.concreteness or 3.3, facts.zipf)

    def _profile(self, lemma: str, number: int | None) -> tuple[int | None, int | None, Floats]:
        word = self.lexicon.vectors.mean(self.lexicon.known_rows(lemma))
        likeliest = self._likeliest(lemma, word)
        sense = next((each for each in self.senses(lemma) if each.rank + 1 == number), likeliest)
        gloss = self._gloss(sense.synset) if sense else word
        evoked = self._evoked(lemma, word)
        if likeliest and (
            doubt := float(np.clip(4 * (self._gloss(likeliest.synset) - gloss) @ word, 0, 0.75))
        ):
            # The word's own vector speaks mostly for its commonest sense.
            word, evoked = (unit((1 - doubt) * vector + doubt * gloss) for vector in (word, evoked))
        profile = np.concatenate([_WORD_SHARE * word, 0.52 * gloss, 0.6 * evoked])
        return (sense.rank + 1, sense.synset.id, profile) if sense else (None, None, profile)

    def _likeliest(self, lemma: str, word: Floats) -> Sense | None:
        """WordNet's order is old, and often a guess, so the word's vector and associations have a say."""
        senses = [sense for sense in self.senses(lemma) if self.lexicon.offensive.may_show(sense.synset)][:6]
        if len(senses) < 2:
            return next(iter(senses), None)
        graph, wordnet = self.lexicon.graph, self.lexicon.wordnet
        row = graph.terms.row(lemma)
        evoked = set(graph.terms.keys(graph.linked(Link.EVOKES, row))) if row is not None else set()

        def fit(synset: Synset) -> float:
            is_named_kind = any(
                not evoked.isdisjoint(wordnet.synset(kind).names) for kind in wordnet.ancestors(synset)
            )
            return (
                5 * float(self._gloss(synset) @ word)
                + is_named_kind
                + _CATEGORY_PRIORS.get(synset.category, 0) * (len(lemma) > 2)
            )

        return senses[
            int(
                np.argmax(
                    0.7 * np.log(sense_shares(senses)) * (len(lemma) > 2)
                    + [fit(sense.synset) for sense in senses]
                )
            )
        ]

    def _senses(self, lemma: str) -> list[Sense]:
        return sorted(
            (s for s in self.lexicon.wordnet.senses(lemma) if s.synset.pos == "noun"), key=lambda s: s.rank
        )

    def _ways_up(self, node: Node) -> dict[Node, list[Node]]:
        """The shortest way from the node to itself and to each ancestor within a few steps."""
        ways = {node: [node]}
        for _ in range(_MOST_STEPS_UP):
            ways = {
                parent: [*way, parent] for top, way in ways.items() for parent in self.parents(top)
            } | ways
        return ways

    def _parents(self, node: Node) -> dict[Node, bool]:
        """Each thing that it is a kind of, and whether that link is sure (HighH) or was seen only rarely (H)."""
        parents: dict[Node, bool] = {}
        if isinstance(node, int):
            parents = dict.fromkeys(self.lexicon.wordnet.synset(node).related("kind_of", "instance_of"), True)
        # Counts know words, not senses, so they speak only for a word's likeliest sense.
        if self._counts and self.of(lemma := self.of_node(node).lemma).node == node:
            for concept, count in list(self._counts.concepts_of(lemma).items())[:_MOST_COUNTED_PARENTS]:
                if (parent := self.of(concept).node) != node:
                    parents.setdefault(parent, count >= FREQUENT)
        return parents

    def _read_literally(self, lemma: str) -> frozenset[Node]:
        synsets = [sense.synset for sense in self.senses(lemma)]
        above = (
            number for synset in synsets for number in (synset.id, *self.lexicon.wordnet.ancestors(synset))
        )
        counted = self._counts.concepts_of(lemma) if self._counts else {}
        return frozenset(
            [lemma, *above, *(concept for concept, count in counted.items() if count >= FREQUENT)]
        )

    def _read_gloss(self, synset: Synset) -> Floats:
        parents = (self.lexicon.wordnet.synset(parent).names[0] for parent in synset.related("kind_of"))
        return self.lexicon.vectors.mean(
            self.text_rows(" ".join([*synset.names[:4], *parents, synset.definition]))
        )

    def _evoked(self, lemma: str, otherwise: Floats) -> Floats:
        graph = self.lexicon.graph
        row = graph.terms.row(lemma)
        words = graph.terms.keys(graph.linked(Link.EVOKES, row)) if row is not None else []
        return self.lexicon.vectors.mean(self.text_rows(" ".join(words))) if words else otherwise

    def _content_rows(self, word: str) -> list[int]:
        facts = self.lexicon.words[word]
        return [] if facts.is_stopword or facts.zipf > 5.7 else self.lexicon.vectors.rows_of(word)


def build(out: Path, graph: Path) -> None:
    """Works out the concepts of the bundled evidence, which would otherwise take seconds at every start."""
    concepts = Concepts(Lexicon(DataFolder(graph.parent)))
    nouns = (noun for row in read_evidence() for noun in (row.target, row.source))
    found = {f"{noun.lemma}#{noun.sense}": concepts.of(noun.lemma, noun.sense) for noun in nouns}
    Table.write(out, {key: [c.sense, c.synset and c.synset.id] for key, c in found.items()})
    np.save(out / "profiles.npy", np.stack([concept.profile for concept in found.values()]))
