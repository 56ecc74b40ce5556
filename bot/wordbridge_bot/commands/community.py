"""The commands that use the database. Their handlers load on first use, since SQLAlchemy is slow to import."""

import pkgutil
from collections.abc import Callable

from wordbridge_bot.caller import Role
from wordbridge_bot.command import Command, Option, Request
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Reply


def _handler(name: str) -> Callable[[Request, Context], Reply]:
    def handle(request: Request, context: Context) -> Reply:
        reply: Reply = pkgutil.resolve_name(f"wordbridge_bot.commands.{name}")(request, context)
        return reply

    return handle


SUGGEST = Command(
    name="suggest",
    summary="Puts your metaphor, or a pun of the day, to the vote.",
    argument="text",
    argument_help="A is B, perhaps with “because …”; or the pun.",
    examples=(
        "a deadline is a cliff because you can't see past it",
        "pun The plumber's career went down the drain.",
    ),
    handler=_handler("voting:suggest"),
    engine="metaphor",
    free_text=True,
    subcommands={
        "metaphor": "Puts a metaphor to the vote.",
        "pun": "Offers a pun of the day, to be voted on.",
    },
    options=(Option("word", "The pun word, if I can't find it.", only_for="pun"),),
)
VOTE = Command(
    name="vote",
    summary="Shows what you have not voted on, or casts your vote.",
    argument="vote",
    argument_help="A suggestion's number, then up, down or withdraw. Leave it out to see what is waiting.",
    examples=("",),
    handler=_handler("voting:vote"),
    short_on_slack=False,
)
TOP = Command(
    name="top",
    summary="Lists the best metaphors and members, this week and ever.",
    argument="period",
    argument_help="week or ever. Leave it out for both.",
    examples=("", "week"),
    handler=_handler("voting:top"),
    short_on_slack=False,
)
DAILY = Command(
    name="daily",
    summary="Runs a channel's pun of the day.",
    argument="details",
    argument_help="A #channel if not this one; for set, also a time, a zone and days; for guess, the word.",
    examples=("", "set 9am Europe/London mon-fri", "preview"),
    handler=_handler("daily:daily"),
    short_on_slack=False,
    subcommands={
        "status": "Shows where and when the pun is posted.",
        "set": "Sets the channel, time, time zone and weekdays (admins).",
        "preview": "Shows the next pun, to you only (admins).",
        "now": "Posts today's pun at once (admins).",
        "skip": "Skips the next pun (admins).",
        "pause": "Pauses the posts (admins).",
        "resume": "Resumes the posts (admins).",
        "stop": "Stops the posts (admins).",
        "guess": "Guesses today's pun word.",
        "explain": "Explains today's pun, and ends your guessing.",
        "laugh": "Laughs at today's pun.",
        "groan": "Groans at today's pun.",
    },
    options=(
        Option(
            "post", "The post's number, which its buttons give.", "number", most=999_999, only_for="buttons"
        ),
    ),
)
REVIEW = Command(
    name="review",
    summary="Lets moderators see what is open, rule on it, and block members.",
    argument="subject",
    argument_help="A suggestion's number, or for block and unblock an @member.",
    examples=("", "log"),
    handler=_handler("review:review"),
    role=Role.MODERATOR,
    short_on_slack=False,
    subcommands={
        "list": "Shows what is open or waiting for approval, or one suggestion.",
        "approve": "Posts a waiting suggestion for the vote.",
        "accept": "Accepts a suggestion, whatever the votes.",
        "reject": "Rejects a suggestion, whatever the votes.",
        "remove": "Removes a suggestion, and all that it taught.",
        "block": "Stops a member from suggesting, voting and sharing.",
        "unblock": "Lifts a block.",
        "log": "Shows who did what.",
    },
)
SETTINGS = Command(
    name="settings",
    summary="Shows this community's settings. Admins can change them.",
    argument="change",
    argument_help="A setting and its value; or preset small, default or large; or export, or export csv.",
    examples=("", "preset small", "filter literary"),
    handler=_handler("settings:settings"),
    short_on_slack=False,
)
FORGET_ME = Command(
    name="forget-me",
    summary="Erases your name, suggestions, votes and guesses here.",
    argument="confirm",
    argument_help="Leave it out, and I'll ask first.",
    examples=("",),
    handler=_handler("settings:forget_me"),
    short_on_slack=False,
)
