"""Chooses the words that the bot may offer, and links every term to them."""

import math
import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from nltk.stem.snowball import EnglishStemmer
from rapidfuzz.distance import OSA
from scipy import sparse
from tqdm import tqdm

from wordbridge.lexicon.associations import read_associations
from wordbridge.lexicon.graph import Link
from wordbridge.lexicon.offensive import Offensive
from wordbridge.lexicon.table import Index, Table
from wordbridge.lexicon.vectors import Vectors
from wordbridge.lexicon.wordnet import PARTS_OF_SPEECH, WordNet, sense_shares
from wordbridge.lexicon.words import Words

Links = dict[tuple[str, str], float]
_RELATION_WEIGHTS = {"kind_of": 1.0, "instance_of": 1.0, "topics": 1.0, "part_of": 1.0, "member_of": 0.6}
_RELATION_WEIGHTS |= {"materials": 1.0, "entails": 0.8, "causes": 0.8, "attributes": 0.8, "similar": 0.5}
# Of the associations that WordNet lacks, these are brands, function words or noises.
_NOT_OFFERED = re.compile(
    "facebook|instagram|iphone|lego|netflix|tiktok|youtube|bluetooth|(any|every)(one|thing)|without|among|upon|cannot"
    "|toward|versus|beside|gosh|oops|ouch|meh|yuck"
)


def build(out: Path, vectors_at: Path, wordnet_at: Path, words_at: Path, offensive_at: Path) -> None:
    wordnet, words = WordNet(wordnet_at), Words(words_at)
    builder = _Builder(wordnet, words, Offensive(offensive_at, words))
    offered = [word for word in Vectors(vectors_at).words if builder.is_offered(word)]
    terms = list(dict.fromkeys([*offered, *builder.associations, *wordnet.lemmas]))
    Index.write(out / "terms", terms)
    np.save(out / "traits.npy", np.array([builder.traits(word) for word in offered], dtype=np.float32))
    Table.write(out / "families", {w: builder.family(w) for w in words.index if words[w].zipf >= 2})

    numbers = {term: number for number, term in enumerate(terms)}
    evokes, defined_with, related, compound = (
        _matrix(links, numbers) for links in (builder.evocations(), *builder.dictionary_links())
    )
    matrices = {
        Link.EVOKES: evokes,
        Link.EVOKED_BY: evokes.T,
        Link.DEFINED_WITH: defined_with,
        Link.DEFINES: defined_with.T,
        Link.RELATED: related + related.T,
        Link.COMPOUND: compound + compound.T,
    }
    stacked = sparse.vstack([matrices[link].tocsr()[:, : len(offered)] for link in Link], format="csr")
    np.save(out / "starts.npy", stacked.indptr)
    np.save(out / "targets.npy", stacked.indices)
    np.save(out / "weights.npy", stacked.data)


def _matrix(links: Links, numbers: dict[str, int]) -> sparse.csr_array:
    kept = [
        (numbers[a], numbers[b], w) for (a, b), w in links.items() if a != b and a in numbers and b in numbers
    ]
    rows, columns, weights = zip(*kept, strict=True)
    return sparse.csr_array((weights, (rows, columns)), shape=(len(numbers),) * 2, dtype=np.float32)


