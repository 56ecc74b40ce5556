"""Turns a typed line, a shell's arguments or a form's fields into a request."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from wordbridge.errors import BadInput, TooLong
from wordbridge.lexicon.text import shorten, straighten
from wordbridge_bot.command import Command, Option, Request

LONGEST_LINE = 8000

# Clients turn "--" into a dash.
_OPTION = re.compile(r"(?<!\S)(?:--|[–—]-?)([A-Za-z][\w-]*)(?==|\s|$)")
_VALUE = re.compile(r"""(?:=|\s+)(?:"([^"]*)"|'([^']*)'(?!\w)|(?!--|[–—])((?:[^\s,]+,\s*(?![\s–—-]))*\S+))""")
_END_OF_OPTIONS = re.compile(r"^\s*--(?:\s|$)")


def parse_line(typed: str, commands: Mapping[str, Command]) -> Request:
    """A line as it follows `/wordbridge`."""
    _check_length(typed)
    name, rest = _name_and_rest(typed)
    return _request(find_command(name or "help", commands), rest)


def command_name(typed: str) -> str:
    return _bare(_name_and_rest(typed[:200])[0])


def parse_arguments(arguments: Sequence[str], commands: Mapping[str, Command]) -> Request:
    """A shell has removed the quotes, so an argument with a space in it, beside others, is a phrase."""
    _check_length(" ".join(arguments))
    command = find_command(arguments[0], commands)
    words: list[str] = []
    options = {}
    remaining = iter(arguments[1:])
    for argument in remaining:
        name, equals, value = argument.partition("=")
        if argument == "--":
            words += remaining
        elif match := _OPTION.fullmatch(name):
            option = _find_option(command, match[1])
            given = value if equals else True if option.kind == "flag" else next(remaining, None)
            options[option.name] = _checked(option, given)
        else:
            words.append(argument)
    if len(words) > 1 and not command.free_text and not command.subcommands:
        words = [
            f'"{word}"' if " " in word.strip() and not {'"', ","} & set(word) else word for word in words
        ]
    subcommand, text = _split_subcommand(command, " ".join(words).strip())
    return Request(command, text, options, subcommand)


def parse_fields(command: Command, text: str, fields: Mapping[str, Any]) -> Request:
    """A form's main field, which may hold typed options too, and its named fields."""
    _check_length(text + "".join(map(str, fields.values())))
    request = _request(command, text)
    given = {o.name: _checked(o, fields[o.name]) for o in command.options if fields.get(o.name) is not None}
    return replace(request, options={**request.options, **given})


def find_command(name: str, commands: Mapping[str, Command]) -> Command:
    name = _bare(name)
    if name not in commands:
        raise BadInput(
            f"There is no command “{shorten(name, 30)}”.{_did_you_mean(name, commands)} "
            f"The commands are {', '.join(commands)}."
        )
    return commands[name]


def _name_and_rest(typed: str) -> tuple[str, str]:
    name, rest = _first_word(typed)
    return _first_word(rest) if _bare(name) == "wordbridge" else (name, rest)


def _first_word(typed: str) -> tuple[str, str]:
    first, rest = [*typed.split(None, 1), "", ""][:2]
    return first, rest


def _bare(name: str) -> str:
    return name.lower().strip("/*_`:,.!?")


def _request(command: Command, typed: str) -> Request:
    subcommand, rest = _split_subcommand(command, typed)
    return Request(command, *_split_options(command, rest), subcommand)


def _split_subcommand(command: Command, typed: str) -> tuple[str, str]:
    first, rest = _first_word(typed)
    # In "suggest metaphor is a bridge" it is the subject.
    return (
        (_bare(first), rest)
        if _bare(first) in command.subcommands and not rest.startswith("is ")
        else ("", typed)
    )


def _split_options(command: Command, typed: str) -> tuple[str, dict[str, Any]]:
    plain = straighten(typed)
    options: dict[str, Any] = {}
    pieces: list[str] = []
    position = 0
    while match := _OPTION.search(plain, position):
        before = typed[position : match.start()]
        is_prose = not match[0].startswith("--") and match[1].lower() not in (o.name for o in command.options)
        has_begun = len(" ".join([*pieces, before]).split()) > command.leading_words
        if _END_OF_OPTIONS.match(before) or (command.free_text and (has_begun or is_prose)):
            break
        if is_prose:
            pieces.append(typed[position : match.end()])
            position = match.end()
            continue
        pieces.append(before)
        option, position = _find_option(command, match[1]), match.end()
        given: str | bool | None = True if option.kind == "flag" else None
        if not given and (value := _VALUE.match(plain, position)):
            given, position = value[value.lastindex or 0], value.end()
        options[option.name] = _checked(option, given)
    return " ".join([*pieces, _END_OF_OPTIONS.sub("", typed[position:])]).strip(), options


def _find_option(command: Command, name: str) -> Option:
    options = {option.name: option for option in command.options}
    if name.lower() not in options:
        known = ", ".join(f"--{each}" for each in options) or "none"
        hint = _did_you_mean(f"--{name}", (f"--{each}" for each in options))
        raise BadInput(f"{command.name} has no option --{shorten(name, 30)}.{hint} Its options: {known}.")
    return options[name.lower()]


def _checked(option: Option, given: Any) -> Any:
    if option.kind == "flag":
        if not isinstance(given, bool):
            raise BadInput(f"--{option.name} takes no value.")
        return given
    text = "" if given is None else str(given).strip()
    if not text:
        raise BadInput(f"--{option.name} needs a value: {option.usage}.")
    if option.kind == "number":
        if not re.fullmatch("[0-9]{1,9}", text) or not option.least <= int(text) <= option.most:
            raise BadInput(f"--{option.name} needs a whole number from {option.least} to {option.most}.")
        return int(text)
    if not option.choices:
        return text
    # "adj" and "nouns" are clear enough.
    fitting = [c for c in option.choices if c.startswith(text.lower()) or f"{c}s" == text.lower()]
    if len(fitting) != 1:
        raise BadInput(f"--{option.name} must be one of {', '.join(option.choices)}.")
    return fitting[0]


def _did_you_mean(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name[:40], list(known), n=1, cutoff=0.65)
    return f" Did you mean {close[0]}?" if close else ""


def _check_length(typed: str) -> None:
    if len(typed) > LONGEST_LINE:
        raise TooLong(f"That is {len(typed):,} characters, and I read {LONGEST_LINE:,} at most.")
