"""What the bot will not say, by severity and by sense. docs/safety.md explains the levels."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from wordbridge.errors import Refused
from wordbridge.lexicon.text import fold
from wordbridge.lexicon.wordnet import Synset
from wordbridge.lexicon.words import Words

DATA = Path(__file__).parent / "data" / "offensive"
FILES = (DATA / "cuss.tsv", DATA / "profanity_list.json", DATA / "judgements.toml")
_STARRED_OUT = re.compile(
    r"\b(f[*#@]+c?k|fu[*#@]+k|f[*#@]{3}|sh[*!1]t|b[*!1]tch|c[*#@]nt|n[*#@!]+(g|er\b))", re.IGNORECASE
)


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
        self._touchy, self._kind_images = frozenset(lists["touchy"]), frozenset(lists["kind_images"])
        self._minors, self._sexual = frozenset(lists["minors"]), frozenset(lists["sexual"])
        self._grave, self._self_harm = frozenset(lists["grave"]), frozenset(lists["self_harm"])
        self._synsets = frozenset(lists["synsets"])

    def is_severe(self, text: str) -> bool:
        """Whether it holds a slur or a strong obscenity, which the bot does not even repeat."""
        return self._holds(text, self._severe)

    def may_volunteer(self, text: str) -> bool:
        """Whether the bot may say it unasked."""
        return not self._holds(text, self._unsaid)

    def may_show(self, synset: Synset) -> bool:
        return synset.id not in self._synsets

    def check_subject(self, text: str) -> None:
        """Refuses what the bot will not play with at all."""
        if self.is_severe(text):
            raise Refused("I don't play with slurs or strong obscenities. Try other words.")
        if _mentions(text, self._minors) and _mentions(text, self._sexual):
            raise Refused("I won't put those words together.")

    def check_topic(self, text: str) -> None:
        """Refuses also what is too grave for a metaphor."""
        self.check_subject(text)
        if _mentions(text, self._self_harm):
            raise Refused(
                "I won't make a metaphor of that. If it is how you feel, please tell someone you trust, or a crisis "
                "line: findahelpline.com lists free ones."
            )
        if _mentions(text, self._grave):
            raise Refused("That is too grave for my kind of wordplay.")

    def names_identity(self, term: str) -> bool:
        """Whether it speaks of people by origin, faith, sexuality or disability."""
        return _mentions(term, self._groups)

    def names_group(self, term: str) -> bool:
        """Whether it names an identity, or speaks of people by sex or age."""
        return self.names_identity(term) or _mentions(term, self._people)

    def is_kind(self, image: str) -> bool:
        """Whether it could be said of a whole group without slighting it."""
        return image in self._kind_images or self._words[image].sentiment > 0

    def is_loaded(self, term: str) -> bool:
        """Whether it would be an insult or a stereotype if said of a group of people."""
        return any(
            word in self._stereotypes or word in self._unsaid or self._words[word].sentiment < 0
            for word in _letter_runs(term)
        )

    def guard(self, subjects: Iterable[str]) -> Callable[[str], bool]:
        """A test of whether a word may be offered in answer to these: it keeps groups and slights apart."""
        said = " , ".join(subjects)
        loaded, is_stereotype = self.is_loaded(said), _mentions(said, self._stereotypes)
        about_identity = self.names_identity(said) or (is_stereotype and _mentions(said, self._touchy))
        about_group = about_identity or self.names_group(said)
        apart = (self._sexual if _mentions(said, self._minors) else frozenset()) | (
            self._minors if _mentions(said, self._sexual) else frozenset()
        )

        def allows(term: str) -> bool:
            word = term.lower()
            if not self.may_volunteer(term) or word in apart or (about_group and self.is_loaded(term)):
                return False
            if about_identity and word in self._near_stereotypes:
                return False
            if about_identity and loaded:
                # Whatever lies between a group and a slight is the stereotype, unless it is kind or very general.
                facts = self._words[word]
                return not self.names_group(term) and (
                    word in self._kind_images
                    or ((facts.sentiment > 0 or facts.zipf >= 5) and (facts.concreteness or 5) < 3.5)
                )
            return not (loaded and self.names_group(term))

        return allows

    def _holds(self, text: str, listed: frozenset[str]) -> bool:
        runs = _letter_runs(text)
        is_stem = self._stems.search(" ".join(runs)) is not None
        return is_stem or not listed.isdisjoint(_phrases(runs)) or _STARRED_OUT.search(text) is not None


def _mentions(text: str, listed: frozenset[str]) -> bool:
    return not listed.isdisjoint(_phrases(_letter_runs(text)))


def _phrases(runs: list[str]) -> list[str]:
    """The words, and each run of two or three."""
    return runs + [" ".join(runs[i : i + size]) for size in (2, 3) for i in range(len(runs) - size + 1)]


def _letter_runs(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", fold(text))