class _Builder:
    def __init__(self, wordnet: WordNet, words: Words, offensive: Offensive) -> None:
        self._wordnet, self._words, self._offensive = wordnet, words, offensive
        self._stem = cache(EnglishStemmer().stem)
        self._base = cache(self._commonest_base)
        written = read_associations()
        self._as_written = Counter(word for associates in written.values() for word in associates)
        self.associations = {
            cue: [self._as_offered(word) for word in found] for cue, found in written.items()
        }
        self._evoked = Counter(word for associates in self.associations.values() for word in associates)

    def is_offered(self, word: str) -> bool:
        facts, evoked = self._words[word], self._evoked[word]
        if not word.isalpha() or len(word) < 3 or facts.is_stopword or facts.zipf < (2.3 if evoked else 2.7):
            return False
        if not self._offensive.may_volunteer(word) or self._offensive.names_identity(word):
            return False
        senses = self._wordnet.senses(word)
        if senses and not any(not s.is_name and self._offensive.may_show(s.synset) for s in senses):
            return False
        if not senses:
            # Newer than WordNet: "wifi", "selfie".
            return evoked >= 3 and not facts.is_first_name and not _NOT_OFFERED.fullmatch(word)
        if senses[0].is_name and senses[0].count:
            return False
        if facts.is_first_name or any(sense.is_name for sense in senses):
            return evoked >= 2
        return evoked >= 2 or self._base(word) == word

    def traits(self, word: str) -> list[float]:
        facts, senses = self._words[word], self._wordnet.senses(word)
        shares: dict[str, float] = defaultdict(float, {} if senses else {"noun": 1.0})
        for sense, share in zip(senses, sense_shares(senses), strict=True):
            shares[sense.synset.pos] += share
        return [
            facts.zipf,
            facts.concreteness or 3.0,
            math.log1p(self._evoked[word]),
            word in self.associations,
            *(shares[pos] for pos in PARTS_OF_SPEECH),
        ]

    def family(self, word: str) -> list[str]:
        forms = set(self._words.lemmas(word))
        for lemma in list(forms):
            for sense in self._wordnet.senses(lemma):
                forms.update(d for d in sense.derived if d[:3] == lemma[:3])
                forms.update(name for name in sense.synset.names if _is_respelling(name, lemma))
        return sorted({self._stem(form) for form in forms})

    def evocations(self) -> Links:
        return {
            (cue, word): 1 / (1 + place) ** 0.6
            for cue, associates in self.associations.items()
            for place, word in reversed(list(enumerate(associates)))
        }

    def dictionary_links(self) -> tuple[Links, Links, Links]:
        """Links through definitions, through WordNet's relations, and through compounds."""
        defined_with: Links = defaultdict(float)
        related: Links = defaultdict(float)
        compound: Links = defaultdict(float)
        for lemma in tqdm(self._wordnet.lemmas, "Linking words", mininterval=1):
            if len(parts := self._compound_parts(lemma)) == 2:
                compound[parts[0], parts[1]] = 1.0
            senses = self._wordnet.senses(lemma)
            for sense, share in zip(senses, sense_shares(senses), strict=True):
                synset, weight = sense.synset, share**0.5
                if not self._offensive.may_show(synset):
                    continue
                for word in self._content_words(synset.definition):
                    defined_with[lemma, word] += weight
                for name in (*synset.names, *sense.antonyms):
                    related[lemma, name.lower()] += weight * self._share(
                        name.lower(), synset.id, otherwise=0.5
                    )
                for relation, closeness in _RELATION_WEIGHTS.items():
                    for other in map(self._wordnet.synset, synset.related(relation)):
                        for name in map(str.lower, other.names):
                            related[lemma, name] += weight * closeness * self._share(name, other.id)
        return defined_with, related, compound

    def _share(self, lemma: str, synset_id: int, otherwise: float = 0.0) -> float:
        senses = self._wordnet.senses(lemma)
        shares = zip(senses, sense_shares(senses), strict=True)
        return next((math.sqrt(share) for s, share in shares if s.synset.id == synset_id), otherwise)

    def _compound_parts(self, lemma: str) -> list[str]:
        if not lemma.isalpha():
            return re.split("[ -]", lemma)
        for cut in range(3, len(lemma) - 2):
            parts = [lemma[:cut], lemma[cut:]]
            if all(self._evoked[part] >= 5 for part in parts):
                return parts
        return []

    def _content_words(self, text: str) -> set[str]:
        return {
            self._base(word)
            for word in re.findall("[a-z]+", text.lower())
            if not self._words[word].is_stopword
        }

    def _as_offered(self, word: str) -> str:
        """Keeps "painting" and "glasses", which are words in their own right, but not "keys"."""
        base = self._base(word)
        if word not in self._wordnet or self._as_written[word] < 3:
            return base
        return base if word.endswith("s") and self._as_written[base] > self._as_written[word] else word

    def _commonest_base(self, word: str) -> str:
        """The likeliest dictionary form. "Ground" is seldom "grind", but "burning" is mostly "burn"."""
        lemmas = [lemma for lemma in self._words.lemmas(word) if lemma in self._wordnet] or [word]
        return max(lemmas, key=lambda lemma: self._words[lemma].zipf + (0.5 if lemma != word else 0))


def _is_respelling(name: str, lemma: str) -> bool:
    """Colour and color, grey and gray: one meaning, and nearly the same letters."""
    return len(lemma) > 3 and name[:2] == lemma[:2] and OSA.distance(name, lemma) == 1
