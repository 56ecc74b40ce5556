"""What is known beforehand of a word's senses. Vector neighbours alone would crowd the rarer ones out."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.wordnet import Synset, sense_shares

FILE = Path(__file__).parent / "data" / "senses.txt"
_POS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_MOST_RELATIVES = 8
_LEAST_ZIPF = 2.2
_VAGUE = frozenset(
    [
        "entity",
        "physical entity",
        "abstraction",
        "object",
        "whole",
        "thing",
        "unit",
        "matter",
        "artifact",
        "instrumentality",
        "living thing",
        "organism",
        "causal agent",
        "psychological feature",
        "attribute",
        "relation",
        "measure",
        "chordate",
        "vertebrate",
        "placental",
        "act",
        "event",
    ]
)


@dataclass(frozen=True)
class Group:
    """Words that are like a word in one of its senses."""

    pos: str
    members: list[str]
    concepts: dict[str, float]
    """The Is-A counts that each member gets from it."""
    cues: list[str]
    share: float
    origin: str


class Groups:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._written: dict[str, list[str]] = defaultdict(list)
        for row in FILE.read_text(encoding="utf-8").splitlines():
            word, _, rest = row.partition(" | ")
            self._written[word].append(rest)

    def of(self, lemma: str) -> list[Group]:
        """The model-written ones, and WordNet's for any part of speech that those lack but people use."""
        written = self.written(lemma)
        covered = {group.pos for group in written}
        return written + self._from_wordnet(lemma, covered)

    def written(self, lemma: str) -> list[Group]:
        rows = [[field.strip() for field in row.split("|")] for row in self._written.get(lemma, ())]
        total = sum(1 / (1 + rank) for rank in range(len(rows)))
        return [
            Group(
                _POS[pos],
                members.split(", "),
                {label: 10 / (1 + place) for place, label in enumerate(labels.split(", ")) if label},
                cues.split(),
                1 / (1 + rank) / total,
                "written",
            )
            for rank, (pos, labels, members, cues) in enumerate(rows)
        ]

    def _from_wordnet(self, lemma: str, covered: set[str]) -> list[Group]:
        senses = self._lexicon.wordnet.senses(lemma)
        has_common = any(not sense.is_name for sense in senses)
        return [
            Group(
                s.synset.pos, members, self._concepts(s.synset, lemma), self._cues(s.synset), share, "wordnet"
            )
            for s, share in zip(senses, sense_shares(senses), strict=True)
            if not covered or (s.synset.pos not in covered and share > 0.2)
            if self._lexicon.offensive.may_show(s.synset)
            if not s.is_name
            or not (has_common or (s.rank and s.synset.category in ("noun.person", "noun.plant")))
            if (members := self._relatives(s.synset, lemma))
        ]

    def _relatives(self, synset: Synset, lemma: str) -> list[str]:
        """Synonyms, then look-alikes and kinds, then sisters and parents."""
        wordnet, words = self._lexicon.wordnet, self._lexicon.words
        parents = list(map(wordnet.synset, synset.related("kind_of", "instance_of")))
        sisters = 0 if synset.category == "noun.person" else 40  # kinds of person have little in common
        rings = (
            [synset],
            map(wordnet.synset, synset.related("similar", "kinds")[:30]),
            [
                *parents,
                *(
                    wordnet.synset(sister)
                    for parent in parents
                    for sister in parent.related("kinds")[:sisters]
                ),
            ],
        )
        own, is_person = self._lexicon.vector(lemma), self._lexicon.offensive.names_group(lemma)
        scores: dict[str, tuple[float, str]] = {}
        for distance, ring in enumerate(rings[: 1 if is_person else None]):
            for other in filter(self._lexicon.offensive.may_show, ring):
                for name in other.names[: 3 if distance else None]:
                    key = name.lower()
                    if (
                        key in scores
                        or f" {lemma} " in f" {key} "
                        or (distance and " " in key and other not in parents)
                    ):
                        continue
                    zipf = min(words[part].zipf for part in key.split()) - 1.2 * (" " in key)
                    senses = [each for each in wordnet.senses(key) if each.synset.pos == other.pos]
                    # A word that is seldom used in this sense would mislead as its example.
                    rank = next((each.rank for each in senses if each.synset.id == other.id), 0)
                    if zipf >= _LEAST_ZIPF - 0.7 * (not distance) and (rank < 3 or not distance):
                        closeness = float(self._lexicon.vector(key) @ own)
                        scores[key] = (closeness + 0.1 * min(zipf, 4) - 0.2 * distance - 0.12 * rank, name)
        ranked = sorted(scores.values(), reverse=True)[:_MOST_RELATIVES]
        return [name for place, (score, name) in enumerate(ranked) if score > 0.15 or place < 3]

    def _concepts(self, synset: Synset, lemma: str) -> dict[str, float]:
        """There is no corpus to count in, so near and familiar ancestors count most."""
        wordnet, words = self._lexicon.wordnet, self._lexicon.words
        heads = synset.related("attributes") or synset.related("similar")[:1]
        heads = [each for head in heads for each in (*wordnet.synset(head).related("attributes")[:1], head)]
        concepts = {}
        for ancestor, steps in (wordnet.ancestors(synset) or dict.fromkeys(heads, 1)).items():
            name = wordnet.synset(ancestor).names[0]
            zipf = min(words[part].zipf for part in name.lower().split()) - 0.6 * (" " in name)
            if name not in _VAGUE and name != lemma:
                concepts[name] = 0.7**steps * min(zipf, 4) ** 2
        return concepts

    def _cues(self, synset: Synset) -> list[str]:
        words = " ".join([synset.definition, *synset.examples[:2]]).lower().split()
        return [word for word in words if word.isalpha() and not self._lexicon.words[word].is_stopword][:10]
