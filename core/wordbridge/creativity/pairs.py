"""Two words, and how they are read together."""

from dataclasses import dataclass
from typing import Literal

from wordbridge.lexicon.lexicon import Lexicon

Relation = Literal["modifier", "subject", "object"]
RELATIONS: tuple[Relation, ...] = ("modifier", "subject", "object")
_TYPED_ORDER = 2.5


@dataclass(frozen=True)
class Pair:
    """A noun and its partner: a word that modifies it, or a verb of which it is the subject or the object."""

    partner: str
    noun: str
    relation: Relation

    @property
    def words(self) -> tuple[str, str]:
        return (self.noun, self.partner) if self.relation == "subject" else (self.partner, self.noun)


def dictionary_form(pair: Pair, lexicon: Lexicon) -> Pair:
    """A modifier keeps its form, since "broken" is not "break"."""
    partner = pair.partner if pair.relation == "modifier" else lexicon.lemma(pair.partner, "verb")
    return Pair(partner, lexicon.lemma(pair.noun, "noun"), pair.relation)


def readings(first: str, second: str, lexicon: Lexicon) -> list[Pair]:
    """Every way to read two words as a pair, in either order, likeliest first."""
    shares = {word: lexicon.pos_shares(word) for word in (first, second)}

    def odds(pair: Pair) -> float:
        partner, noun = shares[pair.partner], shares[pair.noun]
        is_participle = (
            pair.partner.endswith(("ed", "ing", "en")) and lexicon.lemma(pair.partner, "verb") != pair.partner
        )
        if pair.relation == "modifier":
            fit = partner["adjective"] + 0.3 * partner["noun"] + 0.9 * is_participle * partner["verb"]
            return (fit * noun["noun"] + partner["adverb"] * (1 - noun["noun"])) * (
                _TYPED_ORDER if pair.partner == first else 1
            )
        agrees = pair.noun.endswith("s") != pair.partner.endswith("s") or is_participle
        weight = 0.5 if pair.relation == "object" else 0.8 if agrees else 0.3
        if pair.partner.endswith("ing") and is_participle:
            weight *= 0.3
        return weight * partner["verb"] * noun["noun"] * (_TYPED_ORDER if pair.words[0] == first else 0.3)

    orders = ((first, second), (second, first))
    return sorted(
        (Pair(*order, relation) for order in orders for relation in RELATIONS), key=odds, reverse=True
    )
