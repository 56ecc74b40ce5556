"""`daily`: setting up a channel's pun of the day, and playing it."""

import re
from dataclasses import asdict

from wordbridge.errors import BadInput, NotFound
from wordbridge_bot.caller import Role
from wordbridge_bot.command import Request
from wordbridge_bot.community.ballots import check_welcome
from wordbridge_bot.context import Context
from wordbridge_bot.daily import game, posting
from wordbridge_bot.daily.timetable import Timetable
from wordbridge_bot.platform import OutcomeUnknown
from wordbridge_bot.replies import Reply, channel, code, italic, line
from wordbridge_bot.store.scope import Record, Scope
from wordbridge_bot.store.tables import posts, schedules

MOST_CHANNELS = 10


def daily(request: Request, context: Context) -> Reply:
    action = request.subcommand or "status"
    if action in ("guess", "explain", "laugh", "groan"):
        return _play(action, request, context)
    details = re.sub(r"#\S+", " ", request.text).strip()
    if details and action != "set":
        raise BadInput(
            f"I don't follow that. After daily comes one of: {', '.join(request.command.subcommands)}."
        )
    if action == "status":
        return _status(context)
    context.require(Role.ADMIN, "manage the pun of the day")
    if "#" in request.text and not context.caller.channels:
        raise BadInput("Pick the channel from the list that appears as you type #, so that I get its link.")
    if not (where := next(iter(context.caller.channels), context.caller.channel)):
        raise BadInput("Name the #channel.")
    if action == "preview":
        with context.place.reading() as scope:
            pun, _ = posting.choose(scope, where, context.place)
        return Reply(
            (line(italic("Only you can see this.")), *posting.pun_lines(pun), *pun.explanation()),
            {"pun": pun.fields()},
        )
    if action == "now":
        return _post_now(where, context)
    if action in ("set", "resume"):
        _start(where, details, context, is_new_allowed=action == "set")
    else:
        _hold(action, where, context)
    return _status(context)


def _play(action: str, request: Request, context: Context) -> Reply:
    caller, words = context.caller, context.engines.lexicon.words
    with context.place.writing() as scope:
        check_welcome(scope, caller.user)
        post = game.find_post(scope, request.options.get("post"), caller.channel)
        if action == "guess":
            return game.guess(scope, post, caller.user, request.text, words)
        return (
            game.explain(scope, post, caller.user)
            if action == "explain"
            else game.react(scope, post, caller.user, action)
        )


def _start(where: str, details: str, context: Context, *, is_new_allowed: bool) -> None:
    place = context.place
    with place.reading() as scope:
        existing = scope.one(schedules, channel=where) if is_new_allowed else _schedule(scope, where)
        if not existing and len(scope.all(schedules)) >= MOST_CHANNELS:
            raise BadInput(f"I can post in {MOST_CHANNELS} channels at most. Stop one first.")
    timetable = (posting.timetable_of(existing) if existing else Timetable()).changed_by(details)
    if not existing or existing.paused_because:
        # This is also the proof that the bot can post there.
        notice = Reply((line(f"A pun of the day will arrive here: {timetable}."),), public=True)
        place.platform.post(place.name, where, notice, f"notice {where} {place.clock()}")
    with place.writing() as scope:
        scope.put(
            schedules, {"channel": where}, **asdict(timetable), starts_at=place.clock(), paused_because=None
        )


def _hold(action: str, where: str, context: Context) -> None:
    with context.place.writing() as scope:
        schedule = _schedule(scope, where)
        if action == "stop":
            scope.delete(schedules, channel=where)
        elif action == "pause":
            scope.change(schedules, {"channel": where}, paused_because="An admin paused it.")
        else:
            day = posting.next_day(scope, schedule, context.place.clock())
            scope.add(posts, id=scope.new_id(posts), channel=where, day=day.isoformat(), pun=None)


def _post_now(where: str, context: Context) -> Reply:
    place = context.place
    with place.reading() as scope:
        schedule = scope.one(schedules, channel=where)
    today = (posting.timetable_of(schedule) if schedule else Timetable()).today(place.clock())
    try:
        number = posting.post(place, where, today, even_if_skipped=True)
    except OutcomeUnknown as error:
        raise OutcomeUnknown(
            "I can't tell whether that post arrived, so I won't send today's again."
        ) from error
    return Reply((line("Posted in ", channel(where), "."),), {"post": number})


def _schedule(scope: Scope, where: str) -> Record:
    if not (schedule := scope.one(schedules, channel=where)):
        raise NotFound("That channel has no pun of the day. Start one with daily set.")
    return schedule


def _status(context: Context) -> Reply:
    with context.place.reading() as scope:
        found = [(row, posting.next_day(scope, row, context.place.clock())) for row in scope.all(schedules)]
    lines, entries = [], []
    for row, day in found:
        timetable = posting.timetable_of(row)
        state = (
            f"Paused. {row.paused_because} Go on with daily resume."
            if row.paused_because
            else f"Next on {day:%A} {day.day} {day:%B}."
        )
        lines.append(line(channel(row.channel), f": {timetable}. {state}"))
        entries.append(
            {
                "channel": row.channel,
                **asdict(timetable),
                "paused_because": row.paused_because,
                "next": day.isoformat(),
            }
        )
    if not lines:
        example = code(f"{context.caller.prefix}daily set 9am Europe/London mon-fri")
        return Reply(
            (line("No channel has a pun of the day. An admin can start one here with ", example),),
            {"schedules": []},
        )
    return Reply(tuple(lines), {"schedules": entries})
