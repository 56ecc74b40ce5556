"""Converts WordNet 3.1, read through NLTK, to our tables."""

import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from tqdm import tqdm

from wordbridge.lexicon.table import Table

_POS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_RELATIONS = {
    "kind_of": "hypernyms",
    "kinds": "hyponyms",
    "instance_of": "instance_hypernyms",
    "part_of": "part_holonyms",
    "parts": "part_meronyms",
    "member_of": "member_holonyms",
    "members": "member_meronyms",
    "material_of": "substance_holonyms",
    "materials": "substance_meronyms",
    "entails": "entailments",
    "causes": "causes",
    "attributes": "attributes",
    "similar": "similar_tos",
    "topics": "topic_domains",
    "usage": "usage_domains",
}


class Reader(WordNetCorpusReader):  # type: ignore[misc]
    def __init__(self, nltk_data: Path) -> None:
        nltk.data.path.append(str(nltk_data))  # NLTK reads only below its search path
        with warnings.catch_warnings(action="ignore"):  # that translations are not loaded
            super().__init__(str(nltk_data / "corpora" / "wordnet31"), None)

    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would load WordNet 3.0 as well, to map translations that we do not use."""


def build(out: Path, nltk_data: Path) -> None:
    reader = Reader(nltk_data)
    synsets = list(tqdm(reader.all_synsets(), "Reading WordNet", total=117_791, mininterval=1))
    ids = {_address(synset): number for number, synset in enumerate(synsets)}
    ranks = _ranks_and_counts(nltk_data / "corpora" / "wordnet31" / "index.sense")
    records = {}
    senses: dict[str, dict[str, list[Any]]] = defaultdict(dict)
    for number, synset in enumerate(tqdm(synsets, "Linking WordNet", mininterval=1)):
        related = {
            name: sorted(ids[_address(s)] for s in getattr(synset, how)()) for name, how in _RELATIONS.items()
        }
        records[_address(synset)] = [
            _POS[synset.pos()],
            synset.lexname(),
            [_spaced(lemma) for lemma in synset.lemmas()],
            synset.definition(),
            synset.examples(),
            {name: others for name, others in related.items() if others},
        ]
        for lemma in synset.lemmas():
            derived = lemma.derivationally_related_forms() + lemma.pertainyms()
            senses[_spaced(lemma).lower()][lemma.key()] = [
                lemma.key(),
                number,
                *ranks.get(lemma.key(), (9, 0)),
                sorted({_spaced(other).lower() for other in lemma.antonyms()}),
                sorted({_spaced(other).lower() for other in derived}),
            ]
    Table.write(out / "synsets", records)
    # Commonest first: by count, then by rank.
    Table.write(
        out / "senses", {w: sorted(s.values(), key=lambda e: (-e[3], e[2])) for w, s in senses.items()}
    )


def _ranks_and_counts(index: Path) -> dict[str, tuple[int, int]]:
    rows = map(str.split, index.read_text(encoding="utf-8").splitlines())
    return {key: (int(number) - 1, int(count)) for key, _, number, count in rows}


def _address(synset: Any) -> str:
    return f"{_POS[synset.pos()]} {synset.offset()}"


def _spaced(lemma: Any) -> str:
    return str(lemma.name()).replace("_", " ")
