"""Moderators' rulings, and erasing a member."""

from wordbridge.errors import BadInput, Refused
from wordbridge_bot.community.ballots import Ballot, ballot, recount, touch
from wordbridge_bot.store.scope import Scope
from wordbridge_bot.store.tables import members, plays, posts, rulings, suggestions, votes

_OUTCOMES = {"accept": "accepted", "reject": "rejected", "remove": "removed"}


def rule(scope: Scope, action: str, number: int, moderator: str, now: float) -> Ballot:
    """`action` is approve, accept, reject or remove. The last three outrank any later vote."""
    found = ballot(scope, number)
    if found.row.status == "removed" and action != "remove":
        raise Refused("That suggestion was removed.")
    if action == "approve":
        if found.row.status != "pending":
            raise BadInput("That suggestion is not waiting for approval.")
        touch(scope, number, status="open", opened_at=now)
    elif action == "reject" and found.row.status == "pending":
        # Nobody has seen it, and rejecting must not be what shows it.
        touch(scope, number, status="removed", is_ruled=True)
    else:
        touch(scope, number, status=_OUTCOMES[action], is_ruled=True)
    if action in ("reject", "remove"):
        _withdraw_from_posts(scope, number)
    _record(scope, now, moderator, action, suggestion=number)
    return ballot(scope, number)


def block(scope: Scope, member: str, moderator: str, now: float, *, blocked: bool) -> None:
    if not blocked and not scope.one(members, id=member, blocked=True):
        raise BadInput("That member is not blocked.")
    scope.put(members, {"id": member}, blocked=blocked)
    _record(scope, now, moderator, "block" if blocked else "unblock", member=member)


def forget(scope: Scope, member: str, now: float) -> None:
    """Erases all that the member gave. A block stays, and with it their bare id."""
    for row in scope.all(suggestions, author=member):
        # The emptied row stays, so that its card can be blanked.
        touch(scope, row.id, status="removed", author=None, text="", details={}, key=f"erased {row.id}")
        scope.delete(votes, suggestion=row.id)
        _withdraw_from_posts(scope, row.id)
    for vote in scope.all(votes, member=member):
        before = ballot(scope, vote.suggestion)
        scope.delete(votes, suggestion=vote.suggestion, member=member)
        recount(scope, before, now)
    scope.delete(plays, member=member)
    scope.change(rulings, {"moderator": member}, moderator=None)
    scope.delete(members, id=member, blocked=False)
    if not scope.change(members, {"id": member}, name=None):
        scope.change(rulings, {"member": member}, member=None)
    others = tuple(user for user in scope.rules.moderators if user != member)
    scope.set_rules(scope.rules.model_copy(update={"moderators": others}))


def _withdraw_from_posts(scope: Scope, number: int) -> None:
    """A pun that was posted is never shown again, but its day stays taken."""
    for post in scope.all(posts):
        if post.pun and post.pun["key"] == str(number):
            scope.change(posts, {"id": post.id}, pun={})


def _record(scope: Scope, now: float, moderator: str, action: str, **about: object) -> None:
    number = max((row.id for row in scope.all(rulings)), default=0) + 1
    scope.add(rulings, id=number, at=now, moderator=moderator, action=action, **about)
