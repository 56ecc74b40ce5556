"""`connect`: the words that link two to five others."""

import random
from dataclasses import replace
from statistics import mean
from typing import Any

from wordbridge.connectors.connector import METHODS, MOST_CONNECTORS, Answer, Comparison, Connection
from wordbridge.connectors.paper import BALANCED_BAND
from wordbridge.engines import VECTORS
from wordbridge.errors import BadInput
from wordbridge.lexicon.wordnet import PARTS_OF_SPEECH
from wordbridge_bot.command import Command, Option, Request
from wordbridge_bot.commands import anchor_senses
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Attachment, Line, Offer, Reply, bold, italic, line
from wordbridge_bot.terms import join_terms, split_terms

_ON_MAP = 30
_FURTHER_OUT = 6
_COMPARED = 10


def _connect(request: Request, context: Context) -> Reply:
    if not request.text:
        return _prompt(request, context)
    wordnet = context.engines.lexicon.wordnet
    terms = split_terms(request.text, wordnet.__contains__)
    if len(set(terms)) < 2:
        usage = f"{context.caller.prefix}connect {CONNECT.examples[0]}"
        raise BadInput(f"I need two to five different words to connect, as in: {usage}")
    request = replace(request, text=join_terms(terms))
    options = request.options
    connector = context.engines.connector(options.get("vectors", "default"))
    meant = anchor_senses.chosen(options.get("sense", ""), terms, context)
    answer = connector.connect(
        *terms,
        method=options.get("method", "best"),
        count=_ON_MAP if options.get("map") else options.get("count", 10),
        page=options.get("page", 1),
        avoid=[*split_terms(options.get("avoid", ""), wordnet.__contains__), *context.rules.blocked],
        pos=options.get("pos"),
        senses=meant,
    )

    if options.get("senses"):
        return anchor_senses.choices(request, context, answer.anchors)
    if not answer.connectors:
        return _nothing(request, answer)
    if options.get("map"):
        return _map(answer)
    reply = _listing(request, answer)
    if meant:
        reply = replace(reply, lines=(anchor_senses.heading(terms, meant), *reply.lines[1:]))
    if options.get("method", "best") == "best" and anchor_senses.are_ambiguous(terms, context):
        reply = replace(reply, offers=(*reply.offers, Offer("Senses", request.typed(senses=True, page=None))))
    return _with_comparison(reply, connector.compare(*terms)) if options.get("verbose") else reply


def _prompt(request: Request, context: Context) -> Reply:
    noun, theme = context.engines.prompts.draw(random.Random())
    return Reply(
        (line("Write something that ties ", bold(noun), " to ", bold(theme), "."),),
        {
            "prompt": {"noun": noun, "theme": theme},
            "anchors": [noun, theme],
            "connectors": [],
            "figurative": [],
        },
        (Offer("Show connectors", request.typed(f"{noun} {theme}")), Offer("Another", request.typed())),
    )


def _nothing(request: Request, answer: Answer) -> Reply:
    if request.options.get("page", 1) > 1:
        return Reply((_heading(answer), line("That is all I have.")), _as_data(answer))
    offer = Offer("Try the default", request.typed(method=None, pos=None, avoid=None, sense=None))
    return Reply(
        (_heading(answer), line("This way finds no word that links them.")), _as_data(answer), (offer,)
    )


def _listing(request: Request, answer: Answer) -> Reply:
    verbose = request.options.get("verbose")
    lines = [_heading(answer)]
    for found in answer.connectors:
        lines.append(line(bold(found.word), f" {_cosines(found)}" if verbose else "", f" – {found.reason}"))
    if answer.figurative:
        lines.append(
            line(italic("Further out:"), " ", ", ".join(c.word for c in answer.figurative[:_FURTHER_OUT]))
        )
    offers = [Offer("Map", request.typed(map=True, page=None, count=None, verbose=None))]
    if answer.has_more:
        offers.insert(0, Offer("More", request.typed(page=request.options.get("page", 1) + 1)))
    return Reply(tuple(lines), _as_data(answer), tuple(offers), replay=request.typed())


