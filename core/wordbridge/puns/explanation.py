"""What any pun method answers."""

from dataclasses import dataclass, field

from wordbridge.lexicon.text import Span


@dataclass(frozen=True)
class PunSense:
    key: str | None
    """The WordNet 3.1 sense key, if WordNet has this meaning."""
    word: str
    definition: str
    cues: tuple[str, ...] = ()

    @classmethod
    def unknown(cls, word: str) -> PunSense:
        return cls(None, word, "a meaning that my dictionary lacks")


@dataclass(frozen=True)
class Explanation:
    """The best guess is filled in even where there is no pun."""

    probability: float
    word: str
    """As it was typed."""
    span: Span
    """Of the word, in the text as it was typed."""
    hidden_word: str | None
    senses: tuple[PunSense, PunSense]
    fields: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """PunFields' largest semantic fields, with their words."""

    @property
    def is_pun(self) -> bool:
        return self.probability >= 0.5

    @property
    def kind(self) -> str:
        return "heterographic" if self.hidden_word else "homographic"
