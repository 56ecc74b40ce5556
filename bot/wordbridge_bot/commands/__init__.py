"""The command table. A command added here, or through the entry point, appears on every platform."""

import logging
import re
from collections.abc import Collection, Iterator
from importlib.metadata import entry_points

from wordbridge_bot.command import Command
from wordbridge_bot.commands.community import DAILY, FORGET_ME, REVIEW, SETTINGS, SUGGEST, TOP, VOTE
from wordbridge_bot.commands.connect import CONNECT
from wordbridge_bot.commands.help import HELP
from wordbridge_bot.commands.metaphor import METAPHOR
from wordbridge_bot.commands.pun import PUN
from wordbridge_bot.commands.senses import SENSES
from wordbridge_bot.commands.spark import SPARK

log = logging.getLogger(__name__)

ENTRY_POINT = "wordbridge.commands"
_OURS = (CONNECT, PUN, METAPHOR, SPARK, SENSES, SUGGEST, VOTE, TOP, DAILY, REVIEW, SETTINGS, FORGET_ME, HELP)


def command_table(engines: Collection[str]) -> dict[str, Command]:
    """The commands that these engines can serve, by name."""
    return {command.name: command for command in (*_OURS, *_added()) if command.engine in (None, *engines)}


def _added() -> Iterator[Command]:
    """One that is broken is left out, or the platforms would refuse all the others with it."""
    taken = {command.name for command in _OURS}
    for entry in entry_points(group=ENTRY_POINT):
        try:
            command = entry.load()
        except Exception as error:
            log.warning("Left out the command %s, which failed to load: %r", entry.value, error)
            continue
        if (
            not isinstance(command, Command)
            or command.name in taken
            or not re.fullmatch("[a-z0-9_-]{1,31}", command.name)
        ):
            log.warning("Left out %s, which must be a Command with a new, lower-case name", entry.value)
            continue
        taken.add(command.name)
        yield command
