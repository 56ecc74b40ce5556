"""Checks the words to be connected, and finds their vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordbridge.arrays import Floats, top
from wordbridge.errors import BadInput, Refused, TooLong, UnknownWord
from wordbridge.lexicon.graph import Link
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import words_in
from wordbridge.lexicon.vectors import Vectors

MOST_ANCHORS = 5
MOST_WORDS_IN_ANCHOR = 5
LONGEST_ANCHOR = 60


@dataclass(frozen=True, eq=False)
class Anchor:
    term: str
    lemmas: list[str]
    """The term, then its dictionary forms."""
    rows: list[int]
    vector: Floats


def normalise(typed: Sequence[str]) -> tuple[str, ...]:
    """Each term once, without case or punctuation."""
    if any(len(text) > LONGEST_ANCHOR for text in typed):
        raise TooLong(f"A word or phrase can have {LONGEST_ANCHOR} characters at most.")
    terms = (" ".join(word.removesuffix("'s") for word in words_in(text)) for text in typed)
    return tuple(dict.fromkeys(term for term in terms if term))


def read_anchors(terms: Sequence[str], lexicon: Lexicon, vectors: Vectors) -> list[Anchor]:
    if len(terms) < 2:
        raise BadInput("I need two different words to connect, such as “flame caring”.")
    if len(terms) > MOST_ANCHORS:
        raise BadInput(
            f"I can connect {MOST_ANCHORS} words at most, and that is {len(terms)}. "
            "Put quotes round a phrase, or commas between phrases."
        )
    if any(map(lexicon.offensive.is_severe, [*terms, " ".join(terms)])):
        raise Refused("I don't play with slurs or strong obscenities. Try other words.")
    return [_read(term, lexicon, vectors) for term in terms]


def _read(term: str, lexicon: Lexicon, vectors: Vectors) -> Anchor:
    words = term.split()
    if len(words) > MOST_WORDS_IN_ANCHOR:
        raise TooLong(f"A phrase can have {MOST_WORDS_IN_ANCHOR} words at most.")
    lemmas = lexicon.words.lemmas(term)
    rows = next(filter(None, map(vectors.rows_of, lemmas)), [])
    if not rows and vectors is lexicon.vectors and (parts := _stand_ins(term, lexicon)):
        rows = [row for part in parts for row in vectors.rows_of(part)]
        return Anchor(term, lemmas, rows, vectors.mean(rows))
    # Other vectors may come from a team's own text, where our dictionary has no say.
    if not rows or vectors is lexicon.vectors:
        for word in words:
            if lexicon.is_misspelt(word) or not (rows or vectors.rows_of(word)):
                raise UnknownWord(word, [s for s in lexicon.suggestions(word) if vectors.rows_of(s)])
    if not rows:
        raise UnknownWord(term)
    return Anchor(term, lemmas, rows, vectors.mean(rows))


def _stand_ins(word: str, lexicon: Lexicon) -> list[str]:
    """For a word newer than the vectors: its associations, or else its two halves (doom, scrolling)."""
    graph = lexicon.graph
    if (term := graph.terms.row(word)) is not None and (links := graph.follow(Link.EVOKES, [term])).any():
        return graph.terms.keys(top(links, 4))
    if not word.isalpha() or lexicon.words.spellings(word):
        return []
    halves = ([word[:cut], word[cut:]] for cut in range(3, len(word) - 2))
    return next((pair for pair in halves if all(_is_everyday(half, lexicon) for half in pair)), [])


def _is_everyday(word: str, lexicon: Lexicon) -> bool:
    return bool(lexicon.words[word].lemmas) and lexicon.words[word].zipf >= 3
