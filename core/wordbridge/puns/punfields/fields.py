"""The paper's semantic fields: the sections of Roget's Thesaurus that a text's words belong to."""

import csv
import json
import re
from dataclasses import dataclass
from pathlib import Path

from nltk.tag import AffixTagger, BigramTagger, DefaultTagger, UnigramTagger
from nltk.tokenize import RegexpTokenizer

from wordbridge.lexicon.table import Table
from wordbridge.lexicon.text import Span
from wordbridge.lexicon.words import Words
from wordbridge.puns.assets import DATA

_LONGEST_COLLOCATION = 4
# The paper keeps these, as its Table 1 shows.
_KEPT_STOPWORDS = frozenset({"be", "have", "do"})


@dataclass(frozen=True)
class Item:
    """A word or collocation of the text."""

    lemma: str
    pos: str
    position: float
    """Of its token, from 1; the mean if it comes several times."""
    sections: frozenset[int]
    span: Span = (0, 0)


def section_ranges() -> list[tuple[str, tuple[int, str]]]:
    """Each section's name, and the number and letter of its first head."""
    with (DATA / "roget_sections.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    heads = (re.split(r"(?<=\d)(?!\d)", row["first_head"]) for row in rows)
    return [
        (row["section"].capitalize(), (int(head[0]), head[1])) for row, head in zip(rows, heads, strict=True)
    ]


class Fields:
    def __init__(self, folder: Path, words: Words) -> None:
        self.thesaurus = Table(folder)
        self.names = [name for name, _ in section_ranges()]
        self._words = words
        self._tokenizer = RegexpTokenizer(r"[^\W_]+|'\w+|[^\w\s]")
        tables = json.loads((folder / "tagger.json").read_text(encoding="utf-8"))
        pairs = {(tuple(pair.split()[:-1]), pair.split()[-1]): tag for pair, tag in tables["pairs"].items()}
        by_ending = AffixTagger(model=tables["endings"], backoff=DefaultTagger("noun"))
        self._tagger = BigramTagger(
            model=pairs, backoff=UnigramTagger(model=tables["words"], backoff=by_ending)
        )

    def sections(self, entry: str) -> frozenset[int]:
        return frozenset(self.thesaurus.get(entry) or ())

    def tagged(self, text: str) -> list[Item]:
        """Every token of a lower-case text."""
        spans = list(self._tokenizer.span_tokenize(text))
        tokens = self._tagger.tag([text[start:end] for start, end in spans])
        lemmas = [self._words[word].lemmas.get(pos, [word])[0] for word, pos in tokens]
        return [
            Item(lemma, pos, position, self.sections(lemma) or self.sections(word), span)
            for position, (lemma, (word, pos), span) in enumerate(zip(lemmas, tokens, spans, strict=True), 1)
        ]

    def items(self, text: str) -> list[Item]:
        """Its distinct content words, then its collocations."""
        tokens = self.tagged(text)
        uses: dict[str, list[Item]] = {}
        for token in tokens:
            if token.lemma.isalpha() and (
                token.lemma in _KEPT_STOPWORDS or not self._words[token.lemma].is_stopword
            ):
                uses.setdefault(token.lemma, []).append(token)
        items = [
            Item(
                lemma,
                same[-1].pos,
                sum(use.position for use in same) / len(same),
                same[-1].sections,
                same[-1].span,
            )
            for lemma, same in uses.items()
        ]
        for size in range(2, _LONGEST_COLLOCATION + 1):
            for start in range(len(tokens) - size + 1):
                run = tokens[start : start + size]
                phrase = " ".join(token.lemma for token in run)
                if (sections := self.sections(phrase)) and any(token.lemma in uses for token in run):
                    items.append(Item(phrase, "other", run[-1].position, sections, run[-1].span))
        return items

    def vector(self, items: list[Item]) -> list[int]:
        """The number of items in each section."""
        return [sum(section in item.sections for item in items) for section in range(len(self.names))]
