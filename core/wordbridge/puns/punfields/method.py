"""PunFields end to end: an SVM detects, the groups locate, and definitions map fields to WordNet."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from nltk.wsd import lesk
from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from wordbridge.arrays import sigmoid
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import Span
from wordbridge.lexicon.wordnet import Sense
from wordbridge.puns import assets
from wordbridge.puns.explanation import Explanation, PunSense
from wordbridge.puns.passage import Passage
from wordbridge.puns.punfields.fields import Fields, Item
from wordbridge.puns.punfields.target import Groups, groups_of, heterographic_rates, homographic_rates

SVM = assets.DATA / "punfields_svm.npz"
"""The support vectors of scikit-learn's RBF SVM, which has no format of its own but pickle."""
_MOST_EDITS = 4
_MOST_SENSES_OF_A_SOUND_ALIKE = 4


@dataclass(frozen=True)
class _Glossed:
    """A sense, in the shape that NLTK's Lesk wants."""

    sense: Sense

    def definition(self) -> str:
        return self.sense.synset.definition

    def __lt__(self, other: _Glossed) -> bool:
        return self.sense.rank > other.sense.rank


class PunFields:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.fields = Fields(lexicon.data.ensure(assets.ROGET), lexicon.words)

    def explain(self, passage: Passage, places: list[Span] | None) -> Explanation:
        """The paper is told each pun's kind. We guess it from how many senses the word has."""
        items = self.fields.items(passage.text)
        span = places[-1] if places else self.target(passage, items, heterographic=True)
        if not places and len(self.senses(passage.at(span))) > _MOST_SENSES_OF_A_SOUND_ALIKE:
            span = self.target(passage, items, heterographic=False)
        heterographic = len(self.senses(passage.at(span))) < 2
        word, groups = passage.at(span), self.groups(items, heterographic=heterographic)
        hidden = self.hidden_word(word, groups) if heterographic else None
        if hidden:
            first, second = (self.by_lesk(passage, self.senses(each)) for each in (word, hidden))
        else:
            first, second = self.homographic_senses(passage, word, groups)
        start, end = passage.typed_span(span)
        return Explanation(
            sigmoid(self.decision(self.fields.vector(items))),
            passage.typed[start:end],
            (start, end),
            hidden,
            (self._shown(first, word, groups.a), self._shown(second, hidden or word, groups.b)),
            {
                self.fields.names[section]: self._lemmas(group)
                for section, group in (groups.a | groups.b).items()
            },
        )

    def decision(self, vector: list[int]) -> float:
        """scikit-learn's `decision_function`: above zero for a pun."""
        svm = self._svm
        distances = ((svm["support_vectors"] - np.array(vector)) ** 2).sum(axis=1)
        return float(svm["dual_coefficients"] @ np.exp(-svm["gamma"] * distances) + svm["intercept"])

    def senses(self, word: str) -> list[Sense]:
        """Commonest first."""
        lexicon = self._lexicon
        senses = (sense for lemma in lexicon.words.lemmas(word) for sense in lexicon.wordnet.senses(lemma))
        return [sense for sense in senses if lexicon.offensive.may_show(sense.synset)]

    def homographic_senses(
        self, passage: Passage, word: str, groups: Groups, *, use_lesk: bool = False
    ) -> tuple[Sense | None, Sense | None]:
        """The A sense has most of the A section in its definition. The B sense is the commonest other, or Lesk's."""

        def words_in_a(sense: Sense) -> int:
            items = self.fields.items(sense.synset.definition.lower())
            return sum(not item.sections.isdisjoint(groups.a) for item in items)

        senses = self.senses(word)
        first = max(senses, key=words_in_a, default=None)
        choices = [self.by_lesk(passage, senses), *senses] if use_lesk else senses
        return first, next((sense for sense in choices if sense != first), None)

    def by_lesk(self, passage: Passage, senses: list[Sense]) -> Sense | None:
        context = [passage.at(span) for span in passage.words]
        return lesk(context, "", synsets=list(map(_Glossed, senses))).sense if senses else None

    def hidden_word(self, word: str, groups: Groups) -> str | None:
        """The thesaurus word nearest in spelling that belongs to a B section."""
        lexicon = self._lexicon
        own = lexicon.words.lemmas(word)
        near = process.extract(
            word, self._index, scorer=DamerauLevenshtein.distance, score_cutoff=_MOST_EDITS, limit=None
        )
        for other, _, _ in near:
            in_b = not self.fields.sections(other).isdisjoint(groups.b)
            if in_b and other not in own and lexicon.offensive.may_volunteer(other):
                return str(other)
        return None

    def _with_hypernyms(self, item: Item) -> Item:
        """For a sound-alike, a word that the thesaurus lacks is read as its WordNet hypernyms."""
        if item.sections:
            return item
        wordnet = self._lexicon.wordnet
        parents = (
            wordnet.synset(p) for sense in wordnet.senses(item.lemma) for p in sense.synset.related("kind_of")
        )
        sections = (
            section for parent in parents for name in parent.names for section in self.fields.sections(name)
        )
        return replace(item, sections=frozenset(sections))

    def groups(self, items: list[Item], *, heterographic: bool) -> Groups:
        return groups_of(
            list(map(self._with_hypernyms, items)) if heterographic else items, heterographic=heterographic
        )

    def target(self, passage: Passage, items: list[Item], *, heterographic: bool) -> Span:
        groups = self.groups(items, heterographic=heterographic)
        rates = (heterographic_rates if heterographic else homographic_rates)(groups)
        words = [item for item in rates if " " not in item.lemma]
        return max(words, key=rates.__getitem__).span if words else passage.words[-1]

    def _shown(self, sense: Sense | None, word: str, groups: dict[int, list[Item]]) -> PunSense:
        if sense is None:
            return PunSense.unknown(word)
        own = self._lexicon.words.lemmas(word)
        cues = self._lemmas([item for group in groups.values() for item in group if item.lemma not in own])
        return PunSense(sense.key, sense.lemma, sense.synset.definition, cues[:3])

    def _lemmas(self, items: list[Item]) -> tuple[str, ...]:
        return tuple(
            filter(self._lexicon.offensive.may_volunteer, dict.fromkeys(item.lemma for item in items))
        )

    @cached_property
    def _index(self) -> list[str]:
        return sorted(entry for entry in self.fields.thesaurus.index if entry.isalpha())

    @cached_property
    def _svm(self) -> dict[str, np.ndarray]:
        with np.load(SVM) as saved:
            return dict(saved)
