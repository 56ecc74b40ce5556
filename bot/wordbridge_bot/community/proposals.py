"""Reads and vets what a member suggests."""

import re
from dataclasses import dataclass
from typing import Any

from wordbridge import Wordbridge
from wordbridge.errors import BadInput, Refused, TooLong
from wordbridge.lexicon.text import words_in
from wordbridge.lexicon.wordnet import gist
from wordbridge.metaphors.phrases import split_statement
from wordbridge_bot.community.rules import Rules
from wordbridge_bot.replies import without_links

LONGEST = 300
_BECAUSE = re.compile(r"[\s,]+because[\s:,]+|\s*:\s+", re.IGNORECASE)
_MENTION = re.compile(r"(?<!\w)[@#]\w|<[@#!]")


@dataclass(frozen=True)
class Proposal:
    kind: str
    key: str
    text: str
    details: dict[str, Any]


def read_metaphor(typed: str, engines: Wordbridge, rules: Rules) -> Proposal:
    text, because = [*_BECAUSE.split(_vetted(typed, engines, rules), maxsplit=1), ""][:2]
    target, source = split_statement(text)
    if source is None:
        raise BadInput(
            "Write it as A is B, with a reason if you like: a deadline is a cliff because you can't see past it"
        )
    row = engines.metaphors.vetted(target, source, because)
    details = {"target": [row.target.lemma, row.target.sense], "source": [row.source.lemma, row.source.sense]}
    return Proposal(
        "metaphor", f"metaphor {row.target.lemma}|{row.source.lemma}", text, {**details, "because": because}
    )


def read_pun(typed: str, word: str | None, engines: Wordbridge, rules: Rules) -> Proposal:
    text = _vetted(typed, engines, rules)
    offensive = engines.lexicon.offensive
    offensive.check_topic(text)
    if offensive.names_identity(text) and offensive.is_loaded(text):
        raise Refused("I won't post a joke that could demean a group of people.")
    found = engines.puns.explain(text, word=word)
    if not found.is_pun and word is None:
        raise BadInput("I can't find the pun in that. Name its word first: suggest pun --word WORD TEXT")
    meanings = [gist(sense.definition, 100) for sense in found.senses]
    details = {"span": list(found.span), "hidden": found.hidden_word, "meanings": meanings}
    return Proposal("pun", f"pun {' '.join(words_in(text))}", text, details)


def _vetted(typed: str, engines: Wordbridge, rules: Rules) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in typed).split())
    if len(text) > LONGEST:
        raise TooLong(f"A suggestion can have {LONGEST} characters at most.")
    if _MENTION.search(text):
        raise Refused("Suggestions can't be about a member or a channel, so please leave out the mention.")
    if without_links(text) != text:
        raise Refused("Suggestions can't hold a link. If that was no link, put a space after the full stop.")
    if not rules.may_post(text, engines.lexicon):
        raise Refused("That holds a word that I won't post here.")
    return text
