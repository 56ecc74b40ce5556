"""A message as the models read it, with a way back to the text as it was typed."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from wordbridge.lexicon.text import Span, fold

_NOT_PROSE = re.compile(
    r"https?://\S+|www\.\S+|<[@#!:][^>\s]*>|<a:\w+:\d+>|(?<!\w)@[\w.-]+|(?<!\w):[a-z][a-z0-9_+-]*:(?!\w)"
    r"|(?<!\w)_+|_+(?!\w)|`"
)
_WHOLLY_QUOTED = re.compile(r'\A(\s*)["“]([^"“”]*)["”](\s*)\Z')
_KEPT_MARKS = frozenset(".,;:!?'\"()-/&%$+=")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


@dataclass(frozen=True)
class Passage:
    text: str
    """Lower case, single-spaced, and without markup, emoji, mentions or links."""
    origins: tuple[int, ...]
    """Where each character stood in the typed text."""
    typed: str

    @classmethod
    def read(cls, typed: str) -> Passage:
        blanked = _NOT_PROSE.sub(lambda match: "*" * len(match[0]), typed)
        blanked = _WHOLLY_QUOTED.sub(r"\1*\2*\3", blanked)
        characters: list[str] = []
        origins: list[int] = []
        for position, typed_character in enumerate(blanked):
            for character in _plain(typed_character):
                if character != " " or (characters and characters[-1] != " "):
                    characters.append(character)
                    origins.append(position)
        text = "".join(characters).rstrip()
        return cls(text, tuple(origins[: len(text)]), typed)

    @cached_property
    def words(self) -> list[Span]:
        return [match.span() for match in _WORD.finditer(self.text)]

    def at(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def part(self, span: Span) -> Passage:
        return Passage(self.at(span), self.origins[span[0] : span[1]], self.typed)

    def typed_span(self, span: Span) -> Span:
        return self.origins[span[0]], self.origins[span[1] - 1] + 1

    def breaks_line(self, end: int, following: int) -> bool:
        """Whether a new line was typed between one word's end and the next one's start."""
        return "\n" in self.typed[self.origins[end - 1] : self.origins[following]]

    def span_of_typed(self, typed: Span) -> Span:
        inside = [place for place, origin in enumerate(self.origins) if typed[0] <= origin < typed[1]]
        return inside[0], inside[-1] + 1


def _plain(character: str) -> str:
    if character in "*~|":
        return ""
    if unicodedata.category(character) == "Pd":
        return "-" if character in "-‐‑" else " - "
    return "".join(c if c.isalnum() or c in _KEPT_MARKS else " " for c in fold(character))
