"""`metaphor`: metaphors for a topic, or a verdict on one and its expansions."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from wordbridge.errors import BadInput
from wordbridge.lexicon.text import shorten
from wordbridge.lexicon.wordnet import gist
from wordbridge.metaphors.engine import MOST_METAPHORS, Judgement, Proposals
from wordbridge.metaphors.evidence import Evidence
from wordbridge.metaphors.phrases import split_statement
from wordbridge.metaphors.proposer import Metaphor
from wordbridge.metaphors.reader import Topic
from wordbridge_bot.command import Command, Option, Request
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Line, Offer, Reply, bold, italic, line

_A_PAGE = 5
_OTHER_SENSES = 3
_VERDICTS = {
    "literal": "is literal, not a metaphor.",
    "metaphor": "works as a metaphor.",
    "nonsense": "is lost on me, though you may see what I don't.",
}


def _metaphor(request: Request, context: Context) -> Reply:
    if not request.text:
        raise BadInput(
            f"Give me a topic or a metaphor, as in: {context.caller.prefix}metaphor {METAPHOR.examples[0]}"
        )
    options, engine = request.options, context.engines.metaphors
    target, source = split_statement(request.text)
    count, page, sense = options.get("count", _A_PAGE), options.get("page", 1), options.get("sense")
    extra, allows = _community_evidence(context), context.allows

    if source is None:
        wanted = min(count * page + 1, MOST_METAPHORS)
        found = engine.propose(target, count=wanted, sense=sense, extra=extra, allows=allows)
        return _listing(request, context, found, count, page)
    senses = {"sense": sense, "source_sense": options.get("source-sense")}
    return _judged(
        request, context, engine.judge(target, source, count=count, extra=extra, allows=allows, **senses)
    )


def _community_evidence(context: Context) -> list[Evidence]:
    if not context.has_history:
        return []
    from wordbridge_bot.community.learning import evidence  # SQLAlchemy is slow to import

    return evidence(context.place)


def _can_suggest(context: Context) -> bool:
    return context.home is not None and "suggest" not in context.rules.off


def _suggesting(context: Context, label: str, text: str, grounds: Sequence[str]) -> list[Offer]:
    # A ground that only lists shared associations is no reason in the member's own voice.
    reasons = [f" because {ground}" for ground in grounds if not ground.startswith("both bring")]
    return [Offer(label, f"suggest metaphor {text}{''.join(reasons[:1])}")] if _can_suggest(context) else []


def _listing(request: Request, context: Context, found: Proposals, count: int, page: int) -> Reply:
    shown = found.metaphors[count * (page - 1) : count * page]
    if request.options.get("pick"):
        return _picker(context, shown)
    lines = [*_metaphor_lines(shown, request)] or [
        line(f"I have nothing {'more ' * (page > 1)}for {found.topic.wording}.")
    ]
    offers = [Offer("More", request.typed(page=page + 1))] if len(found.metaphors) > count * page else []
    if shown and not request.options.get("why"):
        offers.append(Offer("Why", request.typed(why=True)))
    if shown and _can_suggest(context):
        offers.append(Offer("Suggest…", request.typed(pick=True)))
    return Reply(
        (*lines, *_reading(found.topic)),
        {"metaphors": list(map(_entry, shown)), "topic": asdict(found.topic)},
        (*offers, *_other_senses(request, found.topic, "sense")),
        replay=request.typed() if shown else None,
    )


def _picker(context: Context, metaphors: Sequence[Metaphor]) -> Reply:
    offers = (
        offer for m in metaphors for offer in _suggesting(context, _capitalised(m.text), m.text, m.grounds)
    )
    return Reply(
        (line("Which one shall I put to the vote?"),),
        {"metaphors": list(map(_entry, metaphors))},
        tuple(offers),
    )


def _judged(request: Request, context: Context, found: Judgement) -> Reply:
    if request.options.get("pick"):
        return _picker(context, found.metaphors)
    lines = [
        line(bold(f"“{_capitalised(found.text)}”"), f" {_VERDICTS[found.verdict]}", *_credit(found.credit))
    ]
    lines += [line(f"{_capitalised(ground)}.") for ground in found.grounds]
    if request.options.get("why") or found.verdict != "metaphor":
        lines.append(line(italic(" ".join(found.because))))
    if found.metaphors:
        lines += [
            line(),
            line("If so, then perhaps:"),
            *_metaphor_lines(found.metaphors, request, found.grounds),
        ]
    offers = (
        [Offer("Why", request.typed(why=True))]
        if found.verdict == "metaphor" and not request.options.get("why")
        else []
    )
    if found.verdict != "literal":
        offers += _suggesting(context, "Suggest", found.text, found.grounds)
    if found.metaphors and _can_suggest(context):
        offers.append(Offer("Suggest another…", request.typed(pick=True)))
    for_topic = request.typed(found.topic.wording, **{"source-sense": None})
    offers.append(Offer(shorten(f"Metaphors for {found.topic.lemma}", 40), for_topic))
    data = {
        "verdict": found.verdict,
        "aptness": found.aptness,
        "grounds": list(found.grounds),
        "because": list(found.because),
        "metaphors": list(map(_entry, found.metaphors)),
        "topic": asdict(found.topic),
        "source": asdict(found.source),
    }
    senses = (
        *_other_senses(request, found.topic, "sense")[:2],
        *_other_senses(request, found.source, "source-sense")[:1],
    )
    return Reply(
        (*lines, *_reading(found.topic, found.source)), data, (*offers, *senses), replay=request.typed()
    )


def _metaphor_lines(metaphors: Sequence[Metaphor], request: Request, said: Sequence[str] = ()) -> list[Line]:
    """A ground is given once, and not at all if it has been `said`."""
    lines, seen = [], set(said)
    for metaphor in metaphors:
        lines.append(
            line(
                bold(_capitalised(metaphor.text)),
                *(f": {ground}" for ground in metaphor.grounds if ground not in seen),
                *_credit(metaphor.credit),
            )
        )
        seen.update(metaphor.grounds)
        if request.options.get("why"):
            odds = (
                f"{'About ' * (not metaphor.is_exact)}{min(metaphor.probability, 0.99):.0%} likely to work."
            )
            lines.append(line("    ", italic(" ".join([*metaphor.because, odds]))))
    return lines


def _credit(name: str | None) -> Line:
    return line(" ", italic(f"(thanks to {name})")) if name else ()


def _reading(*topics: Topic) -> list[Line]:
    taken = [f"{t.lemma} as “{gist(t.sense.definition, 70)}”" for t in topics if t.sense and t.other_senses]
    return [line(italic(f"I took {' and '.join(taken)}."))] if taken else []


def _other_senses(request: Request, topic: Topic, option: str) -> list[Offer]:
    return [
        Offer(
            f"{topic.lemma}: {gist(meaning.definition, 36)}",
            request.typed(page=None, **{option: meaning.number}),
        )
        for meaning in topic.other_senses[:_OTHER_SENSES]
    ]


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _entry(metaphor: Metaphor) -> dict[str, Any]:
    return {**asdict(metaphor), "grounds": list(metaphor.grounds), "because": list(metaphor.because)}


METAPHOR = Command(
    name="metaphor",
    summary="Offers metaphors for a topic, or judges and expands yours.",
    argument="text",
    argument_help="A topic, such as grief, or a metaphor, such as: life is a journey",
    examples=("grief", "life is a journey", "my inbox is like a swamp --why", "bank --sense 1"),
    handler=_metaphor,
    engine="metaphor",
    options=(
        Option("count", f"How many to give; {_A_PAGE} if left out.", "number", most=MOST_METAPHORS),
        Option("page", "A later page of metaphors.", "number", most=MOST_METAPHORS),
        Option("why", "Show the chain of evidence.", "flag"),
        Option("pick", "Choose one to put to the vote.", "flag", only_for="buttons"),
        Option("sense", "The number of the topic's sense.", "number", most=99),
        Option("source-sense", "The number of the sense of the word after “is”.", "number", most=99),
    ),
)
