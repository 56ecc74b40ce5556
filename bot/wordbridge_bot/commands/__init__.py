"""The command table. A command added here appears on every platform."""

from collections.abc import Collection

from wordbridge_bot.command import Command
from wordbridge_bot.commands.community import DAILY, FORGET_ME, REVIEW, SETTINGS, SUGGEST, TOP, VOTE
from wordbridge_bot.commands.connect import CONNECT
from wordbridge_bot.commands.help import HELP
from wordbridge_bot.commands.metaphor import METAPHOR
from wordbridge_bot.commands.pun import PUN
from wordbridge_bot.commands.senses import SENSES
from wordbridge_bot.commands.spark import SPARK

_ALL = (CONNECT, PUN, METAPHOR, SPARK, SENSES, SUGGEST, VOTE, TOP, DAILY, REVIEW, SETTINGS, FORGET_ME, HELP)


def command_table(engines: Collection[str]) -> dict[str, Command]:
    """The commands that these engines can serve, by name."""
    return {command.name: command for command in _ALL if command.engine in (None, *engines)}
