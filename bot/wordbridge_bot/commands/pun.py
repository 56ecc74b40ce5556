"""`pun`: is it one, on which word, and its two meanings."""

import re
from typing import Any

from wordbridge.errors import BadInput
from wordbridge.lexicon.offensive import Offensive
from wordbridge.lexicon.text import shorten
from wordbridge.lexicon.wordnet import gist
from wordbridge.puns.explainer import METHODS
from wordbridge.puns.explanation import Explanation, PunSense
from wordbridge_bot.command import Command, Option, Request
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Line, Offer, Reply, bold, italic, line

_SURE = 0.7
_SURELY_NOT = 0.35
_QUOTED_EACH_SIDE = 110


def _pun(request: Request, context: Context) -> Reply:
    if not request.text.strip():
        raise BadInput(f"Give me some text to read, as in: {context.caller.prefix}pun {PUN.examples[0]}")
    options, puns = request.options, context.engines.puns
    found = puns.explain(request.text, word=options.get("word"), method=options.get("method", "best"))
    offensive = context.engines.lexicon.offensive
    explains = (found.is_pun or "word" in options or options.get("verbose")) and not offensive.is_severe(
        found.word
    )
    lines = [_verdict(found, explains=bool(explains))]
    if explains:
        lines += [*_quotation(request.text, found, offensive), *_meanings(found)]
    if options.get("verbose"):
        fields = found.fields or puns.explain(request.text, method="punfields").fields
        lines += _details(found, fields)
        return Reply(tuple(lines), {**_as_data(found), "fields": fields})
    offer = Offer("Details" if explains else "Best guess", request.typed(verbose=True))
    return Reply(tuple(lines), _as_data(found), (offer,), replay=request.typed() if explains else None)


def _verdict(found: Explanation, *, explains: bool) -> Line:
    if not explains:
        return line(
            "I don't see a pun here."
            if found.probability < _SURELY_NOT
            else "Probably no pun, but I'm not sure."
        )
    sound = (", which sounds like ", bold(f"“{found.hidden_word}”")) if found.hidden_word else ()
    if found.probability >= _SURE:
        return line("Pun on ", bold(f"“{found.word}”"), *sound)
    if found.is_pun:
        return line("I'm not sure, but perhaps a pun on ", bold(f"“{found.word}”"), *sound)
    return line("I don't think it's a pun. If it is one, it's on ", bold(f"“{found.word}”"), *sound)


def _quotation(text: str, found: Explanation, offensive: Offensive) -> list[Line]:
    """The text round the marked word."""
    start, end = found.span
    before = shorten(re.sub(r"\s+", " ", text[:start])[::-1], _QUOTED_EACH_SIDE)[::-1].lstrip()
    after = shorten(re.sub(r"\s+", " ", text[end:]), _QUOTED_EACH_SIDE).rstrip()
    return (
        []
        if offensive.is_severe(f"{before} {after}")
        else [line("“", before.lstrip('"“'), bold(found.word), after.rstrip('"”'), "”")]
    )


def _meanings(found: Explanation) -> list[Line]:
    # The word is named where it is not plainly the pun word: a hidden word, a phrase, or a word inside it.
    named = found.hidden_word or any(
        not found.word.lower().startswith(sense.word[:-1]) for sense in found.senses
    )
    return [
        line(f"{number}. ", f"{sense.word}: " if named else "", gist(sense.definition, 120), *_cues(sense))
        for number, sense in enumerate(found.senses, 1)
    ]


def _cues(sense: PunSense) -> Line:
    return line(" ", italic(f"({', '.join(sense.cues)})")) if sense.cues else ()


def _details(found: Explanation, fields: dict[str, tuple[str, ...]]) -> list[Line]:
    lines = [line(), line(f"Chance of a pun: {found.probability:.0%}")]
    if fields:
        lines.append(line(bold("Largest fields in Roget's Thesaurus")))
    return lines + [line(f"{name}: {', '.join(words[:12])}") for name, words in list(fields.items())[:5]]


def _as_data(found: Explanation) -> dict[str, Any]:
    return {
        "is_pun": found.is_pun,
        "probability": found.probability,
        "kind": found.kind,
        "word": found.word,
        "span": list(found.span),
        "hidden_word": found.hidden_word,
        "senses": [
            {"key": s.key, "word": s.word, "definition": s.definition, "cues": list(s.cues)}
            for s in found.senses
        ],
    }


PUN = Command(
    name="pun",
    summary="Explains a pun: which word, and its two meanings.",
    argument="text",
    argument_help="The joke or message. Options go before it.",
    examples=(
        "I used to be a banker, but I lost interest.",
        "--word knead Bakers only share on a knead-to-know basis.",
    ),
    handler=_pun,
    engine="pun",
    free_text=True,
    message_action="Explain this pun",
    options=(
        Option("word", "The pun word, if you know it."),
        Option("method", "Ours, or the paper's.", choices=METHODS),
        Option("verbose", "Add the best guess, its odds, and the semantic fields.", "flag"),
    ),
)