def _with_comparison(reply: Reply, comparison: Comparison) -> Reply:
    low, high = BALANCED_BAND
    lines = [
        line(),
        line(f"The paper's best connectors had every similarity near {low:.2f}–{high:.2f} (marked ✓)."),
    ]
    unique = {"intersection": comparison.only_intersection, "addition": comparison.only_addition}
    for method, found in unique.items():
        lines.append(line(bold(f"Only by {method}:"), f" {_summary(found)}"))
        for each in found[:_COMPARED]:
            in_band = all(low <= round(similarity, 2) <= high for similarity in each.similarities)
            lines.append(
                line(f"{each.word} {_cosines(each)}, spread {each.spread:.2f}", " ✓" if in_band else "")
            )
    details = {
        "band": [low, high],
        "unique": {name: list(map(_entry, found)) for name, found in unique.items()},
    }
    return replace(reply, lines=(*reply.lines, *lines), data={**reply.data, **details})


def _summary(found: tuple[Connection, ...]) -> str:
    if not found:
        return "none"
    similarities = [similarity for each in found for similarity in each.similarities]
    return (
        f"{len(found)} in all, with similarities from {min(similarities):.2f} to {max(similarities):.2f} "
        f"and a mean spread of {mean(each.spread for each in found):.2f}"
    )


def _map(answer: Answer) -> Reply:
    from wordbridge_bot.pictures.canvas import Point
    from wordbridge_bot.pictures.scatter import scatter

    first, *others = answer.anchors
    legend = {"best": "#0b57d0", "further out": "#b3480b", "more": "#6b6b6b"}
    groups = {
        "best": answer.connectors[:10],
        "further out": answer.figurative,
        "more": answer.connectors[10:],
    }
    points = [
        Point(found.word, found.similarities[0], mean(found.similarities[1:]), legend[name])
        for name, group in groups.items()
        for found in group
    ]
    rest = " and ".join(others)
    png = scatter(
        points, f"closer to {first}", f"closer to {rest}", {n: legend[n] for n in groups if groups[n]}
    )
    caption = f"Across: closeness to {first}. Up: closeness to {rest}. Words near the diagonal are balanced."
    return Reply(
        (_heading(answer), line(caption)), _as_data(answer), attachment=Attachment(png, "map.png", caption)
    )


def _heading(answer: Answer) -> Line:
    return line(bold(" + ".join(answer.anchors)))


def _cosines(found: Connection) -> str:
    return f"({', '.join(f'{similarity:.2f}' for similarity in found.similarities)})"


def _as_data(answer: Answer) -> dict[str, Any]:
    return {
        "anchors": list(answer.anchors),
        "connectors": list(map(_entry, answer.connectors)),
        "figurative": list(map(_entry, answer.figurative)),
    }


def _entry(found: Connection) -> dict[str, Any]:
    return {
        "word": found.word,
        "score": found.score,
        "similarities": list(found.similarities),
        "reason": found.reason,
        "ties": [{"anchor": tie.anchor, "evidence": tie.evidence, "text": tie.text} for tie in found.ties],
    }


CONNECT = Command(
    name="connect",
    summary="Finds the words that link two to five others.",
    argument="words",
    argument_help="Two to five words. Quotes or commas mark phrases. Give none for a writing prompt.",
    examples=(
        "flame caring",
        '"ice cream" summer',
        "ocean, memory, glass",
        "winter grief --pos verb --avoid cry",
        "",
    ),
    handler=_connect,
    engine="connect",
    options=(
        Option("count", "How many connectors to give; 10 if left out.", "number", most=MOST_CONNECTORS),
        Option("avoid", "Words to leave out, with commas between them."),
        Option("pos", "Only this part of speech.", choices=PARTS_OF_SPEECH),
        Option("sense", "Which sense of a word is meant, as bank=2 or bank=waterside."),
        Option("senses", "List each word's senses, to choose from.", "flag"),
        Option("page", "A later page of connectors.", "number", most=MOST_CONNECTORS),
        Option("map", "Draw the candidates, one word on each axis.", "flag"),
        Option("method", "Ours, or one of the paper's two.", choices=METHODS),
        Option("vectors", "Ours, the paper's, or the operator's own.", choices=VECTORS),
        Option("verbose", "Add similarities, and compare the paper's two methods.", "flag"),
    ),
)
