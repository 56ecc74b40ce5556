"""`spark`: how fresh a word pair is, fresh partners for a word, or the freshest and most tired pairs of a text."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wordbridge.creativity.pairs import RELATIONS, Pair
from wordbridge.creativity.partners import TOO_FAR, WORN
from wordbridge.creativity.rater import Rating
from wordbridge.errors import BadInput
from wordbridge.lexicon.text import shorten, words_in
from wordbridge_bot.command import Command, Option, Request
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Attachment, Line, Offer, Reply, bold, italic, line

if TYPE_CHECKING:
    from wordbridge.creativity.engine import Appraisal, Marked

_VERDICTS = {"cliché": "is a cliché", "plain": "is plain", "fresh": "is fresh", "too far": "goes too far"}
_FILLERS = frozenset({"a", "an", "the", "to", "my", "your", "his", "her", "its", "our", "their"})
_BETWEEN_RIVALS = re.compile(r"(?<!\S)(?:or|vs\.?|versus)(?!\S)|[,;]", re.IGNORECASE)
_MOST_RIVALS = 5
_A_PAGE = {"modifier": 6, "subject": 3, "object": 3}
_SHOWN_OF_A_TEXT = 4


def _spark(request: Request, context: Context) -> Reply:
    words = _content(request.text)
    rivals = [found for part in _BETWEEN_RIVALS.split(request.text) if (found := _content(part))]
    if not words:
        usage = f"{context.caller.prefix}spark {SPARK.examples[0]}"
        raise BadInput(f"Give me a word, a pair of words or some text, as in: {usage}")
    if len(words) == 1 or (len(words) == 2 and words[0].lower() in ("a", "an", "the")):
        return _suggestions(request, context, words[-1])
    if len(words) == 2:
        appraisal = context.engines.spark.rate(*words)
        return _map(context, appraisal) if request.options.get("map") else _appraised(request, appraisal)
    is_choice = re.search(r"\b(or|vs|versus)\b", request.text, re.IGNORECASE)
    if is_choice and len(rivals) <= _MOST_RIVALS and all(len(rival) == 2 for rival in rivals):
        return _compared(request, [context.engines.spark.rate(*rival) for rival in rivals])
    return _reviewed(request, context.engines.spark.review(request.text))


def _content(text: str) -> list[str]:
    """Two typed words are a pair, whatever they are. Among more, "the" and its like do not count."""
    typed = [word for word in text.split() if words_in(word)]
    words = typed if len(typed) == 2 else words_in(text)
    return words if len(words) <= 2 else [word for word in words if word not in _FILLERS]


def _appraised(request: Request, appraisal: Appraisal) -> Reply:
    rating = appraisal.rating
    lines = [_verdict(rating), line(_reasons(appraisal))]
    if request.options.get("verbose"):
        lines += [line(), line(f"Novelty as a metaphor: {appraisal.novelty:.1f} of 3")]
        lines += [
            line(f"{name.replace('_', ' ')}: {value:.2f}") for name, value in appraisal.measures.items()
        ]
    offers = [
        Offer("Fresher" if rating.level != "fresh" else "More like it", _asking(request, rating.pair.noun)),
        Offer("Map", request.typed(map=True, verbose=None)),
        *([] if request.options.get("verbose") else [Offer("Details", request.typed(verbose=True))]),
    ]
    return Reply(tuple(lines), _appraisal_data(appraisal), tuple(offers), replay=request.typed())


def _verdict(rating: Rating) -> Line:
    manner = "figurative" if rating.figurative >= 0.5 else "literal"
    verdict = _VERDICTS[rating.level] + ("" if rating.level == "too far" else f", and {manner}")
    if rating.level == "fresh" and rating.chances[TOO_FAR] > 1 / 3:
        verdict = "is fresh, if a stretch"
    elif rating.level == "cliché" and rating.figurative < 0.2:
        verdict = "is a stock phrase, and literal"
    score = f" {verdict}. Spark: {round(10 * rating.creativity)}/10"
    return line(bold(f"“{_phrase(rating.pair)}”"), score)


def _reasons(appraisal: Appraisal) -> str:
    rating, measures = appraisal.rating, appraisal.measures
    first, second = rating.pair.words
    if rating.level == "cliché":
        expected = f"Readers see “{second}” coming after “{first}”"
    elif rating.level == "fresh" and measures["pmi"] > 2:
        expected = f"“{second.capitalize()}” sits easily after “{first}”, yet the pair is not worn"
    elif rating.level == "plain":
        expected = f"“{second.capitalize()}” is no great surprise after “{first}”"
    else:
        expected = f"Few would expect “{second}” after “{first}”"
    distance = measures["distance"]
    apart = "close neighbours" if distance < 0.68 else "some way apart" if distance < 0.87 else "worlds apart"
    clash = measures["sentiment_difference"] == 2 or (
        measures["connotation_difference"] > 1.4
        and measures["connotation_first"] * measures["connotation_second"] < 0
    )
    feelings = "their feelings clash" if clash else "their feelings don't clash"
    lost = " I can't find the picture in it, though you may." if rating.level == "too far" else ""
    return f"{expected}. The two are {apart} in meaning, and {feelings}.{lost}"


def _compared(request: Request, appraisals: list[Appraisal]) -> Reply:
    ranked = sorted(appraisals, key=lambda each: -each.rating.creativity)
    lines = [line(bold(f"“{_phrase(ranked[0].rating.pair)}”"), " has the most spark.")]
    lines += [each for found in ranked for each in (_verdict(found.rating), line(italic(_reasons(found))))]
    return Reply(tuple(lines), {"pairs": list(map(_appraisal_data, ranked))}, replay=request.typed())


def _map(context: Context, appraisal: Appraisal) -> Reply:
    from wordbridge_bot.pictures.regions import regions

    known, pair = context.engines.spark.regions, appraisal.rating.pair
    landmarks = [mark for mark in known.landmarks if context.allows(mark.phrase)]
    caption = (
        "Pairs of like meaning lie together. Orange regions are rich in fresh pairs, and blue ones are poor."
    )
    picture = Attachment(regions(landmarks, _phrase(pair), known.place(pair)), "map.png", caption)
    return Reply((_verdict(appraisal.rating), line(caption)), _appraisal_data(appraisal), attachment=picture)


def _suggestions(request: Request, context: Context, word: str) -> Reply:
    found, page = context.engines.spark.suggest(word, context.allows), request.options.get("page", 1)
    inflect = context.engines.lexicon.inflections.inflect

    def said(pair: Pair) -> str:
        verb = inflect(pair.partner, "VBZ") if pair.relation == "subject" else pair.partner
        return _phrase(Pair(verb, pair.noun, pair.relation))

    def entries(pairs: Sequence[Pair]) -> list[dict[str, Any]]:
        return [{**_pair_data(pair), "phrase": said(pair)} for pair in pairs]

    by_relation = {
        relation: [pair for pair in found.fresh if pair.relation == relation] for relation in RELATIONS
    }
    shown = [pairs[_A_PAGE[r] * (page - 1) : _A_PAGE[r] * page] for r, pairs in by_relation.items()]
    lines = [line("Fresh partners for ", bold(found.word))]
    lines += [line(" · ".join(map(said, pairs))) for pairs in shown if pairs]
    if not any(shown):
        is_group = context.engines.lexicon.offensive.names_group(found.word)
        none = (
            "No one word fits a whole group of people." if is_group else "I have none that I'd stand behind."
        )
        lines.append(line("That is all I have." if page > 1 else none))
    worn = found.worn[:6] if page == 1 else ()
    if worn:
        lines.append(line(italic("Worn out:"), " ", ", ".join(map(said, worn))))
    data = {
        "word": found.word,
        "fresh": entries([p for pairs in shown for p in pairs]),
        "worn": entries(worn),
    }
    has_more = any(len(pairs) > _A_PAGE[relation] * page for relation, pairs in by_relation.items())
    more = (Offer("More", request.typed(page=page + 1)),) if has_more else ()
    return Reply(tuple(lines), data, more, replay=request.typed() if any(shown) else None)


def _reviewed(request: Request, marked: list[Marked]) -> Reply:
    data = {"pairs": [{**_rating_data(m.rating), "spans": [list(span) for span in m.spans]} for m in marked]}
    if not marked:
        return Reply((line("I find no adjective or verb with its noun there. Try a pair of words."),), data)

    def best(level: str, chance: int | None) -> list[Marked]:
        found = [each for each in marked if each.rating.level == level]
        return sorted(
            found, key=lambda m: -(m.rating.creativity if chance is None else m.rating.chances[chance])
        )

    def quoted(each: Marked) -> str:
        (start, middle), (resumed, end) = each.spans
        gap = request.text[middle:resumed]
        words = (
            f"{request.text[start:middle]}{gap if len(gap.split()) < 3 else ' … '}{request.text[resumed:end]}"
        )
        return f"“{shorten(' '.join(words.split()), 80)}”"

    tired = best("cliché", WORN)
    groups = {
        "Freshest": best("fresh", None),
        "Most tired": tired,
        "Perhaps too far": best("too far", TOO_FAR),
    }
    groups["Plain"] = (
        best("plain", None) if len(marked) <= _SHOWN_OF_A_TEXT or not any(groups.values()) else []
    )
    lines = [
        line(bold(f"{name}:"), " ", ", ".join(map(quoted, found[:_SHOWN_OF_A_TEXT])))
        for name, found in groups.items()
        if found
    ]
    counts = f"{len(groups['Freshest'])} fresh and {len(tired)} worn"
    lines.append(line(italic(f"Of {len(marked)} word {'pair' if len(marked) == 1 else 'pairs'}: {counts}.")))
    nouns = list(dict.fromkeys(each.rating.pair.noun for each in tired))[:3]
    offers = tuple(Offer(f"Fresher “{noun}”", _asking(request, noun)) for noun in nouns)
    return Reply(tuple(lines), data, offers, replay=request.typed())


def _asking(request: Request, noun: str) -> str:
    return Request(request.command, noun).typed()


def _phrase(pair: Pair) -> str:
    return (" the " if pair.relation == "object" else " ").join(pair.words)


def _pair_data(pair: Pair) -> dict[str, Any]:
    return {"phrase": _phrase(pair), "partner": pair.partner, "noun": pair.noun, "relation": pair.relation}


def _rating_data(rating: Rating) -> dict[str, Any]:
    scores = {"level": rating.level, "creativity": rating.creativity, "figurative": rating.figurative}
    return _pair_data(rating.pair) | scores


def _appraisal_data(appraisal: Appraisal) -> dict[str, Any]:
    return _rating_data(appraisal.rating) | {"novelty": appraisal.novelty, "measures": appraisal.measures}


SPARK = Command(
    name="spark",
    summary="Says how fresh a word pair is, or finds fresh partners for a word.",
    argument="phrase",
    argument_help="One word, a pair, pairs with “or” between them, or a line or paragraph.",
    examples=(
        "velvet thunder",
        "silence",
        "quiet teenager or disadvantageous peace",
        "A deafening silence fell, and the arthritic stairs complained.",
    ),
    handler=_spark,
    engine="spark",
    free_text=True,
    leading_words=2,
    message_action="Spark this",
    options=(
        Option("page", "A later page of partners.", "number", most=20),
        Option("map", "Draw a pair among fresh and worn ones.", "flag"),
        Option("verbose", "Add the paper's measures of a pair.", "flag"),
    ),
)
