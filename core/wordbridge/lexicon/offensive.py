"""What the bot will not say, by severity and by sense. docs/safety.md explains the levels."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from wordbridge.lexicon.text import fold
from wordbridge.lexicon.wordnet import Synset
from wordbridge.lexicon.words import Words

DATA = Path(__file__).parent / "data" / "offensive"
FILES = (DATA / "cuss.tsv", DATA / "profanity_list.json", DATA / "judgements.toml")


class Offensive:
    def __init__(self, folder: Path, words: Words) -> None:
        lists = json.loads((folder / "lists.json").read_text(encoding="utf-8"))
        self._words = words
        self._severe = frozenset(lists["severe"])
        self._unsaid = self._severe | frozenset(lists["crude"])
        self._stems = re.compile("|".join(lists["stems"]))
        self._groups = frozenset(lists["groups"])
        self._people = frozenset(lists["people"])
        self._stereotypes = frozenset(lists["stereotypes"])
        self._near_stereotypes = frozenset(lists["near_stereotypes"])
        self._synsets = frozenset(lists["synsets"])

    def is_severe(self, text: str) -> bool:
        """Whether it holds a slur or a strong obscenity, which the bot does not even repeat."""
        return self._holds(text, self._severe)

    def may_volunteer(self, text: str) -> bool:
        """Whether the bot may say it unasked."""
        return not self._holds(text, self._unsaid)

    def may_show(self, synset: Synset) -> bool:
        return synset.id not in self._synsets

    def names_identity(self, term: str) -> bool:
        """Whether it speaks of people by origin, faith, sexuality or disability."""
        return not self._groups.isdisjoint(_phrases(_letter_runs(term)))

    def names_group(self, term: str) -> bool:
        """Whether it names an identity, or speaks of people by sex or age."""
        return self.names_identity(term) or not self._people.isdisjoint(_letter_runs(term))

    def is_loaded(self, term: str) -> bool:
        """Whether it would be an insult or a stereotype if said of a group of people."""
        return any(
            word in self._stereotypes or word in self._unsaid or self._words[word].sentiment < 0
            for word in _letter_runs(term)
        )

    def guard(self, subjects: Iterable[str]) -> Callable[[str], bool]:
        """A test of whether a word may be offered in answer to these: it keeps groups and slights apart."""
        subjects = list(subjects)
        about_group = any(map(self.names_group, subjects))
        about_identity = any(map(self.names_identity, subjects))
        loaded = any(map(self.is_loaded, subjects))

        def allows(term: str) -> bool:
            if not self.may_volunteer(term) or (about_group and self.is_loaded(term)):
                return False
            if about_identity and term.lower() in self._near_stereotypes:
                return False
            return not (loaded and self.names_group(term))

        return allows

    def _holds(self, text: str, listed: frozenset[str]) -> bool:
        runs = _letter_runs(text)
        return not listed.isdisjoint(_phrases(runs)) or self._stems.search(" ".join(runs)) is not None


def _phrases(runs: list[str]) -> list[str]:
    """The words, and each run of two or three."""
    return runs + [" ".join(runs[i : i + size]) for size in (2, 3) for i in range(len(runs) - size + 1)]


def _letter_runs(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", fold(text))
