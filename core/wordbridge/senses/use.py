"""Finds a word in a sentence, and reads its grammar there."""

import re
from dataclasses import dataclass

from wordbridge.errors import BadInput
from wordbridge.lexicon.inflections import TAGS
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import Span, fold, shorten, straighten
from wordbridge.models.parser import Token

_REACH = 150
"""Characters on each side. Words further off say little of the sense."""


@dataclass(frozen=True)
class Use:
    text: str
    """The part of the sentence round the word."""
    span: Span
    tokens: list[Token]
    place: int
    """Of the word's token, or of a phrase's head."""

    @property
    def word(self) -> str:
        return fold(self.text[slice(*self.span)])

    def tag(self, lemma: str, pos: str | None, lexicon: Lexicon) -> str | None:
        """How the word is inflected here, if it is that lemma and part of speech."""
        if self.word == lemma and not (pos == "verb" and self.tokens[self.place].tag in ("VBD", "VBN")):
            return None
        tags = [t for t in TAGS.get(pos or "noun", ()) if lexicon.inflections.inflect(lemma, t) == self.word]
        parsed = self.tokens[self.place].tag
        if parsed in tags or (self.word != lemma and parsed in TAGS.get(pos or "noun", ())):
            return parsed
        # An -ed form that was taken for an adjective is a participle, and an unlisted one a past tense, like "lay".
        return tags[-1] if tags else "VBD" if pos == "verb" and self.word != lemma else None


def find_use(term: str, sentence: str, lexicon: Lexicon) -> Use:
    """Of its first use, in any form, unless stars mark another."""
    plain = " ".join(straighten(sentence).split())
    plain = plain.lower() if plain.isupper() or plain.istitle() else plain
    wanted, size = set(lexicon.forms(term)), len(re.split("[ -]", term))
    words = [found.span() for found in re.finditer(r"[^\W_]+(?:'(?!s\b)[^\W_]+)*", plain)]
    spans = [(first[0], last[1]) for first, last in zip(words, words[size - 1 :], strict=False)]
    spans = [span for span in spans if _is_form(fold(plain[slice(*span)]), wanted, lexicon)]
    if not spans:
        raise BadInput(f"I can't find “{term}” in “{shorten(plain, 80)}”.")
    start, end = next((s for s in spans if plain[s[0] - 1 : s[0]] == plain[s[1] : s[1] + 1] == "*"), spans[0])
    before = plain[max(start - _REACH, 0) : start].replace("*", "")
    before = before.partition(" ")[2] if start > _REACH else before
    text = before + plain[start:end] + plain[end : end + _REACH].replace("*", "")
    span, tokens = (len(before), len(before) + end - start), lexicon.parser.parse(text)
    inside = [
        place for place, token in enumerate(tokens) if token.span[1] > span[0] and token.span[0] < span[1]
    ]
    return Use(
        text, span, tokens, next((p for p in inside if tokens[p].head not in set(inside) - {p}), inside[0])
    )


def _is_form(typed: str, wanted: set[str], lexicon: Lexicon) -> bool:
    forms = set(lexicon.forms(typed))
    if not lexicon.words[typed].lemmas:
        forms |= {typed.removesuffix("s"), re.sub("[-_]", " ", typed)}
    return not wanted.isdisjoint(forms)
