"""Explains a pun: is it one, on which word, and its two meanings."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from wordbridge.errors import BadInput, TooLong
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import Span, shorten
from wordbridge.puns import assets
from wordbridge.puns.explanation import Explanation
from wordbridge.puns.language import Language
from wordbridge.puns.passage import Passage

if TYPE_CHECKING:
    from wordbridge.puns.best import BestMethod
    from wordbridge.puns.punfields.method import PunFields

METHODS = ("best", "punfields")
LONGEST_TEXT = 4000
_LONGEST_WORD = 60


class PunExplainer:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def explain(self, text: str, *, word: str | None = None, method: str = "best") -> Explanation:
        """`word` names the pun word, if it is known."""
        if method not in METHODS:
            raise BadInput(f"The method must be one of {', '.join(METHODS)}.")
        passage = self._read(text)
        places = None if word is None else _places_of(word, passage)
        return (self.best if method == "best" else self.punfields).explain(passage, places)

    def probability(self, text: str) -> float:
        """Detection alone, before any meanings are weighed. It is several times quicker, and a little less sure."""
        return self.best.finder.find(self._read(text)).probability()

    @cached_property
    def best(self) -> BestMethod:
        from wordbridge.puns.best import BestMethod  # ONNX Runtime is slow to import

        return BestMethod(self._lexicon)

    @cached_property
    def punfields(self) -> PunFields:
        from wordbridge.puns.punfields.method import PunFields  # so is NLTK

        return PunFields(self._lexicon)

    @cached_property
    def _language(self) -> Language:
        return Language(self._lexicon.data.ensure(assets.LANGUAGES))

    def _read(self, text: str) -> Passage:
        if len(text) > LONGEST_TEXT:
            raise TooLong(
                f"That is {len(text):,} characters, and I search {LONGEST_TEXT:,} at most for a pun."
            )
        passage = Passage.read(text)
        if not self._language.is_english(passage):
            raise BadInput("English only, sorry: I can't find puns in other languages.")
        if not passage.words:
            raise BadInput("There are no words in that for me to read.")
        return passage


def _places_of(word: str, passage: Passage) -> list[Span]:
    wanted = Passage.read(word).text.strip(" .,;:!?'\"")
    pattern = rf"(?<![^\W_]){re.escape(wanted)}(?![^\W_])"
    places = [found.span() for found in re.finditer(pattern, passage.text)]
    if not wanted or not places:
        raise BadInput(f"“{shorten(word, _LONGEST_WORD)}” is not a word of that text.")
    return places
