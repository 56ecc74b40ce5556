"""The puns that can be posted, and which comes next."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from wordbridge.lexicon.text import words_in
from wordbridge.lexicon.words import Words
from wordbridge_bot.replies import Line, bold, line

BUNDLED = Path(__file__).parents[1] / "data" / "daily_puns.txt"


@dataclass(frozen=True)
class Pun:
    key: str
    text: str
    span: tuple[int, int]
    hidden: str | None
    meanings: tuple[str, str]

    @classmethod
    def stored(cls, fields: Mapping[str, Any]) -> Pun:
        return cls(
            fields["key"], fields["text"], tuple(fields["span"]), fields["hidden"], tuple(fields["meanings"])
        )

    @classmethod
    def suggested(cls, number: int, text: str, details: Mapping[str, Any]) -> Pun:
        return cls.stored({**details, "key": str(number), "text": text})

    @property
    def word(self) -> str:
        return self.text[slice(*self.span)]

    def fields(self) -> dict[str, Any]:
        return asdict(self)

    def is_answer(self, guess: str, words: Words) -> bool:
        """The pun word or the hidden word, in any case or inflection."""

        def forms(text: str) -> set[str]:
            plain = " ".join(word.removesuffix("'s") for word in words_in(text))
            return {
                re.sub("[ '-]", "", form)
                for form in (*words.lemmas(plain), *words.lemmas(plain.replace("-", "")))
            }

        return not forms(guess).isdisjoint(forms(self.word) | forms(self.hidden or self.word))

    def explanation(self) -> list[Line]:
        sound = (", which sounds like ", bold(f"“{self.hidden}”")) if self.hidden else ()
        return [
            line("Pun on ", bold(f"“{self.word}”"), *sound),
            *(line(f"{n}. {m}") for n, m in enumerate(self.meanings, 1)),
        ]


def bundled() -> list[Pun]:
    """The file's head explains its format."""
    puns = []
    for row in BUNDLED.read_text(encoding="utf-8").splitlines():
        if row.strip() and not row.startswith("#"):
            marked, hidden, first, second = (field.strip() for field in row.split("|"))
            before, word, after = marked.split("*")
            text, span = before + word + after, (len(before), len(before) + len(word))
            puns.append(
                Pun(
                    f"bundled {_digest(text)}", text, span, None if hidden == "-" else hidden, (first, second)
                )
            )
    return puns


def next_pun(own: list[Pun], others: list[Pun], posted: Iterable[str], channel: str) -> Pun:
    """The one that has waited longest. Of those never posted, a community's own come first, and then an order
    peculiar to the channel. `posted` holds keys, oldest first.
    """
    last = {key: place for place, key in enumerate(posted)}
    return min(
        own + others, key=lambda pun: (last.get(pun.key, -1), pun not in own, _digest(channel + pun.key))
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
