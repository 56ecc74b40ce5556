"""Suggestions and their votes. Every function runs inside one of the community's transactions."""

from dataclasses import dataclass
from typing import Any

from wordbridge.errors import Forbidden, NotFound, Refused
from wordbridge_bot.community.proposals import Proposal
from wordbridge_bot.community.rules import Rules
from wordbridge_bot.store.scope import Record, Scope
from wordbridge_bot.store.tables import members, suggestions, votes

VOTABLE = ("open", "accepted", "rejected")
_HOUR = 3600


@dataclass(frozen=True)
class Ballot:
    row: Record
    up: int
    down: int
    author: str
    """The display name."""

    @property
    def net(self) -> int:
        return self.up - self.down

    def data(self) -> dict[str, Any]:
        return {
            "id": self.row.id,
            "status": self.row.status,
            "up": self.up,
            "down": self.down,
            "suggestion": self.row.text,
        }


def ballots(scope: Scope, *statuses: str, **equal: Any) -> list[Ballot]:
    rows = scope.all(suggestions, *([suggestions.c.status.in_(statuses)] if statuses else []), **equal)
    tallies = scope.tallies(**({"suggestion": rows[0].id} if len(rows) == 1 else {})) if rows else {}
    names = scope.names(*(row.author for row in rows))
    return [Ballot(row, *tallies.get(row.id, (0, 0)), names[row.author]) for row in rows]


def ballot(scope: Scope, number: int) -> Ballot:
    if not (found := ballots(scope, id=number)):
        raise NotFound(f"There is no suggestion {number} here.")
    return found[0]


def check_welcome(scope: Scope, user: str) -> None:
    if scope.one(members, id=user, blocked=True):
        raise Forbidden("A moderator has blocked you from taking part here.")


def note_name(scope: Scope, user: str, name: str) -> None:
    """Only if we have none. A suggestion, for which platforms look up the display name, always sets it."""
    if not ((member := scope.one(members, id=user)) and member.name):
        scope.put(members, {"id": user}, name=name)


def suggest(
    scope: Scope, proposal: Proposal, author: str | None, now: float, *, needs_approval: bool
) -> tuple[Ballot, bool]:
    """The suggestion, and whether it is new. One that has expired gets a fresh start."""
    existing = scope.one(suggestions, key=proposal.key)
    if existing and existing.status == "removed":
        raise Refused("A moderator has removed that suggestion.")
    if existing and existing.status != "expired":
        return ballot(scope, existing.id), False
    if existing:
        # It stays, under another key, so that its author can still have its card blanked.
        scope.change(suggestions, {"id": existing.id}, key=f"expired {existing.id}")
    number, status = scope.new_id(suggestions), "pending" if needs_approval else "open"
    scope.add(suggestions, id=number, author=author, opened_at=now, status=status, **vars(proposal))
    return ballot(scope, number), True


def vote(scope: Scope, number: int, member: str, value: int, cast_at: float, now: float) -> Ballot:
    """`value` 0 withdraws. A vote older than the member's latest is a late duplicate, and changes nothing."""
    found = ballot(scope, number)
    if found.row.status == "open":
        found = settle(scope, found, now)
    if found.row.status not in VOTABLE:
        reasons = {
            "pending": "is waiting for a moderator",
            "expired": "has expired",
            "removed": "was removed",
        }
        raise Refused(f"That suggestion {reasons[found.row.status]}, so it takes no votes.")
    key = {"suggestion": number, "member": member}
    earlier = scope.one(votes, **key)
    if member == found.row.author or (earlier and earlier.at > cast_at):
        return found
    scope.put(votes, key, value=value, at=cast_at)
    return recount(scope, found, now)


def recount(scope: Scope, before: Ballot, now: float) -> Ballot:
    """After its votes have changed. Only a move against a decision reopens it, not a threshold raised since."""
    touch(scope, before.row.id)
    after = ballot(scope, before.row.id)
    stands = {"accepted": after.net >= before.net, "rejected": after.net <= before.net}.get(after.row.status)
    return after if stands else settle(scope, after, now)


def touch(scope: Scope, number: int, **changes: Any) -> None:
    """Changes a suggestion, and marks its card as out of date."""
    scope.change(suggestions, {"id": number}, version=suggestions.c.version + 1, **changes)


def settle(scope: Scope, found: Ballot, now: float) -> Ballot:
    """Brings its status into line with its votes, its age and the rules."""
    status = _due_status(found, scope.rules, now)
    if status == found.row.status:
        return found
    # One that loses its majority gets a full term to win it back.
    touch(scope, found.row.id, status=status, **({"opened_at": now} if status == "open" else {}))
    return ballot(scope, found.row.id)


def settle_open(scope: Scope, now: float) -> None:
    for found in ballots(scope, "open"):
        settle(scope, found, now)


def _due_status(found: Ballot, rules: Rules, now: float) -> str:
    row = found.row
    if row.is_ruled or row.status not in VOTABLE:
        return str(row.status)
    age = now - row.opened_at
    if row.status == "open" and age < rules.hours * _HOUR:
        return "open"
    if found.net >= rules.accept:
        return "accepted"
    if -found.net >= rules.reject:
        return "rejected"
    return "expired" if row.status == "open" and age >= rules.days * 24 * _HOUR else "open"
