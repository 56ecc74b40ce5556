"""The command table. A command added here appears on every platform."""

from collections.abc import Collection

from wordbridge_bot.command import Command
from wordbridge_bot.commands.connect import CONNECT
from wordbridge_bot.commands.help import HELP


def command_table(engines: Collection[str]) -> dict[str, Command]:
    """The commands that these engines can serve, by name."""
    return {command.name: command for command in (CONNECT, HELP) if command.engine in (None, *engines)}
