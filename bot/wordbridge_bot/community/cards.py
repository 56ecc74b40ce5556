"""A suggestion's public card: what it says, posting it, and keeping its counts true."""

import logging
from collections.abc import Sequence

from wordbridge_bot.buttons import button_for
from wordbridge_bot.community.ballots import VOTABLE, Ballot, ballot
from wordbridge_bot.community.learning import learned_from
from wordbridge_bot.community.place import Place
from wordbridge_bot.daily.stock import Pun
from wordbridge_bot.platform import CannotPost, Gone, OutcomeUnknown, TryLater
from wordbridge_bot.replies import Line, Offer, Reply, bold, italic, line
from wordbridge_bot.store.tables import suggestions

log = logging.getLogger(__name__)

_REST_SECONDS = 5
STATUSES = {
    "pending": "Waiting for a moderator",
    "open": "Open",
    "accepted": "Accepted",
    "rejected": "Rejected",
    "expired": "Expired undecided",
    "removed": "Removed",
}


def summary(found: Ballot) -> Line:
    return line(bold(found.row.text), f" – {standing(found)}")


def standing(found: Ballot) -> str:
    by = " by a moderator" if found.row.is_ruled else ""
    return f"{STATUSES[found.row.status]}{by}, {found.up} up and {found.down} down (no. {found.row.id})"


def vote_offers(found: Ballot) -> tuple[Offer, ...]:
    if found.row.status not in VOTABLE:
        return ()
    return Offer(f"👍 {found.up}", f"vote {found.row.id} up"), Offer(
        f"👎 {found.down}", f"vote {found.row.id} down"
    )


def card(found: Ballot, learned: Sequence[str] = ()) -> Reply:
    row = found.row
    if row.status == "removed":
        return Reply((line(italic("This suggestion was removed.")),), public=True)
    lines = [line(bold(row.text))]
    if row.kind == "pun":
        lines += [
            line("For the pun of the day."),
            *Pun.suggested(row.id, row.text, row.details).explanation(),
        ]
    elif row.details["because"]:
        lines.append(line(f"because {row.details['because']}"))
    lines.append(line(standing(found)))
    if learned:
        lines.append(line(italic(f"Because of this I now also think {', and '.join(learned)}.")))
    buttons = tuple(map(button_for, vote_offers(found)))
    return Reply(
        tuple(lines), found.data(), buttons=buttons, footer=f"Suggested by {found.author}", public=True
    )


def post(place: Place, number: int, asked_in: str | None) -> str | None:
    """Posts the card unless it has one, and gives its channel. If that fails, the suggestion stays."""
    with place.writing() as scope:
        found = ballot(scope, number)
        if found.row.message is not None or found.row.status not in VOTABLE:
            return found.row.channel if found.row.message is not None else None
        if not (channel := scope.rules.suggestions or found.row.channel or asked_in):
            raise CannotPost(
                "I have no channel for cards. An admin can name one: settings suggestions #channel"
            )
        scope.change(suggestions, {"id": number}, channel=channel, message="")
    message: str | None = ""
    try:
        message = place.platform.post(
            place.name, channel, card(found), f"card {number} {found.row.opened_at}"
        )
    except CannotPost, TryLater:
        message = None
        raise
    except OutcomeUnknown:
        log.warning("A card may not have been posted")
    finally:
        with place.writing() as scope:
            kept = None if message is None else channel
            scope.change(
                suggestions, {"id": number}, channel=kept, message=message, shown_version=found.row.version
            )
    return str(channel)


def refresh_one(place: Place, *, with_learning: bool) -> bool:
    """Edits the card that is most out of date, if the platform's limit allows. Many votes thus make one edit."""
    now = place.clock()
    with place.writing() as scope:
        stale = scope.all(
            suggestions, suggestions.c.version != suggestions.c.shown_version, suggestions.c.message != ""
        )
        if not stale or not scope.community or scope.community.next_edit_at > now:
            return False
        scope.change_community(next_edit_at=now + place.platform.seconds_between_edits)
        # By turns, so that a busy card cannot starve a quiet one.
        found = ballot(scope, min(stale, key=lambda row: row.shown_version).id)
    row = found.row
    is_taught = with_learning and row.kind == "metaphor" and row.status == "accepted"
    changes = {"shown_version": row.version}
    try:
        place.platform.edit(
            place.name, row.channel, row.message, card(found, learned_from(found, place) if is_taught else ())
        )
    except Gone:
        changes |= {"channel": None, "message": None}  # suggesting it again posts a new card
    except CannotPost, TryLater, OutcomeUnknown:
        with place.writing() as scope:
            # Still out of date, but now last in the queue.
            newest = max(each.version for each in stale)
            scope.change(suggestions, {"id": row.id}, shown_version=newest + 1, version=newest + 2)
            scope.change_community(next_edit_at=now + _REST_SECONDS)
        return False
    with place.writing() as scope:
        scope.change(suggestions, {"id": row.id}, **changes)
    return True
