"""Checks the words to be connected, and finds their vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordbridge.arrays import Floats, unit
from wordbridge.errors import BadInput, TooLong
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import term_in
from wordbridge.lexicon.vectors import Vectors

MOST_ANCHORS = 5
MOST_WORDS_IN_ANCHOR = 5
_OWN_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class Anchor:
    term: str
    lemmas: list[str]
    """The term, then its dictionary forms."""
    rows: list[int]
    vector: Floats
    stand_ins: tuple[str, ...] = ()
    """If one sense is meant, words that have just that sense. They speak for it in the word graph."""

    def meaning(self, words: Sequence[str], vectors: Vectors) -> Anchor:
        rows = [row for word in words for row in vectors.rows_of(word.lower())]
        vector = unit(_OWN_SHARE * self.vector + vectors.mean(rows))
        return replace(self, vector=vector, stand_ins=tuple(word.lower() for word in words))


def normalise(typed: Sequence[str]) -> tuple[str, ...]:
    """Each term once, without case or punctuation."""
    return tuple(dict.fromkeys(filter(None, map(term_in, typed))))


def read_anchors(terms: Sequence[str], lexicon: Lexicon, vectors: Vectors) -> list[Anchor]:
    if len(terms) < 2:
        raise BadInput("I need two different words to connect, such as “flame caring”.")
    if len(terms) > MOST_ANCHORS:
        raise BadInput(
            f"I can connect {MOST_ANCHORS} words at most, and that is {len(terms)}. "
            "Put quotes round a phrase, or commas between phrases."
        )
    lexicon.offensive.check_subject(" ".join(terms))
    return [_read(term, lexicon, vectors) for term in terms]


def _read(term: str, lexicon: Lexicon, vectors: Vectors) -> Anchor:
    if len(term.split()) > MOST_WORDS_IN_ANCHOR:
        raise TooLong(f"A phrase can have {MOST_WORDS_IN_ANCHOR} words at most.")
    rows = lexicon.rows_of(term, vectors)
    return Anchor(term, lexicon.words.lemmas(term), rows, vectors.mean(rows))
