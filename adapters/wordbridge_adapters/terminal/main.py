"""The `wordbridge` program: the bot's commands, and those for a shell only."""

import io
import logging
import os
import pkgutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version

from wordbridge.errors import WordbridgeError
from wordbridge_adapters.terminal.room import Room
from wordbridge_adapters.terminal.screen import show
from wordbridge_adapters.terminal.shell import SHELL_COMMANDS, Parser, Shell
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.replies import Reply, bold, code, failure, line
from wordbridge_bot.settings import Settings, from_environment

_SHARED = "Any command takes --json, and --community NAME, such as slack:T0123 or discord:42."


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    _use_utf8()
    _log_to_stderr()
    as_json = "--json" in arguments
    try:
        reply, posts = _dispatch(arguments)
        if reply is not None:
            show(reply, posts, as_json=as_json)
    except WordbridgeError as error:
        show(reply := failure(error.code, str(error)), as_json=as_json)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader left. Without this, Python complains again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception:
        logging.getLogger(__name__).exception("A command failed")
        show(
            reply := failure("internal", "Something went wrong on my side. The details are above."),
            as_json=as_json,
        )
    return int(reply is not None and (reply.failed or reply.data.get("ok") is False))


def _dispatch(arguments: Sequence[str]) -> tuple[Reply | None, list[tuple[str, Reply]]]:
    parser = Parser("wordbridge", add_help=False, allow_abbrev=False)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--user", default="you")
    parser.add_argument("--community")
    parser.add_argument("--channel", default="general")
    parser.add_argument("--admin", action="store_true")
    shared, rest = parser.parse_known_args(arguments)
    role = Role.ADMIN if shared.admin else Role.MEMBER
    # A name such as slack:T123 is an operator's way to a platform's community, for export and import.
    name = shared.community or "local"
    platform, colon, team = name.partition(":")
    is_platforms = colon and platform.lower() in ("slack", "discord", "terminal")
    community = f"{platform.lower()}:{team}" if is_platforms else f"terminal:{name}"
    caller = Caller(
        shared.user, shared.user, community, role, "wordbridge ", shared.channel.removeprefix("#")
    )
    settings = from_environment(Settings)
    bot, room = Bot.from_settings(settings), Room(community)
    bot.platforms.append(room)

    if rest == ["--version"]:
        return Reply((line(version("wordbridge")),), {"version": version("wordbridge")}), []
    if rest[1:] and rest[0] == "help" and rest[1] in SHELL_COMMANDS:
        rest = [rest[1], "--help"]
    if rest and rest[0] in SHELL_COMMANDS:
        function, summary = SHELL_COMMANDS[rest[0]]
        shell = Shell(rest[1:], bot, settings, caller, room, shared.community is not None, shared.json)
        run = pkgutil.resolve_name(f"wordbridge_adapters.terminal.{function}")
        return run(Parser(f"wordbridge {rest[0]}", description=summary, epilog=_SHARED), shell), []
    if not rest or rest[0] in ("-h", "--help") or rest == ["help"]:
        return _overview(bot.answer_arguments(["help"], caller)), []
    if rest[-1] in ("-h", "--help"):
        rest = ["help", rest[0]]
    reply = bot.answer_arguments(rest, room.with_mentions(caller, " ".join(rest)))
    return reply, room.catch_up(bot)


def _overview(reply: Reply) -> Reply:
    shell = (line(bold(name), f" – {summary}") for name, (_, summary) in SHELL_COMMANDS.items())
    flags = line(
        "Any command takes ", code("--json --user NAME --community NAME --channel NAME --admin"), "."
    )
    return replace(reply, lines=(*reply.lines, line(), *shell, line(), flags), offers=())


def _use_utf8() -> None:
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace", newline=None)


def _log_to_stderr() -> None:
    logging.basicConfig(format="%(message)s")
    for package in ("wordbridge", "wordbridge_bot", "wordbridge_adapters"):
        logging.getLogger(package).setLevel(logging.INFO)


if __name__ == "__main__":
    sys.exit(main())
