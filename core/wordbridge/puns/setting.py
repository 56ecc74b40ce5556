"""A pun word in its sentence: what the other words suggest, and what else could stand in its place."""

from dataclasses import dataclass

import numpy as np

from wordbridge.arrays import Floats, top, unit
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import Span
from wordbridge.lexicon.wordnet import PARTS_OF_SPEECH
from wordbridge.models.context import ContextModel
from wordbridge.models.sentences import SentenceModel
from wordbridge.puns.passage import Passage

_MOST_CUES = 16
_FILLERS = 30


@dataclass(frozen=True, eq=False)
class Setting:
    word: str
    before: list[str]
    after: list[str]
    cues: list[str]
    """The other content words. The arrays below have a row for each, or one of zeros if there are none."""
    cue_vectors: Floats
    cue_embeddings: Floats
    evoked: Floats
    """How strongly the cues call up each of the word graph's words."""
    sentence: Floats
    sentence_without_word: Floats
    fill: Floats
    """The log-probability of each of the context model's tokens in the word's place."""
    filler_vector: Floats
    filler_pos: dict[str, float]


class Settings:
    def __init__(self, lexicon: Lexicon, context: ContextModel, sentences: SentenceModel) -> None:
        self._lexicon, self._context, self._sentences = lexicon, context, sentences

    def of(self, passage: Passage, span: Span) -> Setting:
        lexicon, embed = self._lexicon, self._sentences.embed
        word = passage.at(span)
        others = [other for other in passage.words if other[1] <= span[0] or other[0] >= span[1]]
        nearest = sorted(others, key=lambda other: abs(other[0] - span[0]))
        cues = [
            cue
            for cue in dict.fromkeys(passage.at(other).removesuffix("'s") for other in nearest)
            if self._is_cue(cue, word)
        ][:_MOST_CUES]
        sentence = embed(passage.text)
        fill = self._context.fill(passage.text, span)
        return Setting(
            word,
            [passage.at(other) for other in others if other[1] <= span[0]],
            [passage.at(other) for other in others if other[0] >= span[1]],
            cues,
            np.stack([self.vector([cue]) for cue in cues or [""]]),
            np.stack([embed(cue) for cue in cues] or [0 * sentence]),
            lexicon.graph.associates(lemma for cue in cues for lemma in lexicon.words.lemmas(cue)),
            sentence,
            embed(passage.text[: span[0]] + passage.text[span[1] :]),
            fill,
            *self._fillers(fill, word),
        )

    def vector(self, words: list[str]) -> Floats:
        """Their mean; zeros if none is known."""
        vectors = self._lexicon.vectors
        return vectors.mean([row for word in words for row in vectors.rows_of(word)])

    def fit(self, setting: Setting, word: str) -> float:
        """The log-probability of the word, judged by its first token, in the pun word's place."""
        return float(setting.fill[self._context.word_tokens(word)[0]])

    def token_count(self, word: str) -> int:
        return len(self._context.word_tokens(word))

    def _is_cue(self, other: str, word: str) -> bool:
        facts = self._lexicon.words[other]
        return (
            other != word
            and len(other) > 1
            and not facts.is_stopword
            and "'" not in other
            and facts.zipf < 6.2
        )

    def _fillers(self, fill: Floats, word: str) -> tuple[Floats, dict[str, float]]:
        words = self._lexicon.words
        own = set(words.lemmas(word))
        vector = self.vector([])
        shares = dict.fromkeys(PARTS_OF_SPEECH, 0.0)
        for token in top(fill, _FILLERS).tolist():
            filler, weight = self._context.token_text(token), float(np.exp(fill[token] / 2))
            if (lemmas := words[filler].lemmas) and own.isdisjoint(words.lemmas(filler)):
                vector = vector + weight * self.vector([filler])
                for pos in lemmas:
                    shares[pos] += weight / len(lemmas)
        total = sum(shares.values()) + 1e-6
        return unit(vector), {pos: share / total for pos, share in shares.items()}
