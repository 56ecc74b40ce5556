"""Text as people type it."""

import re
import unicodedata

from wordbridge.errors import TooLong

LONGEST_TERM = 60
Span = tuple[int, int]
"""The start and end of some characters in a text."""

_PLAIN_MARKS = str.maketrans("‘’‚‛`´ʼ“”„‟«»‐‑", "'''''''\"\"\"\"\"\"--")
_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")


def straighten(text: str) -> str:
    """Plain quotes and hyphens for typographic ones. Every character keeps its position."""
    return text.translate(_PLAIN_MARKS)


def fold(text: str) -> str:
    """Lower case, without accents, invisible characters or typographic variants."""
    if text.isascii():
        return text.lower().replace("`", "'")
    decomposed = unicodedata.normalize("NFKD", straighten(text))
    return "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf")).casefold()


def words_in(text: str) -> list[str]:
    """The folded words of a text, without punctuation, markup or emoji."""
    return _WORD.findall(fold(text))


def term_in(typed: str) -> str:
    """A typed word or phrase, folded, and without punctuation or a possessive."""
    if len(typed) > LONGEST_TERM:
        raise TooLong(f"A word or phrase can have {LONGEST_TERM} characters at most.")
    return " ".join(word.removesuffix("'s") for word in words_in(typed))


def with_article(noun: str) -> str:
    sounds_like_vowel = re.match(
        r"(?!eu|ewe|one\b|once|uni(?![mn])|u[bfkrst][aeiou])[aeiou]|hour|hono|hone[s]|heir", noun
    )
    return f"{'an' if sounds_like_vowel else 'a'} {noun}"


def shorten(text: str, limit: int) -> str:
    """Cuts at a word's end, and marks the cut."""
    if len(text) <= limit:
        return text
    return text[: limit - 1].rsplit(" ", 1)[0].rstrip(",;:") + "…"
