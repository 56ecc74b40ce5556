"""Reads what people type: "Life's a journey!", "grief is a house with no doors"."""

import re
from collections.abc import Container
from dataclasses import dataclass

from wordbridge.errors import BadInput, TooLong
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import fold, shorten, straighten

LONGEST = 300

_COPULA = re.compile(
    r"(?:\s(?:is|are|am|was|were|(?:feels?|felt|seems?)(?= like))|'re|'m|\s?=)\s*(?<!\w)"
    r"(?:(?:just|really|only|basically|but)\s)*(?:like\s)?(?=\S)",
    re.IGNORECASE,
)
_SHORT_COPULA = re.compile(
    r"(?:'s\s(?=an?\s|the\s|like\s)|\s(?=like\san?\s)|\sas\s(?=an?\s))(?:like\s)?", re.IGNORECASE
)
_DETERMINER = re.compile(
    r"an?|the|this|that|these|those|my|your|his|her|its|our|their|some|every|each|all|one|\w+'s"
)
_AFTER_HEAD = re.compile(
    "of|with|without|in|on|at|for|from|to|by|under|over|inside|into|through|between|after|before|that|which|who|where"
    "|when|you|we|i|nobody|no|and|but|or|because|full|made"
)
_PEOPLE = {"i", "you", "he", "she", "we", "they", "me"}


@dataclass(frozen=True)
class Phrase:
    wording: str
    """The writer's own, without markup or a final stop."""
    lemma: str
    """Of its head noun."""
    is_plural: bool
    is_bare: bool
    """It has no determiner, so may need an article."""


def split_statement(text: str) -> tuple[str, str | None]:
    """The two sides of "A is B", or a lone topic and None."""
    if len(text) > LONGEST:
        raise TooLong(f"A metaphor can have {LONGEST} characters at most.")
    plain = re.sub(r"^(for|about|what(?:'s| is| are))\s+", "", _tidy(text), flags=re.IGNORECASE)
    if re.search(r"\s(is|are)(\slike)?(\san?)?$|^(is|are)\s", plain, re.IGNORECASE):
        raise BadInput("One side of that is missing. Write it as: life is a journey")
    if re.search(r"\b(is|are)(n't| not)\b", plain, re.IGNORECASE):
        raise BadInput("I can judge what something is, but not what it is not. Leave out the “not”.")
    copula = _COPULA.search(plain) or _SHORT_COPULA.search(plain)
    return (plain[: copula.start()], plain[copula.end() :]) if copula else (plain, None)


def read_phrase(text: str, lexicon: Lexicon, topics: Container[str] = ()) -> Phrase:
    """`topics` are taken as they stand, though they look plural: "social media"."""
    wording = _tidy(text)
    clause = re.split(r"[,;:(]| [-–—] ", fold(wording))[0]
    words = re.findall(r"[^\W_]+(?:['-][^\W_]+)*", re.sub(r"s' ", "s's ", clause))
    if len(words) == 1 and words[0] in _PEOPLE:
        return Phrase(
            "I" if words[0] == "me" else wording,
            "person",
            is_plural=words[0] in ("you", "we", "they"),
            is_bare=False,
        )
    start = next((place for place, word in enumerate(words) if not _DETERMINER.fullmatch(word)), len(words))
    if not (rest := words[start:]) or all(
        lexicon.words[word].is_stopword and word not in ("will", "can") for word in rest
    ):
        raise BadInput(f"I can't find a noun in “{shorten(wording, 60)}”. Try one such as: grief")
    if rest[0] in ("kind", "sort") and rest[1:2] == ["of"] and rest[2:]:
        rest = rest[2:]
    head = whole if (whole := " ".join(rest)) in topics else _head(rest, lexicon)
    lemma = head if head in topics else _singular(head, lexicon)
    is_bare = start == 0 and not any(word.endswith("'s") for word in words)
    is_pair = head in (
        "scissors",
        "glasses",
        "jeans",
        "trousers",
        "pants",
        "shorts",
        "pajamas",
        "clothes",
        "stairs",
    )
    return Phrase(wording, lemma, is_plural=lemma != head or is_pair or head == "people", is_bare=is_bare)


def _head(words: list[str], lexicon: Lexicon) -> str:
    """The last noun before any trailing phrase, with as much before it as the dictionary knows."""
    if _is_noun(whole := " ".join(words), lexicon):
        return whole
    end = next((place for place in range(1, len(words)) if _ends_phrase(words, place, lexicon)), len(words))
    runs = (" ".join(words[start:end]) for start in range(end - 1))
    return next((run for run in runs if _is_noun(run, lexicon)), words[end - 1].removesuffix("'s"))


def _ends_phrase(words: list[str], place: int, lexicon: Lexicon) -> bool:
    word, follows_noun = words[place], "noun" in lexicon.words[words[place - 1]].lemmas
    if word in ("and", "but", "or") and "adjective" in lexicon.words[words[place - 1]].lemmas:
        return False  # "a long and winding road"
    if _AFTER_HEAD.fullmatch(word) or (_DETERMINER.fullmatch(word) and "'" not in word):
        return True
    # "A river running dry", but not "a slow running river".
    is_participle = word not in lexicon.words[word].lemmas.get("verb", [word]) and not word.endswith("s")
    rest_has_noun = any(
        next(iter(s.synset.pos for s in lexicon.wordnet.senses(w)), "") == "noun"
        for w in words[place + 1 : place + 2]
    )
    return follows_noun and is_participle and place + 1 < len(words) and not rest_has_noun


def _is_noun(phrase: str, lexicon: Lexicon) -> bool:
    senses = (sense for lemma in lexicon.words.lemmas(phrase) for sense in lexicon.wordnet.senses(lemma))
    return any(sense.synset.pos == "noun" for sense in senses) or phrase in lexicon.graph.terms


def _singular(head: str, lexicon: Lexicon) -> str:
    *before, last = head.split()
    words = lexicon.words
    singulars = [lemma for lemma in words[last].lemmas.get("noun", ()) if lemma != last]
    if (
        not words[last].lemmas
        and last.endswith("s")
        and (last[:-1] in lexicon.wordnet or words[last[:-1]].zipf > words[last].zipf)
        and last not in lexicon.wordnet
    ):
        singulars = [last[:-1]]
    # "Physics" and "glasses" are their own words; "memories" is not.
    if not singulars or (
        head in lexicon.wordnet and words[last].zipf > max(words[s].zipf for s in singulars) + 0.5
    ):
        return head
    # "Leaves" is more often of "leaf" than of "leave", though the verb makes that the commoner word.
    singular = max(singulars, key=lambda lemma: words[lemma].zipf + (words[lemma].concreteness or 0))
    return " ".join([*before, singular])


def _tidy(text: str) -> str:
    without_marks = re.sub(r"""[*_~`"]|(?<!\w)'|(?<![\ws])'|(?<=[^s])'(?!\w)""", "", straighten(text))
    return re.sub(r"^\W+|[\W_]+$", "", " ".join(without_marks.split()))
