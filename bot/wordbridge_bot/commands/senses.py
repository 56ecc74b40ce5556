"""`senses`: a word's senses, and in a sentence the one in use and the words that fit there."""

import re
from collections.abc import Sequence
from typing import Any

from wordbridge.errors import BadInput
from wordbridge.lexicon.text import shorten, straighten, words_in
from wordbridge.senses.engine import METHODS, Reading
from wordbridge.senses.sense import Sense
from wordbridge_bot.command import Command, Option, Request
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Attachment, Line, Offer, Reply, bold, italic, line

_WORD = r"""("[^"]+"|\S+(?:\s+\S+){0,3}?)"""
# In "give in in she gave in" the first "in" is the word's, and in "bank in in the bank" it is not.
_IN_A_SENTENCE = re.compile(rf"\s*{_WORD}\s+in[\s:]+(?!in\s(?!(?:an?|the)\s))(?=\S)", re.IGNORECASE)
_LONGEST_PHRASE = 4
_SURE = 0.55
_MEMBERS_SHOWN, _ON_MAP = 6, 8


def _senses(request: Request, context: Context) -> Reply:
    match = _IN_A_SENTENCE.match(straighten(request.text))
    word, sentence = (match[1], request.text[match.end() :]) if match else (request.text, None)
    if not 0 < len(words_in(word)) <= _LONGEST_PHRASE:
        usage = f"{context.caller.prefix}senses {SENSES.examples[1]}"
        raise BadInput(f"Give me a word, and if you like “in” and a sentence, as in: {usage}")
    engine, thesaurus, term = context.engines.senses, context.thesaurus, " ".join(words_in(word))
    if sentence is not None:
        method = request.options.get("method", "best")
        return _in_use(
            request, context, term, engine.read(word, sentence, thesaurus, context.allows, method=method)
        )
    senses = engine.of(word, thesaurus, context.allows)
    if request.options.get("map"):
        return _map(context, term, senses)
    lines = [
        line(bold(term)),
        *(line(f"{n}. ", *_described(s, senses, term)) for n, s in enumerate(senses, 1)),
    ]
    return Reply(
        tuple(lines), _as_data(term, senses), (Offer("Map", request.typed(map=True)),), request.typed()
    )


def _in_use(request: Request, context: Context, term: str, reading: Reading) -> Reply:
    use, sense = reading.use, reading.senses[reading.chosen]
    before, after = shorten(use.text[: use.span[0]][::-1], 80)[::-1], shorten(use.text[use.span[1] :], 80)
    lines = [
        line(before, bold(use.text[slice(*use.span)]), after),
        line("Here: " if reading.chance >= _SURE else "Probably: ", *_described(sense, reading.senses, term)),
    ]
    if context.engines.lexicon.offensive.is_severe(use.text):
        del lines[0]
    if reading.substitutes:
        lines.append(line(bold("Words that fit:"), " ", ", ".join(reading.substitutes[:_MEMBERS_SHOWN])))
    if others := [each.name for each in reading.senses if each.name != sense.name]:
        lines.append(line(italic("Its other senses:"), " ", "; ".join(dict.fromkeys(others))))
    data = _as_data(term, reading.senses) | {
        "chosen": reading.chosen,
        "substitutes": list(reading.substitutes),
    }
    if request.options.get("map"):
        return Reply(tuple(lines), data, attachment=_map(context, term, reading.senses).attachment)
    alone = Request(request.command, term)
    return Reply(
        tuple(lines),
        data,
        (Offer("All senses", alone.typed()), Offer("Map", alone.typed(map=True))),
        request.typed(),
    )


def _described(sense: Sense, senses: Sequence[Sense], term: str) -> Line:
    if sense.origin == "identity":
        return line("a word for people, or for what is theirs. No other word stands in for it.")
    notes = [
        sense.lemma if sense.lemma != term else None,
        sense.pos if len({each.pos for each in senses} - {None}) > 1 else None,
        "from your texts" if sense.origin == "thesaurus" else None,
    ]
    note = ", ".join(filter(None, notes))
    members = ", ".join(sense.members[:_MEMBERS_SHOWN])
    heading = (bold(", ".join(sense.labels[:2])), " ") if sense.labels else ()
    return line(
        *heading, *((italic(f"({note})"), " ") if note else ()), "– like " if heading else "like ", members
    )


def _map(context: Context, term: str, senses: Sequence[Sense]) -> Reply:
    from wordbridge_bot.pictures.network import COLOURS, network

    drawn = [
        (sense.name, sense.members[: _ON_MAP if len(senses) < 6 else 5]) for sense in senses[: len(COLOURS)]
    ]
    edges = context.engines.senses.edges(
        [word for _, members in drawn for word in members], context.thesaurus
    )
    caption = f"Words like “{term}”, in a colour for each sense: {'; '.join(name for name, _ in drawn)}."
    picture = Attachment(network(term, drawn, edges), "map.png", caption)
    return Reply((line(caption),), _as_data(term, senses), attachment=picture)


def _as_data(term: str, senses: Sequence[Sense]) -> dict[str, Any]:
    entries = [
        {"labels": list(s.labels), "members": list(s.members), "pos": s.pos, "origin": s.origin}
        for s in senses
    ]
    return {"word": term, "senses": entries}


SENSES = Command(
    name="senses",
    summary="Shows a word's senses, or the one in a sentence and the words that fit there.",
    argument="word",
    argument_help="A word, and if you like “in” and a sentence. Options go before a sentence.",
    examples=("jaguar", "bank in we sat on the bank and fished"),
    handler=_senses,
    engine="senses",
    free_text=True,
    leading_words=2,
    options=(
        Option("map", "Draw the words that are like it, coloured by sense.", "flag"),
        Option("method", "Ours, or the paper's, for a sentence.", choices=METHODS),
    ),
)
