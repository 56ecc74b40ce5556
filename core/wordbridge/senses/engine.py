"""A word's senses, the one in use in a sentence, and the words that fit there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from wordbridge.arrays import Floats, top
from wordbridge.errors import BadInput, NotFound, TooLong
from wordbridge.lexicon.graph import Link
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import term_in, words_in
from wordbridge.models.parser import Token
from wordbridge.senses import expansion
from wordbridge.senses.expansion import BALANCE, Expansion
from wordbridge.senses.inventory import Inventory
from wordbridge.senses.sense import Sense
from wordbridge.senses.thesaurus import Thesaurus
from wordbridge.senses.use import Use, find_use
from wordbridge.senses.whispers import strongest_edges

if TYPE_CHECKING:
    from wordbridge.senses.fitting import Fitting

METHODS = ("best", "jobimtext")
LONGEST_SENTENCE = 4000
LONGEST_EXPANDED = 500
_CHOICES = 6
_MOST_MEMBERS, _MOST_OF_A_TEAM = 20, 6

Allows = Callable[[str], bool]


@dataclass(frozen=True)
class Reading:
    senses: tuple[Sense, ...]
    chosen: int
    chance: float
    substitutes: tuple[str, ...]
    """Inflected to drop in, best first."""
    use: Use


class Senses:
    """Each method may be given a team's thesaurus, whose senses then come first."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.inventory = Inventory(lexicon)

    def of(
        self, word: str, thesaurus: Thesaurus | None = None, allows: Allows = lambda _: True
    ) -> tuple[Sense, ...]:
        term = self._read(word)
        senses = self._of_team(term, thesaurus) if thesaurus else []
        if not senses:
            self._lexicon.rows_of(term, self._lexicon.vectors)
        if not senses or self._lexicon.words[term].lemmas:
            senses += [
                sense for lemma in self.inventory.lemmas(term) for sense in self.inventory.senses(lemma)
            ]
        fit = self._filter(term, allows)
        shown = (
            replace(s, labels=tuple(filter(fit, s.labels)), members=tuple(filter(fit, s.members)))
            for s in senses
        )
        if not (kept := tuple(sense for sense in shown if sense.members)):
            raise NotFound(f"I know no words that are like “{term}”.")
        return kept

    def read(
        self,
        word: str,
        sentence: str,
        thesaurus: Thesaurus | None = None,
        allows: Allows = lambda _: True,
        *,
        method: str = "best",
        count: int = 10,
    ) -> Reading:
        if method not in METHODS:
            raise BadInput(f"The method must be one of {', '.join(METHODS)}.")
        if len(sentence) > LONGEST_SENTENCE:
            raise TooLong(f"That is {len(sentence):,} characters, and I read {LONGEST_SENTENCE:,} at most.")
        senses, term = self.of(word, thesaurus, allows), self._read(word)
        use = find_use(term, sentence, self._lexicon)
        own = [sense for sense in senses if sense.origin == "thesaurus"]
        field = (
            self._by_field(use, own or senses, thesaurus if own else None)
            if own or method != "best"
            else None
        )
        # A team's senses yield to the dictionary's only where their text has never seen such a context.
        if field and (method != "best" or field[2] or len(own) == len(senses)):
            chances, substitutes, first = field[0], field[1], 0
        else:
            (chances, substitutes), first = self.fitting.fit(use, senses[len(own) :]), len(own)
        fit = self._filter(f"{term} {use.text}", allows, strict=False)
        chosen = first + int(chances.argmax())
        kept = () if senses[chosen].origin == "identity" else tuple(islice(filter(fit, substitutes), count))
        return Reading(senses, chosen, float(chances.max()), kept, use)

    def expand(
        self, sentence: str, thesaurus: Thesaurus | None = None, balance: float = BALANCE
    ) -> list[tuple[Token, Expansion]]:
        """Every word of a sentence at once, by the paper's field."""
        if len(sentence) > LONGEST_EXPANDED:
            raise TooLong(f"That is {len(sentence):,} characters, and I expand {LONGEST_EXPANDED} at most.")
        if not words_in(sentence) or not 0 <= balance <= 1:
            raise BadInput("I need a sentence, and a balance from 0 to 1.")
        tokens = self._lexicon.parser.parse(" ".join(sentence.split()))
        found = expansion.expand(
            tokens,
            lambda place: self._similar(tokens[place], thesaurus, 12),
            self._lexicon,
            thesaurus,
            balance,
        )
        return list(zip(tokens, found, strict=True))

    def edges(self, words: list[str], thesaurus: Thesaurus | None = None) -> list[tuple[int, int]]:
        """The strongest similarities among these words, for drawing."""
        weights = self.inventory.similarities(words)
        if thesaurus and (counted := thesaurus.edges(words)).any():
            weights = weights + counted / counted.max()
        return [(a, b) for a, b in np.argwhere(np.triu(strongest_edges(weights, 3))).tolist()]

    def shared_contexts(self, first: str, second: str, thesaurus: Thesaurus | None = None) -> list[str]:
        """A thesaurus's features of both words; with none, the words that go with both. Strongest first."""
        terms = [self._read(first), self._read(second)]
        one, other = (thesaurus.features(term) if thesaurus else {} for term in terms)
        shared = sorted(
            one.keys() & other.keys(), key=lambda feature: (-min(one[feature], other[feature]), feature)
        )
        if not (one and other):
            graph = self._lexicon.graph
            rows = [
                [row for row in map(graph.terms.row, self._lexicon.words.lemmas(t)) if row is not None]
                for t in terms
            ]
            both = np.min([sum(graph.follow(link, each) for link in Link) for each in rows], axis=0)
            shared = graph.terms.keys(top(both, 30)[: np.count_nonzero(both)])
        return list(islice(filter(self._filter(" ".join(terms), lambda _: True), shared), 20))

    @cached_property
    def fitting(self) -> Fitting:
        from wordbridge.senses.fitting import Fitting  # ONNX Runtime is slow to import

        return Fitting(self._lexicon)

    def _of_team(self, term: str, thesaurus: Thesaurus) -> list[Sense]:
        for lemma in (*self._lexicon.words.lemmas(term), term.replace(" ", "_")):  # as in user_id
            if clusters := thesaurus.clusters(lemma):
                return [
                    Sense(tuple(each.labels)[:3], tuple(each.members)[:_MOST_MEMBERS], lemma=lemma)
                    for each in clusters[:_MOST_OF_A_TEAM]
                ]
            if similar := thesaurus.similar(lemma, _MOST_MEMBERS):
                return [Sense((), tuple(similar), lemma=lemma)]
        return []

    def _by_field(
        self, use: Use, senses: Sequence[Sense], thesaurus: Thesaurus | None
    ) -> tuple[Floats, list[str], bool]:
        """Each sense's chance, the substitutes, and whether the context had any say."""
        known = thesaurus.similar(senses[0].lemma, 200) if thesaurus else {}
        owners = {member: sense for sense in reversed(senses) for member in sense.members[:_CHOICES]}
        own = {word: known.get(word) or 1 / (2 + sense.members.index(word)) for word, sense in owners.items()}

        def similar(place: int) -> dict[str, float]:
            is_near = abs(place - use.place) <= 4
            return (
                own if place == use.place else self._similar(use.tokens[place], thesaurus, _CHOICES * is_near)
            )

        found = expansion.expand(use.tokens, similar, self._lexicon, thesaurus)[use.place]
        masses = np.array(
            [sum(found.in_context.get(m, 0) for m in s.members[:_CHOICES]) + 1e-12 for s in senses]
        )
        chosen = senses[int(masses.argmax())]
        # Trigram neighbours are already in the form that their term has.
        tag = use.tag(chosen.lemma, chosen.pos or use.tokens[use.place].pos, self._lexicon)
        fitting = (word for word in found.in_context if word in chosen.members)
        inflect = self._lexicon.inflections.inflect
        return (
            masses / masses.sum(),
            [inflect(word, tag) if tag else word for word in fitting],
            found.has_evidence,
        )

    def _similar(self, token: Token, thesaurus: Thesaurus | None, most: int) -> dict[str, float]:
        term = expansion.term_of(token, thesaurus)
        if not token.pos or not most or self._lexicon.offensive.is_severe(term):
            return {}
        if thesaurus:
            scores = thesaurus.similar(term, 2 * most)
        else:
            senses = [
                s
                for s in self.inventory.senses(term)
                if s.pos in (None, token.pos.replace("name", "noun")) and s.origin != "identity"
            ]
            scores = {
                member: min(sense.share, 1) ** 0.5 / (1 + place) ** 0.7
                for sense in reversed(senses)
                for place, member in enumerate(sense.members)
            }
        ranked = filter(self._filter(term, lambda _: True), sorted(scores, key=lambda word: -scores[word]))
        return {word: scores[word] for word in islice(ranked, most)}

    def _filter(self, subject: str, allows: Allows, *, strict: bool = True) -> Allows:
        """In a sentence, the guard against stereotypes applies only if it names an identity."""
        offensive = self._lexicon.offensive
        guard = (
            offensive.guard([subject])
            if strict or offensive.names_identity(subject)
            else offensive.may_volunteer
        )
        return lambda word: guard(word) and allows(word)

    def _read(self, word: str) -> str:
        term = term_in(word)
        if not term:
            raise BadInput("There is no word in that for me to look up.")
        self._lexicon.offensive.check_subject(term)
        return term
