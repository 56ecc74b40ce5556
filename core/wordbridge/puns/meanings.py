"""The meanings that a pun word could have: WordNet's, those of phrases round it, and newer ones."""

import re
from collections import defaultdict
from dataclasses import dataclass

from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.wordnet import Sense, sense_shares
from wordbridge.puns.assets import DATA

_PARTICLES = frozenset({"up", "down", "out", "off", "away", "over", "in", "on", "back", "around", "through"})


@dataclass(frozen=True)
class Meaning:
    key: str | None
    """The WordNet 3.1 sense key; None for a meaning that WordNet lacks."""
    word: str
    pos: str
    definition: str
    category: str = ""
    synonyms: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()
    example: str = ""
    share: float = 0.1
    rank: int = 3
    count: int = 0
    is_name: bool = False

    @property
    def label(self) -> str:
        return self.key or f"{self.word}: {self.definition}"


class Meanings:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._extra: dict[str, list[Meaning]] = defaultdict(list)
        for row in (DATA / "extra_senses.tsv").read_text(encoding="utf-8").splitlines():
            if row.strip() and not row.startswith("#"):
                word, pos, definition = row.split("\t")
                self._extra[word].append(Meaning(None, word, pos, definition))

    def of(self, word: str, before: list[str], after: list[str]) -> list[Meaning]:
        """All that may be shown, for the word between these neighbours."""
        lexicon = self._lexicon
        word = word.removesuffix("'s")
        lemmas = lexicon.words.lemmas(word)
        # "Foxily" plays on "foxy", and WordNet gives many adverbs just one meaning.
        if word.endswith("ly"):
            lemmas += [base for sense in lexicon.wordnet.senses(word) for base in sense.derived][:1]
        entries = dict.fromkeys(
            [*lemmas, *(p for lemma in lemmas for p in self._phrases(lemma, before, after))]
        )
        senses = [sense for entry in entries for sense in lexicon.wordnet.senses(entry)]
        shown = [
            self._described(sense, share)
            for sense, share in zip(senses, sense_shares(senses), strict=True)
            if lexicon.offensive.may_show(sense.synset)
        ]
        extra = [meaning for entry in entries for meaning in self._extra.get(entry, ())]
        return list({meaning.definition: meaning for meaning in reversed(shown + extra)}.values())[::-1]

    def _phrases(self, lemma: str, before: list[str], after: list[str]) -> list[str]:
        lemmas = self._lexicon.words.lemmas
        starts = [
            [],
            *(
                [form, *before[len(before) - n + 1 :]]
                for n in (1, 2, 3)
                if len(before) >= n
                for form in lemmas(before[-n])
            ),
        ]
        ends = [
            [],
            *([*after[: n - 1], form] for n in (1, 2, 3) if len(after) >= n for form in lemmas(after[n - 1])),
        ]
        ends += [[particle] for particle in after[1:3] if particle in _PARTICLES]
        return [
            joint.join([*start, lemma, *end])
            for start in starts
            for end in ends
            if start or end
            for joint in " -"
        ]

    def _described(self, sense: Sense, share: float) -> Meaning:
        synset, wordnet = sense.synset, self._lexicon.wordnet
        broader = (
            wordnet.synset(other).names[0].lower()
            for other in synset.related("kind_of", "similar", "topics")[:3]
        )
        return Meaning(
            sense.key,
            sense.lemma,
            synset.pos,
            re.sub(r"[;:\s]+$", "", synset.definition),
            synset.category,
            tuple(name.lower() for name in synset.names if name.lower() != sense.lemma)[:5],
            tuple(broader),
            "".join(synset.examples[:1]),
            share,
            sense.rank,
            sense.count,
            sense.is_name,
        )
