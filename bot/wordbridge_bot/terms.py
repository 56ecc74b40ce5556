"""Splits a typed list into its words and phrases."""

import re
from collections.abc import Callable, Iterable

from wordbridge.lexicon.text import fold, words_in

_QUOTED = re.compile(r""""([^"]+)"|(?<!\w)'([^']+)'(?!\w)""")
_JOINER = re.compile(r"(?<![^\W_])and(?![^\W_])|[+&/]")
_ARTICLES = ("a", "an", "the")


def split_terms(typed: str, is_phrase: Callable[[str], bool]) -> list[str]:
    """Quotes or commas mark phrases. So do "and", "+" and "&", round a phrase that the dictionary knows."""
    text = re.sub(r"^\W*what (links|connects|joins) ", "", fold(typed))
    commas_mark_phrases = re.search(r"\w.*[,;].*\w", _QUOTED.sub("q", text), re.DOTALL) is not None
    terms: list[str] = []
    position = 0
    for quoted in _QUOTED.finditer(text):
        terms += _unquoted(text[position : quoted.start()], commas_mark_phrases, is_phrase)
        terms.append(" ".join(words_in(quoted[0])))
        position = quoted.end()
    terms += _unquoted(text[position:], commas_mark_phrases, is_phrase)
    return [term for term in terms if term]


def join_terms(terms: Iterable[str]) -> str:
    """The shortest text that splits back into these terms."""
    return " ".join(f'"{term}"' if " " in term or term in ("and", *_ARTICLES) else term for term in terms)


def _unquoted(text: str, commas_mark_phrases: bool, is_phrase: Callable[[str], bool]) -> list[str]:
    terms = []
    for item in re.split("[,;]", text):
        if commas_mark_phrases and is_phrase(whole := " ".join(words_in(item))):
            terms.append(whole)
            continue
        parts = _JOINER.split(item)
        for part in parts:
            words = words_in(part)
            phrase = " ".join(words[1:] if words and words[0] in _ARTICLES else words)
            if commas_mark_phrases or (len(parts) > 1 and is_phrase(phrase)):
                terms.append(phrase)
            else:
                terms += [word for word in words if word not in _ARTICLES]
    return terms
