"""Chooses the sense in use and ranks the words that fit there, with the context model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from wordbridge.arrays import Floats, log_softmax, top, unit
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.models.context import MASK
from wordbridge.network import Network
from wordbridge.senses.sense import Sense
from wordbridge.senses.use import Use

CHOOSER, RANKER = (Path(__file__).parent / "data" / f"{name}.npz" for name in ("chooser", "ranker"))
_REACH = 11
_PREDICTED = 25
_LEAST_COSINE = 0.3
_UNLIKELY = -22.0


@dataclass(frozen=True)
class Candidate:
    lemma: str
    form: str
    """Inflected to drop in."""


class Fitting:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def states(self, use: Use) -> Floats:
        """Two views of the word's place: with the word in it, and a blank in "WORD (or BLANK)"."""
        model = self._lexicon.context
        before, after = model.round_about(use.text, use.span, _REACH)
        lead = [*before, *model.word_tokens(use.text[slice(*use.span)]), *model.ids(" (or")]
        [states] = model.states([[*lead, MASK, *model.ids(")"), *after]])
        return states[[len(before), len(lead)]]

    def fit(self, use: Use, senses: Sequence[Sense]) -> tuple[Floats, list[str]]:
        """The chance of each sense, and the substitutes, best first."""
        expected = self._lexicon.context.predict(self.states(use))
        chances = self.chances(use, senses, expected)
        candidates, rows = self.candidates(use, senses, chances, expected)
        order = top(self._ranker(rows)[:, 0], len(rows)) if candidates else ()
        return chances, list(dict.fromkeys(candidates[place].form for place in order))

    def chances(self, use: Use, senses: Sequence[Sense], expected: Floats) -> Floats:
        return np.exp(log_softmax(self._chooser(self.sense_rows(use, senses, expected))[:, 0]))

    def sense_rows(self, use: Use, senses: Sequence[Sense], expected: Floats) -> Floats:
        lexicon, token = self._lexicon, use.tokens[use.place]
        around = [t for t in use.tokens if t.pos and not use.span[0] <= t.span[0] < use.span[1]] or [token]
        vectors = np.stack([lexicon.vector(t.lemma) for t in around])
        nearness = np.array([1 / math.sqrt(4 + abs(t.span[0] - token.span[0]) / 5) for t in around])
        near = {t.lemma for t in use.tokens[max(use.place - 4, 0) : use.place + 5]}
        gists = unit(np.stack([self._gist(view, use) for view in expected]))
        rows = []
        for sense in senses:
            members = [self._candidate(member, sense, use) for member in sense.members[:8]]
            fits = np.array([self._fits(member, expected) for member in members])
            centre = unit(
                np.sum([lexicon.vector(word.lower()) for word in (*sense.members[:8], *sense.labels)], 0)
            )
            cues = np.stack([lexicon.vector(cue) for cue in sense.cues[:10]] or [centre])
            rarity = np.array([[2.3 * (self._zipf(member.lemma) - 4)] for member in members])
            topic = vectors @ unit(centre + unit(cues.sum(axis=0)))
            rows.append(
                [
                    *np.log(np.exp(fits).sum(axis=0)),
                    *np.sort(fits - rarity, axis=0)[-3:].mean(axis=0),
                    *(fits - rarity).mean(axis=0),
                    *(gists @ centre),
                    topic @ nearness / nearness.sum(),
                    topic.max(),
                    ((vectors @ cues.T).max(axis=1) * nearness).max(),
                    not near.isdisjoint(sense.cues),
                    sense.pos in (None, "noun" if token.pos == "name" else token.pos),
                    use.word == sense.lemma or use.tag(sense.lemma, sense.pos, lexicon) is not None,
                    use.text[use.span[0]].isupper() == sense.members[0][0].isupper(),
                    math.log(sense.share),
                ]
            )
        found = np.array(rows, np.float32)
        return np.asarray(found - found.max(axis=0))

    def candidates(
        self, use: Use, senses: Sequence[Sense], chances: Floats, expected: Floats
    ) -> tuple[list[Candidate], Floats]:
        lexicon, chosen = self._lexicon, senses[int(chances.argmax())]
        support: dict[str, list[float]] = {}
        for sense, chance in zip(senses, chances.tolist(), strict=True):
            for place, member in enumerate(
                sense.members if sense.pos == chosen.pos and chance > chances.max() / 4 else ()
            ):
                scores = support.setdefault(member, [0, 0, 0])
                scores[0] += chance / (1 + place) if sense.origin == "written" else 0
                scores[1] += chance
                scores[2] = max(scores[2], 1 / (1 + place))
        own = [sense for sense in lexicon.wordnet.senses(chosen.lemma) if sense.synset.pos == chosen.pos]
        synonyms = {
            name for sense in own if lexicon.offensive.may_show(sense.synset) for name in sense.synset.names
        }
        opposites = {word for sense in own for word in sense.antonyms}
        family, vector = lexicon.graph.family(chosen.lemma), lexicon.vector(chosen.lemma)
        centre = unit(np.sum([lexicon.vector(member.lower()) for member in chosen.members[:5]], axis=0))
        found, rows = [], []
        for lemma in dict.fromkeys([*support, *self._predicted(expected, chosen.pos)]):
            if lemma in opposites or not family.isdisjoint(lexicon.graph.family(lemma.lower())):
                continue
            other = lexicon.vector(lemma.lower())
            if lemma not in support and not self._could_mean(lemma, chosen, float(other @ centre)):
                continue
            found.append(candidate := self._candidate(lemma, chosen, use))
            rows.append(
                [
                    *support.get(lemma, (0, 0, 0)),
                    *self._fits(candidate, expected),
                    other @ vector,
                    other @ centre,
                    lemma in synonyms,
                    self._zipf(lemma),
                    " " in lemma,
                    len(lexicon.context.word_tokens(candidate.form)) > 1,
                ]
            )
        return found, np.array(rows, np.float32)

    def _could_mean(self, word: str, sense: Sense, cosine: float) -> bool:
        """The model also expects opposites, and whatever else could stand there."""
        lexicon = self._lexicon
        feeling = sum(lexicon.words[member].sentiment for member in sense.members[:5])
        opposites = {other for each in lexicon.wordnet.senses(word) for other in each.antonyms}
        is_opposed = feeling * lexicon.words[word].sentiment < -1 or not opposites.isdisjoint(sense.members)
        return cosine > _LEAST_COSINE and not is_opposed and not lexicon.offensive.names_group(sense.lemma)

    def _predicted(self, expected: Floats, pos: str | None) -> list[str]:
        lexicon = self._lexicon
        words = (lexicon.context.token_text(token) for token in top(expected.sum(axis=0), _PREDICTED))
        return [
            lexicon.lemma(word, pos)
            for word in words
            if pos
            and pos in lexicon.words[word].lemmas
            and len(word) > 2
            and not lexicon.words[word].is_stopword
        ]

    def _gist(self, view: Floats, use: Use) -> Floats:
        """The mean vector of the other words that the model expects there."""
        lexicon, tokens = self._lexicon, top(view, 20)
        own = lexicon.graph.family(use.word)
        words = ((lexicon.context.token_text(token), view[token]) for token in tokens)
        others = (
            np.exp(score / 3) * lexicon.vector(w)
            for w, score in words
            if own.isdisjoint(lexicon.graph.family(w)) and w in lexicon.vectors.words
        )
        return np.asarray(sum(others, np.zeros(lexicon.vectors.matrix.shape[1], np.float32)))

    def _candidate(self, lemma: str, sense: Sense, use: Use) -> Candidate:
        tag = use.tag(sense.lemma, sense.pos, self._lexicon)
        return Candidate(lemma, self._lexicon.inflections.inflect(lemma, tag) if tag else lemma)

    def _fits(self, candidate: Candidate, expected: Floats) -> Floats:
        """One token cannot vouch for a longer word or phrase, so its score is marked down."""
        first, *rest = self._lexicon.context.word_tokens(candidate.form)
        return np.asarray(np.maximum(expected[:, first] - 2 * bool(rest), _UNLIKELY))

    def _zipf(self, term: str) -> float:
        return max(self._lexicon.words[term.lower().split()[0]].zipf, 2)

    @cached_property
    def _chooser(self) -> Network:
        return Network(CHOOSER)

    @cached_property
    def _ranker(self) -> Network:
        return Network(RANKER)
