"""The commands that only a shell has. Each is imported only when it is run, so a plain question starts fast."""

import argparse
from dataclasses import dataclass
from typing import NoReturn

from wordbridge.errors import BadInput
from wordbridge_adapters.terminal.room import Room
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller
from wordbridge_bot.settings import Settings

SHELL_COMMANDS = {
    "chat": ("chat:chat", "Talks to the bot in this terminal, one command a line."),
    "run": ("platforms:run", "Serves Slack, Discord or both, whichever have tokens."),
    "manifest": ("platforms:describe_apps", "Prints the Slack app manifest and the Discord invite link."),
    "setup": ("setup:set_up", "Fetches and builds all data now, and deletes outdated data."),
    "doctor": ("doctor:examine", "Checks data, Redis and tokens, and says how to mend them."),
    "export": ("transfer:export", "Writes a community's data as JSON, or its metaphors as CSV."),
    "import": ("transfer:import_", "Reads such a file into a community."),
    "mln": ("mln:run", "Runs a Markov logic program from Tuffy's files."),
    "thesaurus": (
        "thesaurus:run",
        "Builds a thesaurus from your own texts, or imports one, and attaches it.",
    ),
    "explore": ("explore:explore", "Serves a page on this machine for exploring senses."),
}
"""Each one's function in this package, which takes a parser and a `Shell`, and its summary."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{self.prog}: {message}.")


@dataclass(frozen=True)
class Shell:
    words: list[str]
    """The arguments after the command's name, less those that every command takes."""
    bot: Bot
    settings: Settings
    caller: Caller
    room: Room
    names_community: bool
    as_json: bool
