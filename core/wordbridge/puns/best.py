"""The default method: RoBERTa finds the pun, and two small rankers name its hidden word and its meanings."""

import math
from functools import cached_property

from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import Span
from wordbridge.puns import assets
from wordbridge.puns.explanation import Explanation, PunSense
from wordbridge.puns.finder import Finder, Finding
from wordbridge.puns.hidden import Hidden, HiddenWords
from wordbridge.puns.meanings import Meaning, Meanings
from wordbridge.puns.pairs import Choice, SensePairs
from wordbridge.puns.passage import Passage
from wordbridge.puns.setting import Setting, Settings
from wordbridge.puns.sounds import Sounds


class BestMethod:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        context, sentences = lexicon.context, lexicon.sentences
        self.finder = Finder(context, lexicon)
        self.settings = Settings(lexicon, context, sentences)
        self.meanings = Meanings(lexicon)
        self.pairs = SensePairs(lexicon, sentences, self.settings)

    def explain(self, passage: Passage, places: list[Span] | None) -> Explanation:
        finding = self.finder.find(passage, places)
        part = finding.passage
        span = finding.span if places else self._whole_coinage(part, finding.span)
        setting = self.settings.of(part, span)
        written = self.meanings.of(setting.word, setting.before, setting.after)
        hidden, hidden_score = self._hidden(finding, setting, written) or (None, 0.0)
        choice = (
            self._two_words(setting, written, hidden.word) if hidden else self._one_word(setting, written)
        )
        # A logistic regression on held-out twins gave these weights.
        support = (
            0.38 * choice.score + 4.5 * choice.support + (0.5 * hidden_score - 0.34 if hidden else 0) - 2.38
        )
        start, end = part.typed_span(_widened(part, span, hidden.joins) if hidden else span)
        word, hidden_word = part.typed[start:end], hidden.word if hidden else None
        return Explanation(
            finding.probability(support), word, (start, end), hidden_word, self._senses(choice)
        )

    @cached_property
    def sounds(self) -> Sounds:
        return Sounds(self._lexicon.data.ensure(assets.SOUNDS))

    @cached_property
    def hidden_words(self) -> HiddenWords:
        return HiddenWords(self._lexicon, self.sounds, self.settings)

    def _hidden(
        self, finding: Finding, setting: Setting, written: list[Meaning]
    ) -> tuple[Hidden, float] | None:
        # The more meanings a word has, the likelier it is to be a pun on itself. Weighed on SemEval's dev part.
        lean = 0.7 * finding.sounds_alike - math.log1p(len(written)) - 0.7
        if lean < -6 or not (best := self.hidden_words.best(setting)):
            return None
        return best if not written or lean + 0.5 * best[1] > 0 else None

    def _one_word(self, setting: Setting, written: list[Meaning]) -> Choice:
        if len(written) < 2:
            return self.pairs.best(setting, written or [_unknown(setting.word)], [_unknown(setting.word)])
        return self.pairs.best(setting, written, None)

    def _two_words(self, setting: Setting, written: list[Meaning], hidden: str) -> Choice:
        behind = self.meanings.of(hidden, setting.before, setting.after)
        as_heard = Meaning(None, hidden, "noun", "what it sounds like")
        return self.pairs.best(setting, written or self._built_on(setting, hidden), behind or [as_heard])

    def _built_on(self, setting: Setting, hidden: str) -> list[Meaning]:
        """A made-up word takes its meaning from a real one inside it: "pasta" in "impasta"."""
        letters = setting.word.replace("-", "")
        inside = [word for word in self.sounds.inside(letters) if word not in hidden]
        inside = [
            word
            for word in [*inside, *self.sounds.like(letters)[:10]]
            if word not in hidden and hidden not in word
        ]

        def suitability(word: str) -> float:
            return float((setting.cue_vectors @ self.settings.vector([word])).max()) + 0.04 * len(word) * (
                word in letters
            )

        for word in sorted(
            filter(self._lexicon.offensive.may_volunteer, inside), key=suitability, reverse=True
        ):
            if suitability(word) > 0.35 and (meanings := self.meanings.of(word, [], [])):
                return meanings
        return [Meaning(None, setting.word, "noun", "a made-up word, or one that my dictionary lacks")]

    def _senses(self, choice: Choice) -> tuple[PunSense, PunSense]:
        first, second = (
            PunSense(
                m.key,
                m.word,
                m.definition,
                self._telling(cues),
            )
            for m, cues in zip(choice.meanings, choice.cues, strict=True)
        )
        return first, second

    def _telling(self, cues: list[str]) -> tuple[str, ...]:
        """Words as common as "used" or "two" call up nothing."""
        lexicon = self._lexicon
        return tuple(
            cue for cue in cues if lexicon.words[cue].zipf < 5.6 and lexicon.offensive.may_volunteer(cue)
        )

    def _whole_coinage(self, passage: Passage, span: Span) -> Span:
        """All of "purr-fect", but only the pun's half of "well-grounded"."""
        parts = [span]
        for side in (-1, 1):
            while (edge := parts[0 if side < 0 else -1]) != (joined := _widened(passage, edge, side)):
                if " " in passage.at(joined) or "-" not in passage.at(joined):
                    break
                parts.insert(0 if side < 0 else len(parts), passage.words[passage.words.index(edge) + side])
        facts = [self._lexicon.words[passage.at(part)] for part in parts]
        are_words = all(fact.lemmas or fact.is_stopword or fact.zipf >= 4 for fact in facts)
        return span if are_words else (parts[0][0], parts[-1][1])


def _unknown(word: str) -> Meaning:
    return Meaning(None, word, "noun", PunSense.unknown(word).definition)


def _widened(passage: Passage, span: Span, side: int) -> Span:
    """The span with the word before it (-1) or after it (1), if there is one."""
    before = [start for start, end in passage.words if side < 0 and end <= span[0]]
    after = [end for start, end in passage.words if side > 0 and start >= span[1]]
    return before[-1] if before else span[0], after[0] if after else span[1]
