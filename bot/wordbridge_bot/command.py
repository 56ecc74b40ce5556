"""What a command declares. Usage, help, manifests and command trees are all made from this."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from wordbridge.errors import UnknownWord
from wordbridge.lexicon.text import fold
from wordbridge_bot.caller import Role
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Offer, Reply


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    kind: Literal["text", "number", "flag"] = "text"
    choices: tuple[str, ...] = ()
    least: int = 1
    most: int = 1000
    only_for: str | None = None
    """The one subcommand whose form shows it."""

    @property
    def usage(self) -> str:
        value = {"flag": "", "number": " N", "text": f" {'|'.join(self.choices) or 'WORDS'}"}[self.kind]
        return f"--{self.name}{value}"


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    argument: str
    """The name of the main input, in lower case."""
    argument_help: str
    examples: tuple[str, ...]
    """Each without the command's name."""
    handler: Callable[[Request, Context], Reply]
    options: tuple[Option, ...] = ()
    free_text: bool = False
    """The input is taken as typed, so options must come before it."""
    leading_words: int = 0
    """So few words are not yet free text, and options may follow them."""
    engine: str | None = None
    role: Role = Role.GUEST
    subcommands: Mapping[str, str] = field(default_factory=dict)
    """Each with its summary. The first is meant if none is typed."""
    short_on_slack: bool = True
    message_action: str | None = None
    """The label of an action that runs this command on a posted message."""

    def usage(self, prefix: str) -> str:
        return f"{prefix}{self.name} {self.argument.upper()}"


@dataclass(frozen=True)
class Request:
    command: Command
    text: str
    options: Mapping[str, Any] = field(default_factory=dict)
    subcommand: str = ""

    def typed(self, text: str | None = None, /, **changes: Any) -> str:
        """This request as a line that parses back to it, with any changes. None drops an option."""
        options = [
            f"--{name}" if value is True else f"--{name} {_quoted(str(value))}"
            for name, value in {**self.options, **changes}.items()
            if value not in (None, False)
        ]
        text = self.text if text is None else text
        guard = "--" if text and text[0] in "-–—" else ""
        rest = [*options, guard, text] if self.command.free_text else [text, *options]
        return " ".join(filter(None, [self.command.name, self.subcommand, *rest]))

    def respelt(self, error: UnknownWord) -> tuple[Offer, ...]:
        """This request with each spelling that the error offers."""
        slip = re.compile(rf"(?<![^\W_]){re.escape(error.word)}(?![^\W_])", re.IGNORECASE)
        text = self.text if slip.search(self.text) else fold(self.text)
        return tuple(Offer(word, self.typed(slip.sub(word, text))) for word in error.suggestions)


def _quoted(value: str) -> str:
    value = value.replace('"', "")
    return value if value.replace(",", "").isalnum() else f'"{value}"'
