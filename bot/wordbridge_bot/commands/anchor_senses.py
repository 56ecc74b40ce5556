"""Lets a member see, and choose, which sense of each word `connect` takes."""

import re
from collections.abc import Mapping, Sequence

from wordbridge.errors import BadInput, NotFound
from wordbridge.lexicon.text import fold, shorten
from wordbridge.senses.sense import Sense
from wordbridge_bot.command import Request
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Line, Offer, Reply, bold, line

_MOST_BUTTONS = 20


def are_ambiguous(terms: Sequence[str], context: Context) -> bool:
    """A quick guess, for whether to offer the list."""
    lexicon = context.engines.lexicon
    return any(
        len(lexicon.wordnet.senses(lemma)) > 1 for term in terms for lemma in lexicon.words.lemmas(term)
    )


def choices(request: Request, context: Context, terms: Sequence[str]) -> Reply:
    meant = chosen(request.options.get("sense", ""), terms, context)
    senses = {term: _senses(term, context)[: _MOST_BUTTONS // len(terms)] for term in terms}
    lines, offers = [heading(terms, meant)], []
    for term, found in senses.items():
        others = [
            f"{other}={_senses(other, context).index(s) + 1}" for other, s in meant.items() if other != term
        ]
        for number, sense in enumerate(found if len(found) > 1 else (), 1):
            lines.append(
                line(bold(f"{term} {number}. {sense.name}"), f" – like {', '.join(sense.members[:4])}")
            )
            choice = ",".join([*others, f"{term}={number}"])
            offers.append(Offer(f"{term} {number}: {sense.name}", request.typed(senses=None, sense=choice)))
    lines.append(line("Choose the sense that you mean." if offers else "I know just one sense of each."))
    data = {
        term: [{"labels": list(s.labels), "members": list(s.members)} for s in senses[term]] for term in terms
    }
    return Reply(tuple(lines), {"anchors": list(terms), "senses": data}, tuple(offers))


def chosen(typed: str, terms: Sequence[str], context: Context) -> dict[str, Sense]:
    """From "bank=2, spring=season". A choice with no word is of the first one."""
    meant = {}
    for item in filter(str.strip, re.split("[,;]", fold(typed))):
        *named, choice = (part.strip() for part in re.split("[=:#]", item, maxsplit=1))
        if (term := named[0] if named else terms[0]) not in terms:
            raise BadInput(f"--sense names “{shorten(term, 40)}”, which is not one of the words to connect.")
        senses = _senses(term, context)
        fitting = [
            s for n, s in enumerate(senses, 1) if choice in (str(n), *map(fold, (*s.labels, *s.members)))
        ]
        if not fitting:
            known = (
                ", ".join(f"{n} ({sense.name})" for n, sense in enumerate(senses, 1)) or "none that I know"
            )
            raise BadInput(f"“{term}” has no sense “{shorten(choice, 40)}”. Its senses: {known}.")
        meant[term] = fitting[0]
    return meant


def heading(terms: Sequence[str], meant: Mapping[str, Sense]) -> Line:
    return line(bold(" + ".join(f"{term} ({meant[term].name})" if term in meant else term for term in terms)))


def _senses(term: str, context: Context) -> tuple[Sense, ...]:
    try:
        return context.engines.senses.of(term, context.thesaurus, context.allows)
    except NotFound:
        return ()
