"""Posts each channel's pun once a day, and never twice.

A day is claimed in the database before its post is sent. The claim is given up only if the platform says that
nothing was posted; after a crash or a lost reply it stands, and that day is not sent again.
"""

import logging
from datetime import date

from wordbridge.errors import Refused
from wordbridge_bot.buttons import button_for
from wordbridge_bot.community.ballots import ballots
from wordbridge_bot.community.place import Place
from wordbridge_bot.daily import stock
from wordbridge_bot.daily.stock import Pun
from wordbridge_bot.daily.timetable import Timetable
from wordbridge_bot.platform import CannotPost, OutcomeUnknown, TryLater
from wordbridge_bot.replies import Line, Offer, Reply, bold, italic, line
from wordbridge_bot.store.scope import Record, Scope
from wordbridge_bot.store.tables import plays, posts, schedules

log = logging.getLogger(__name__)


def timetable_of(schedule: Record) -> Timetable:
    return Timetable(schedule.time, schedule.zone, schedule.weekdays)


def history(scope: Scope, channel: str) -> list[Record]:
    """The channel's posts, oldest first, without skipped days."""
    return sorted((post for post in scope.all(posts, channel=channel) if post.pun), key=lambda post: post.day)


def next_day(scope: Scope, schedule: Record, now: float) -> date:
    days = timetable_of(schedule).days_from(now, schedule.starts_at)
    return next(day for day in days if not scope.one(posts, channel=schedule.channel, day=day.isoformat()))


def choose(scope: Scope, channel: str, place: Place) -> tuple[Pun, str | None]:
    """The channel's next pun, and who suggested it."""
    accepted = {str(found.row.id): found for found in ballots(scope, "accepted", kind="pun")}
    own = [Pun.suggested(found.row.id, found.row.text, found.row.details) for found in accepted.values()]

    def allowed(puns: list[Pun]) -> list[Pun]:
        return [
            pun
            for pun in puns
            if not scope.rules.blocks(
                f"{pun.text} {pun.hidden or ''} {' '.join(pun.meanings)}", place.engines.lexicon
            )
        ]

    own, others = allowed(own), allowed(stock.bundled())
    if not own and not others:
        raise CannotPost("Every pun holds one of this community's blocked words. Unblock some in settings.")
    pun = stock.next_pun(own, others, (post.pun["key"] for post in history(scope, channel)), channel)
    return pun, accepted[pun.key].author if pun.key in accepted else None


def pun_lines(pun: Pun) -> tuple[Line, ...]:
    return line(bold("Pun of the day")), line(pun.text), line(italic("Which word is the pun?"))


def post_due(place: Place) -> None:
    """After downtime only today's is due, never a backlog."""
    now = place.clock()
    with place.reading() as scope:
        active = scope.all(schedules, paused_because=None) if "daily" not in scope.rules.off else []
        due = [(schedule, next_day(scope, schedule, now)) for schedule in active]
    for schedule, day in due:
        if timetable_of(schedule).moment(day) <= now:
            try:
                post(place, schedule.channel, day)
            except (Refused, CannotPost, TryLater, OutcomeUnknown) as error:
                log.warning("The pun of the day was not confirmed: %s", error)


def post(place: Place, channel: str, day: date, *, even_if_skipped: bool = False) -> int:
    """Gives the post's id."""
    number = None
    try:
        with place.writing() as scope:
            if even_if_skipped:
                scope.delete(posts, channel=channel, day=day.isoformat(), pun=None)
            # A later day too, which a change of time zone could have left.
            if scope.one(posts, channel=channel, day=day.isoformat()) or any(
                p.day > day.isoformat() for p in history(scope, channel)
            ):
                raise Refused("That channel has had today's pun.")
            (pun, author), number = choose(scope, channel, place), scope.new_id(posts)
            reply = _post_reply(pun, number, author, _last_answer(scope, channel, day))
            scope.add(posts, id=number, channel=channel, day=day.isoformat(), pun=pun.fields())
        place.platform.post(place.name, channel, reply, f"daily {channel} {day}")
    except (CannotPost, TryLater) as error:
        with place.writing() as scope:
            scope.delete(posts, id=number)
            if isinstance(error, CannotPost):
                scope.change(schedules, {"channel": channel}, paused_because=str(error))
        raise
    return number


def _post_reply(pun: Pun, number: int, author: str | None, last_answer: list[Line]) -> Reply:
    offers = (
        Offer("Guess the word", f"daily guess --post {number}", asks="The pun word"),
        *(Offer(label, f"daily {label.lower()} --post {number}") for label in ("Explain", "Laugh", "Groan")),
    )
    footer = f"Suggested by {author}" if author else None
    return Reply(
        (*pun_lines(pun), *last_answer), buttons=tuple(map(button_for, offers)), footer=footer, public=True
    )


def _last_answer(scope: Scope, channel: str, today: date) -> list[Line]:
    if not (earlier := history(scope, channel)):
        return []
    last, pun = earlier[-1], Pun.stored(earlier[-1].pun)
    played = scope.all(plays, post=last.id)
    right = sum(play.outcome == "right" for play in played)
    laughs, groans = (sum(play.reaction == kind for play in played) for kind in ("laugh", "groan"))
    when = "Yesterday" if (today - date.fromisoformat(last.day)).days == 1 else "Last time"
    tally = f"{right} guessed it, {laughs} laughed and {groans} groaned."
    return [
        line(),
        line(bold(f"{when}: "), pun.text),
        *pun.explanation(),
        *([line(italic(tally))] if played else []),
    ]
