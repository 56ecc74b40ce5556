"""`suggest`, `vote` and `top`."""

import re
from collections import Counter
from dataclasses import replace

from wordbridge.errors import BadInput
from wordbridge.lexicon.text import fold
from wordbridge_bot.caller import Role
from wordbridge_bot.command import Request
from wordbridge_bot.community import ballots, cards, proposals
from wordbridge_bot.community.ballots import Ballot
from wordbridge_bot.context import Context
from wordbridge_bot.platform import CannotPost, TryLater
from wordbridge_bot.replies import Line, Offer, Reply, bold, channel, code, italic, line
from wordbridge_bot.store.tables import members, votes

_VALUES = {"up": 1, "+1": 1, "yes": 1, "👍": 1, "down": -1, "-1": -1, "no": -1, "👎": -1, "withdraw": 0}
_VOTERS = {"everyone": Role.GUEST, "members": Role.MEMBER, "moderators": Role.MODERATOR}
_LISTED = 5
_WEEK = 7 * 24 * 3600


def suggest(request: Request, context: Context) -> Reply:
    place, rules, caller = context.place, context.rules, context.caller
    if not request.text:
        raise BadInput(
            f"Tell me your suggestion, as in: {caller.prefix}suggest {request.command.examples[0]}"
        )
    if request.subcommand == "pun":
        context.require_engine("pun")
        proposal = proposals.read_pun(request.text, request.options.get("word"), context.engines, rules)
    else:
        proposal = proposals.read_metaphor(request.text, context.engines, rules)
    name = context.public_name
    with place.writing() as scope:
        ballots.check_welcome(scope, caller.user)
        scope.put(members, {"id": caller.user}, name=name)
        found, is_new = ballots.suggest(
            scope, proposal, caller.user, place.clock(), needs_approval=rules.approval
        )
    if found.row.status == "pending":
        # Another member's wording stays unseen until a moderator has read it.
        data = {**found.data(), "suggestion": proposal.text}
        return Reply(
            (line(bold(proposal.text), " is waiting for a moderator, and then goes to the vote."),), data
        )
    return posted(found, context, "Suggested!" if is_new else "Great minds: that has been suggested already.")


def posted(found: Ballot, context: Context, opening: str) -> Reply:
    """Posts the suggestion's card if it has none, and says how that went."""
    offers = () if found.row.author == context.caller.user else cards.vote_offers(found)
    try:
        where = cards.post(context.place, found.row.id, context.caller.channel)
    except (CannotPost, TryLater) as error:
        lines = (line(f"I've kept the suggestion, but couldn't post its card. {error}"), cards.summary(found))
        span = found.row.details.get("span")
        word = f'--word "{found.row.text[slice(*span)]}" ' if span else ""
        again = Offer("Try again", f"suggest {found.row.kind} {word}{found.row.text}")
        return Reply(lines, {**found.data(), "posted": False}, (again, *offers))
    note = line(opening, " Its card is in ", channel(where), ".") if where else line(opening)
    return Reply((note, cards.summary(found)), found.data(), offers)


def vote(request: Request, context: Context) -> Reply:
    place, caller = context.place, context.caller
    if not request.text:
        return _waiting(context)
    parts = re.fullmatch(r"(?:no\.?|#)?\s*([0-9]{1,9})[\s,:]+(\S+?)[.!]?", fold(request.text).strip("*_`"))
    if not parts or parts[2] not in _VALUES:
        raise BadInput(
            f"Give a suggestion's number, then up, down or withdraw. To see the numbers: {caller.prefix}vote"
        )
    context.require(_VOTERS[context.rules.voters], "vote here")
    value, now, name = _VALUES[parts[2]], place.clock(), context.public_name
    with place.writing() as scope:
        ballots.check_welcome(scope, caller.user)
        ballots.note_name(scope, caller.user, name)
        found = ballots.vote(scope, int(parts[1]), caller.user, value, caller.sent_at or now, now)
    # The vote is committed by now, so it may be confirmed.
    if found.row.author == caller.user:
        return Reply((line("It's your own, so your vote doesn't count."), cards.summary(found)), found.data())
    offers = (Offer("Withdraw", f"vote {found.row.id} withdraw"),) if value else ()
    return Reply(
        (line("Vote counted." if value else "Vote withdrawn."), cards.summary(found)), found.data(), offers
    )


def _waiting(context: Context) -> Reply:
    user = context.caller.user
    with context.place.reading() as scope:
        voted = {row.suggestion for row in scope.all(votes, votes.c.value != 0, member=user)}
        waiting = [
            each
            for each in ballots.ballots(scope, "open")
            if each.row.id not in voted and each.row.author != user
        ]
    waiting.sort(key=lambda each: each.row.opened_at)
    lines = list(map(cards.summary, waiting[:_LISTED]))
    if len(waiting) > _LISTED:
        lines.append(line(italic(f"And {len(waiting) - _LISTED} more, once you have voted on these.")))
    offers = (
        replace(o, label=f"{o.label[0]} {each.row.id}")
        for each in waiting[:_LISTED]
        for o in cards.vote_offers(each)
    )
    nothing = line(
        "Nothing is waiting for your vote. Start something with ",
        code(f"{context.caller.prefix}suggest"),
        ".",
    )
    return Reply(
        tuple(lines) or (nothing,), {"suggestions": [each.data() for each in waiting]}, tuple(offers)
    )


def top(request: Request, context: Context) -> Reply:
    periods = {"week": ("This week", context.place.clock() - _WEEK), "ever": ("Ever", 0.0)}
    asked = fold(request.text).removeprefix("this ").strip()
    if asked not in ("", *periods):
        raise BadInput("Ask for top week or top ever, or just top for both.")
    with context.place.reading() as scope:
        liked = [
            each
            for each in ballots.ballots(scope, "open", "accepted", kind="metaphor")
            if each.net > 0 or each.row.status == "accepted"
        ]
    lines: list[Line] = []
    data = {}
    for key, (title, since) in periods.items():
        if asked in ("", key):
            best = sorted((each for each in liked if each.row.opened_at >= since), key=lambda each: -each.net)
            leaders = _leaders(best)
            lines += [
                line(bold(title)),
                *(
                    line(f"{n}. ", bold(b.row.text), f" – {b.author}, {b.net:+}")
                    for n, b in enumerate(best[:_LISTED], 1)
                ),
            ]
            lines.append(
                line(
                    italic(
                        "Members: " + ", ".join(f"{name} {net:+}" for name, net in leaders)
                        if leaders
                        else "Nothing yet."
                    )
                )
            )
            data[key] = {
                "metaphors": [{**each.data(), "author": each.author} for each in best[:_LISTED]],
                "members": [{"name": name, "net": net} for name, net in leaders],
            }
    return Reply(tuple(lines), data, replay=request.typed() if liked else None)


def _leaders(best: list[Ballot]) -> list[tuple[str, int]]:
    """Members by the net votes that their metaphors won."""
    totals: Counter[tuple[str, str]] = Counter()
    for each in best:
        if each.row.author:
            totals[each.row.author, each.author] += each.net
    return [(name, net) for (_, name), net in totals.most_common(_LISTED)]
