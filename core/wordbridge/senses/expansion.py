"""The paper's expansion in context: a conditional random field over each word's similar words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from wordbridge.arrays import Floats
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import fold
from wordbridge.models.parser import Token
from wordbridge.senses import holing
from wordbridge.senses.crf import Factor, marginals
from wordbridge.senses.thesaurus import Thesaurus

BALANCE = 0.5
"""The one parameter: at 0 only similarity counts, and at 1 only the context."""
_SHARPNESS = 2.0
_VECTOR_ASSOCIATION = 4.0


@dataclass(frozen=True)
class Expansion:
    term: str
    alone: dict[str, float]
    """Its similar words, with their similarities."""
    in_context: dict[str, float]
    """The same words with their marginals, best first."""
    has_evidence: bool
    """Whether it, or any of them, has been seen in this context."""


def term_of(token: Token, thesaurus: Thesaurus | None) -> str:
    return fold(token.text if thesaurus and thesaurus.holing == "trigram" else token.lemma)


def expand(
    tokens: list[Token],
    similar: Callable[[int], dict[str, float]],
    lexicon: Lexicon,
    thesaurus: Thesaurus | None,
    balance: float = BALANCE,
) -> list[Expansion]:
    """For each token. `similar` gives the similar words of the token at a place, with similarities up to 1."""
    terms = [term_of(token, thesaurus) for token in tokens]
    choices = [{**similar(place), term: 1.0} for place, term in enumerate(terms)]
    alone = [
        Factor((place,), _SHARPNESS * (1 - balance) * np.log(np.maximum(list(each.values()), 1e-6)))
        for place, each in enumerate(choices)
    ]
    words = [list(each) for each in choices]
    ties = list(
        _from_corpus(tokens, words, thesaurus) if thesaurus else _from_vectors(tokens, words, lexicon)
    )
    found = marginals([*alone, *(Factor(tie.positions, _SHARPNESS * balance * tie.scores) for tie in ties)])
    # A position's own word is its last choice.
    informed = {
        p
        for tie in ties
        for p in tie.positions
        if tie.scores[*(slice(None) if q == p else -1 for q in tie.positions)].any()
    }
    return [
        Expansion(
            term,
            {word: score for word, score in choices[place].items() if word != term},
            {
                words[place][n]: float(found[place][n])
                for n in np.argsort(-found[place], kind="stable")
                if words[place][n] != term
            },
            place in informed,
        )
        for place, term in enumerate(terms)
    ]


def _from_corpus(tokens: list[Token], words: list[list[str]], thesaurus: Thesaurus) -> Iterator[Factor]:
    features = lru_cache(thesaurus.features)

    def association(term: str, feature: str) -> float:
        return float(np.log1p(max(features(term).get(feature, 0), 0)))

    if thesaurus.holing == "dependency":
        for head, relation, dependant in holing.arcs(tokens):
            scores = [
                [
                    sum(association(*pair) for pair in holing.arc_pairs(h, relation, d)) / 2
                    for d in words[dependant]
                ]
                for h in words[head]
            ]
            yield _arc(head, dependant, np.array(scores))
        return
    places = [place for place, token in enumerate(tokens) if holing.tokenise(token.text)]
    for before, middle, after in zip([None, *places], places, [*places[1:], None], strict=False):
        lefts, rights = ([holing.EDGE] if side is None else words[side] for side in (before, after))
        holes = [holing.trigram_feature(left, right) for left in lefts for right in rights]
        table = np.array([[association(term, hole) for hole in holes] for term in words[middle]])
        scope = tuple(place for place in (before, middle, after) if place is not None)
        cube = table.reshape(-1, len(lefts), len(rights)).swapaxes(0, 1)
        yield Factor(scope, cube.reshape([len(words[place]) for place in scope]))


def _from_vectors(tokens: list[Token], words: list[list[str]], lexicon: Lexicon) -> Iterator[Factor]:
    """With no corpus, each content word is tied to the nearest one above it, by the cosines of their choices."""
    for place, token in enumerate(tokens):
        head = token.head
        while not tokens[head].pos and tokens[head].head != head:
            head = tokens[head].head
        if token.pos and tokens[head].pos and head != place:
            heads, own = (
                np.stack([lexicon.vector(word.lower()) for word in words[p]]) for p in (head, place)
            )
            yield _arc(head, place, _VECTOR_ASSOCIATION * heads @ own.T)


def _arc(head: int, dependant: int, scores: Floats) -> Factor:
    return Factor((head, dependant), scores) if head < dependant else Factor((dependant, head), scores.T)
