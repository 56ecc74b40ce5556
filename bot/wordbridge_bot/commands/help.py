"""`help`: what the bot can do."""

from wordbridge_bot.caller import Role
from wordbridge_bot.command import Command, Request
from wordbridge_bot.context import Context
from wordbridge_bot.parsing import find_command
from wordbridge_bot.platform import TryLater
from wordbridge_bot.replies import Line, Offer, Reply, bold, code, line


def _help(request: Request, context: Context) -> Reply:
    if request.text:
        return _about(find_command(request.text.split()[0], context.commands), context.caller.prefix)
    prefix = context.caller.prefix
    shown = [command for command in context.commands.values() if command.name not in context.rules.off]
    lines: list[Line] = [
        line(bold("Wordbridge"), " plays with words. Only you see its replies, until you share one.")
    ]
    lines += [line(code(_examples(command, prefix)[0]), f" – {command.summary}") for command in shown]
    if context.home and _is_admin(context):
        from wordbridge_bot.commands.settings import welcome  # SQLAlchemy is slow to import

        lines += welcome(context)
    offers = (Offer(f"Try {c.name}", f"{c.name} {c.examples[0]}") for c in shown if c.name == c.engine)
    return Reply(tuple(lines), {"commands": [_as_data(command) for command in shown]}, tuple(offers))


def _is_admin(context: Context) -> bool:
    try:
        return context.role == Role.ADMIN
    except TryLater:
        return False


def _about(command: Command, prefix: str) -> Reply:
    lines = [
        line(code(command.usage(prefix)), f" – {command.summary}"),
        line(f"{command.argument.upper()}: {command.argument_help}"),
        *(line(code(name), f" – {summary}") for name, summary in command.subcommands.items()),
        *(line(code(option.usage), f" – {option.help}") for option in command.options),
        line(bold("Examples")),
        *(line(code(example)) for example in _examples(command, prefix)),
    ]
    return Reply(tuple(lines), {"commands": [_as_data(command)]})


def _examples(command: Command, prefix: str) -> list[str]:
    return [f"{prefix}{command.name} {example}".strip() for example in command.examples]


def _as_data(command: Command) -> dict[str, object]:
    return {"name": command.name, "summary": command.summary, "examples": _examples(command, "")}


HELP = Command(
    name="help",
    summary="Shows what I can do, or all about one command.",
    argument="command",
    argument_help="The command to explain. Leave it out for the whole list.",
    examples=("connect", ""),
    handler=_help,
    short_on_slack=False,  # Slack may reserve /help
)
