"""Holing splits each observation into a term and a context feature, which has a hole where the term stood."""

import re
from collections.abc import Iterator, Sequence

from wordbridge.lexicon.text import fold
from wordbridge.models.parser import Token

HOLINGS = ("trigram", "dependency")
EDGE = "^"
"""Stands beyond the ends of a passage."""
_LONGEST_LEMMA = 40
_TOKEN = re.compile(r"[^\W_]{1,24}(?:['\-_][^\W_]{1,24}){0,3}|[.,;:!?]")
_ASCII_TOKEN = re.compile(_TOKEN.pattern.replace(r"[^\W_]", "[a-z0-9]"))
_MARKS = frozenset(".,;:!?")
_NO_MEANING = frozenset({"punct", "dep", "ROOT"})


def tokenise(text: str) -> list[str]:
    return (_ASCII_TOKEN if text.isascii() else _TOKEN).findall(fold(text))  # the first is twice as quick


def trigram_feature(before: str, after: str) -> str:
    return f"{before}_@_{after}"


def trigram_pairs(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """ "strong black coffee" gives `black` and `strong_@_coffee`."""
    features = map(trigram_feature, [EDGE, *tokens], [*tokens[1:], EDGE], strict=False)
    return (pair for pair in zip(tokens, features, strict=False) if pair[0] not in _MARKS)


def arcs(tokens: Sequence[Token]) -> Iterator[tuple[int, str, int]]:
    """The head's place, the relation and the dependant's place, for each arc between two words."""
    is_word = [
        len(t.lemma) <= _LONGEST_LEMMA and t.lemma[:1].isalnum() and t.lemma.isprintable() for t in tokens
    ]
    for place, token in enumerate(tokens):
        if token.relation not in _NO_MEANING and is_word[place] and is_word[token.head]:
            yield token.head, token.relation, place


def arc_pairs(head: str, relation: str, dependant: str) -> tuple[tuple[str, str], tuple[str, str]]:
    """ "black coffee" gives `black` with `amod#coffee`, and `coffee` with `-amod#black`."""
    return (dependant, f"{relation}#{head}"), (head, f"-{relation}#{dependant}")


def dependency_pairs(tokens: Sequence[Token]) -> Iterator[tuple[str, str]]:
    for head, relation, dependant in arcs(tokens):
        yield from arc_pairs(fold(tokens[head].lemma), relation, fold(tokens[dependant].lemma))
