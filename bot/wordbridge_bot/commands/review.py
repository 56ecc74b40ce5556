"""`review`: the moderators' desk."""

import re
from datetime import UTC, datetime

from wordbridge.errors import BadInput, NotFound
from wordbridge_bot.caller import Role
from wordbridge_bot.command import Request
from wordbridge_bot.commands.voting import posted
from wordbridge_bot.community import ballots, cards, moderation
from wordbridge_bot.community.ballots import Ballot
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Line, Offer, Reply, italic, line
from wordbridge_bot.store.tables import members, rulings

_LISTED = 5
_LOGGED = 20
_PAST = {
    "approve": "approved",
    "accept": "accepted",
    "reject": "rejected",
    "remove": "removed",
    "block": "blocked",
    "unblock": "unblocked",
}


def review(request: Request, context: Context) -> Reply:
    action, place, user = request.subcommand or "list", context.place, context.caller.user
    if action == "log":
        return _log(context)
    if action == "list":
        return _desk(context, _number(request) if request.text else None)
    name, is_admin = context.public_name, context.role == Role.ADMIN
    with place.writing() as scope:
        if not is_admin:
            ballots.check_welcome(scope, user)
        ballots.note_name(scope, user, name)
        if action in ("block", "unblock"):
            member = (
                next(iter(context.caller.users), None) or ballots.ballot(scope, _number(request)).row.author
            )
            if member is None or (member == user and action == "block"):
                raise (
                    NotFound("That suggestion has no author.") if member is None else BadInput("That is you.")
                )
            moderation.block(scope, member, user, place.clock(), blocked=action == "block")
            return Reply(
                (line(f"I've {_PAST[action]} {scope.names(member)[member]}."),),
                {"blocked": action == "block"},
            )
        found = moderation.rule(scope, action, _number(request), user, place.clock())
    if action in ("approve", "accept"):
        return posted(found, context, "Done.")
    return Reply((line("Done."), cards.summary(found)), found.data())


def _number(request: Request) -> int:
    if not (found := re.fullmatch(r"(?:no\.?|#)?\s*([0-9]{1,9})\.?", request.text.lower())):
        raise BadInput(
            "Give a suggestion's number or, to block or unblock, pick the member with @. See also: help review"
        )
    return int(found[1])


def _desk(context: Context, only: int | None) -> Reply:
    with context.place.reading() as scope:
        found = ballots.ballots(scope, "pending", "open") if only is None else [ballots.ballot(scope, only)]
    found.sort(key=lambda each: (each.row.status != "pending", each.row.opened_at))
    lines: list[Line] = []
    offers = []
    for each in found[:_LISTED]:
        because = each.row.details.get("because")
        lines.append(
            line(
                *cards.summary(each),
                f", by {each.author}",
                f": because {because}" if because else "",
            )
        )
        offers += [
            Offer(f"{action.title()} {each.row.id}", f"review {action} {each.row.id}")
            for action in _actions(each)
        ]
    if len(found) > _LISTED:
        lines.append(line(italic(f"And {len(found) - _LISTED} more after these.")))
    return Reply(
        tuple(lines) or (line("Nothing is open."),),
        {"suggestions": [each.data() for each in found]},
        tuple(offers),
    )


def _actions(found: Ballot) -> tuple[str, ...]:
    return (
        ("approve", "remove", "block")
        if found.row.status == "pending"
        else ("accept", "reject", "remove", "block")
    )


def _log(context: Context) -> Reply:
    with context.place.reading() as scope:
        rows = scope.all(rulings)[::-1][:_LOGGED]
        names = scope.names(*(user for row in rows for user in (row.moderator, row.member)))
        blocked = [member.name or member.id for member in scope.all(members, blocked=True)]
    entries = [
        {
            "at": datetime.fromtimestamp(row.at, UTC).strftime("%Y-%m-%d %H:%M UTC"),
            "moderator": names[row.moderator],
            "action": _PAST.get(row.action, row.action),
            "subject": f"no. {row.suggestion}" if row.suggestion else names[row.member],
        }
        for row in rows
    ]
    lines = [line("{at}: {moderator} {action} {subject}".format(**entry)) for entry in entries] or [
        line("No rulings yet.")
    ]
    return Reply(
        (*lines, *([line(f"Blocked now: {', '.join(blocked)}")] if blocked else [])), {"log": entries}
    )
