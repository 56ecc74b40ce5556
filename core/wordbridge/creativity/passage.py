"""Finds the adjective-noun, subject-verb and verb-object pairs of a text."""

from collections.abc import Iterator
from dataclasses import dataclass

from wordbridge.creativity.pairs import Pair, Relation
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import Span
from wordbridge.models.parser import Token

_NOUNS = ("noun", "name")
_ARCHAIC = frozenset({"thou", "thee", "thy", "thine", "hath", "doth"})


@dataclass(frozen=True)
class Found:
    pair: Pair
    spans: tuple[Span, Span]
    """Of its two words, in the text's order."""


def find_pairs(text: str, lexicon: Lexicon) -> list[Found]:
    """Each pair once, where it first stands."""
    # Verse has capitals and line breaks in mid-sentence, which mislead the parser. No character moves.
    plain = "".join(" " if c.isspace() else c.lower()[0] for c in text)
    plain = plain.replace("thou art", "you  are")
    tokens = lexicon.parser.parse(plain)
    found: dict[Pair, Found] = {}
    for partner, noun, relation in _related(tokens):
        pair = Pair(_whole(partner, plain)[0], noun.text, relation)
        facts = [lexicon.words[partner.text], lexicon.words[noun.text]]
        is_pair = noun.pos in _NOUNS and "noun" in facts[1].lemmas and _whole(noun, plain)[0] == noun.text
        if (
            is_pair
            and _ARCHAIC.isdisjoint(pair.words)
            and facts[0].lemmas
            and not any(each.is_stopword for each in facts)
        ):
            first, second = sorted((_whole(partner, plain)[1], noun.span))
            found.setdefault(pair, Found(pair, (first, second)))
    return sorted(found.values(), key=lambda each: each.spans)


def _related(tokens: list[Token]) -> Iterator[tuple[Token, Token, Relation]]:
    subjects = {token.head: token for token in tokens if token.relation == "nsubj"}
    for token in tokens:
        head = tokens[token.head]
        if token.relation in ("amod", "compound"):
            yield token, head, "modifier"
        elif token.relation == "acomp" and token.head in subjects:
            yield token, subjects[token.head], "modifier"
        elif token.relation == "conj" and head.relation == "amod":
            yield token, tokens[head.head], "modifier"
        elif token.relation == "nsubj" and head.pos == "verb":
            yield head, token, "subject"
        elif token.relation in ("dobj", "nsubjpass") and head.pos == "verb":
            yield head, token, "object"


def _whole(token: Token, text: str) -> tuple[str, Span]:
    """With the rest of its hyphenated word, which the parser splits."""
    start, end = token.span
    while start > 1 and text[start - 1] == "-" and text[start - 2].isalpha():
        start -= 1
        while start and text[start - 1].isalpha():
            start -= 1
    return text[start:end], (start, end)
