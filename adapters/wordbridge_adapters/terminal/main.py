"""The `wordbridge` program: the bot's commands, and those for a shell only."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import NoReturn

from wordbridge.errors import BadInput, WordbridgeError
from wordbridge_adapters.terminal.chat import chat
from wordbridge_adapters.terminal.room import Room
from wordbridge_adapters.terminal.screen import show
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.replies import Reply, bold, code, failure, line
from wordbridge_bot.settings import Settings, from_environment

SHELL_COMMANDS = {
    "chat": "Talks to the bot in this terminal, one command a line.",
    "run": "Serves Slack, Discord or both, whichever have tokens.",
    "manifest": "Prints the Slack app manifest and the Discord invite link.",
    "setup": "Fetches and builds all data now, and deletes outdated data.",
    "doctor": "Checks data, Redis and tokens, and says how to mend them.",
    "export": "Writes a community's data as JSON, or its metaphors as CSV.",
    "import": "Reads such a file into a community.",
    "mln": "Runs a Markov logic program from Tuffy's files.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{self.prog}: {message}.")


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
    return int(reply is not None and (reply.failed or reply.data.get("ok") is False))


def _dispatch(arguments: Sequence[str]) -> tuple[Reply | None, list[tuple[str, Reply]]]:
    parser = _Parser("wordbridge", add_help=False, allow_abbrev=False)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--user", default="you")
    parser.add_argument("--community", default="local")
    parser.add_argument("--channel", default="general")
    parser.add_argument("--admin", action="store_true")
    shared, rest = parser.parse_known_args(arguments)
    role = Role.ADMIN if shared.admin else Role.MEMBER
    # A name such as slack:T123 is an operator's way to a platform's community, for export and import.
    community = (
        shared.community
        if shared.community.startswith(("slack:", "discord:"))
        else f"terminal:{shared.community}"
    )
    caller = Caller(
        shared.user, shared.user, community, role, "wordbridge ", shared.channel.removeprefix("#")
    )
    settings = from_environment(Settings)
    bot, room = Bot.from_settings(settings), Room(community)
    if rest[:1] != ["run"]:
        bot.platforms.append(room)

    if rest[1:] and rest[0] == "help" and rest[1] in SHELL_COMMANDS:
        rest = [rest[1], "--help"]
    if rest[:1] == ["chat"]:
        _Parser("wordbridge chat", description=SHELL_COMMANDS["chat"]).parse_args(rest[1:])
        chat(bot, room, replace(caller, prefix=""), as_json=shared.json)
        return None, []
    if rest and rest[0] in SHELL_COMMANDS:
        return _shell_command(rest, bot, settings, caller), []
    if not rest or rest[0] in ("-h", "--help") or rest == ["help"]:
        return _overview(bot.answer_arguments(["help"], caller)), []
    if rest[-1] in ("-h", "--help"):
        rest = ["help", rest[0]]
    reply = bot.answer_arguments(rest, room.with_mentions(caller, " ".join(rest)))
    return reply, room.catch_up(bot)


def _shell_command(words: list[str], bot: Bot, settings: Settings, caller: Caller) -> Reply | None:
    name = words[0]
    parser = _Parser(f"wordbridge {name}", description=SHELL_COMMANDS[name])
    if name == "mln":
        from wordbridge_adapters.terminal import mln

        mln.declare(parser)
        return mln.run(parser.parse_args(words[1:]))
    if name in ("export", "import"):
        from wordbridge_adapters.terminal import transfer

        return (transfer.export if name == "export" else transfer.import_)(parser, words[1:], bot, caller)
    if name == "manifest":
        parser.add_argument("platform", nargs="?", choices=("slack", "discord"))
        parser.add_argument("--url", help="the public address of /slack/events, to use signed HTTP")
    options = parser.parse_args(words[1:])
    if name == "setup":
        return _setup(bot, settings)
    # These are imported late, so that a plain question does not pay for them.
    if name == "doctor":
        from wordbridge_adapters.terminal.doctor import examine

        return examine(bot, settings)
    import asyncio

    from wordbridge_adapters.terminal import platforms

    if name == "manifest":
        return platforms.describe_apps(bot, options.platform, options.url)
    asyncio.run(platforms.run(bot))
    return None


def _setup(bot: Bot, settings: Settings) -> Reply:
    for engine in settings.engines:
        bot.engines.prepare(engine)
        for asset in bot.engines.assets(engine):
            bot.engines.data.remove_outdated(asset)
    return Reply((line(f"Ready: {', '.join(settings.engines)}."),), {"ready": list(settings.engines)})


def _overview(reply: Reply) -> Reply:
    shell = (line(bold(name), f" – {summary}") for name, summary in SHELL_COMMANDS.items())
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
