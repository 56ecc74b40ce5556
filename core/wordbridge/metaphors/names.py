"""Tells whether a phrase is about a named person: "Bob", "my friend Priya", but not "hope" or "a rose"."""

import re
from collections.abc import Mapping

from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import fold
from wordbridge.metaphors.evidence import Noun
from wordbridge.metaphors.phrases import Phrase

# Names unknown to our lists lie near these in the vectors.
_TYPICAL = "david sarah kevin emily priya rahul ahmed fatima carlos yuki olga giuseppe"
_ARTICLES = ("a", "an", "the")
_UNCOUNTED = ("noun.feeling", "noun.attribute", "noun.substance", "noun.time", "noun.state", "noun.location")


def person_named(phrase: Phrase, lexicon: Lexicon, articles: Mapping[str, Noun]) -> str | None:
    """The name, if there is one. `articles` shows which known topics are written with no article."""
    typed: list[str] = re.findall(r"[^\W\d_]+", phrase.wording)
    for place, word in enumerate(typed):
        plain = fold(word)
        facts, senses = lexicon.words[plain], lexicon.wordnet.senses(plain)
        if facts.is_stopword or (place > 0 and typed[place - 1].lower() in _ARTICLES):
            continue
        if not facts.lemmas and not senses:
            is_name = facts.is_first_name or _is_near_names(plain, lexicon)
        elif place > 0 and word.istitle() and not phrase.wording.istitle() and facts.is_first_name:
            is_name = not senses or senses[0].synset.category not in ("noun.time", "noun.location")
        elif plain in articles and articles[plain].article in ("", "the"):
            is_name = False
        elif all(sense.is_name for sense in senses) and senses:
            is_name = bool(
                senses[0].synset.category == "noun.person" and senses[0].synset.related("instance_of")
            )
            is_name |= facts.is_first_name and senses[0].synset.category not in _UNCOUNTED
        else:
            # Also an ordinary word, but one that would need an article: "Bob is a rock", "Mark's desk".
            is_bare = typed[place + 1 :] in ([], ["s"]) or typed[place + 1] == "s"
            is_name = (
                facts.is_first_name
                and place == 0
                and is_bare
                and bool(senses)
                and senses[0].synset.category not in _UNCOUNTED
            )
        if is_name:
            return word
    return None


def _is_near_names(word: str, lexicon: Lexicon) -> bool:
    vector, typical = lexicon.vectors.vector(word), lexicon.vectors.vector(_TYPICAL)
    return vector is not None and typical is not None and float(vector @ typical) > 0.45
