"""spaCy's tagger and dependency parser."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from wordbridge.lexicon.text import Span, straighten

if TYPE_CHECKING:
    from spacy.language import Language

_POS = {"NOUN": "noun", "PROPN": "name", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}


@dataclass(frozen=True)
class Token:
    text: str
    span: Span
    lemma: str
    pos: str | None
    """None for all but content words."""
    tag: str
    """The Penn Treebank's."""
    head: int
    relation: str


def load_pipeline(folder: Path) -> Language:
    import spacy  # slow to import

    return spacy.load(folder / "pipeline", exclude=["ner", "senter"])


class Parser:
    def __init__(self, folder: Path) -> None:
        self._pipeline = load_pipeline(folder)
        self._lock = threading.Lock()

    def parse(self, text: str) -> list[Token]:
        # Outside a memory zone, spaCy would keep every new word that it ever met.
        with self._lock, self._pipeline.memory_zone():
            return [
                Token(
                    t.text,
                    (t.idx, t.idx + len(t)),
                    t.lemma_.lower(),
                    _POS.get(t.pos_),
                    t.tag_,
                    t.head.i,
                    t.dep_,
                )
                for t in self._pipeline(straighten(text))
            ]
