"""`wordbridge chat`: the bot in a terminal."""

import argparse
import contextlib
import sys
from collections.abc import Iterator
from dataclasses import replace

from wordbridge_adapters.terminal.screen import show
from wordbridge_adapters.terminal.shell import Shell
from wordbridge_bot.replies import Button


def chat(parser: argparse.ArgumentParser, shell: Shell) -> None:
    """One reply a line. A button of the latest message that had any is pressed by its label or its number."""
    parser.parse_args(shell.words)
    bot, room, caller, as_json = shell.bot, shell.room, replace(shell.caller, prefix=""), shell.as_json
    buttons: tuple[Button, ...] = ()
    for typed in _lines():
        word = typed.strip().lower()
        if word in ("quit", "exit") and not as_json:
            return
        if not word:
            continue
        first, _, answer = word.partition(" ")
        numbered = {str(number): button for number, button in enumerate(buttons, 1)}
        pressed = numbered.get(first) or next(
            (button for button in buttons if button.label.lower().rstrip("…") == word), None
        )
        if pressed and word not in bot.commands:
            reply = bot.click(pressed.id, caller, answer if first in numbered else "")
        else:
            reply = bot.answer(typed.rstrip("\r\n"), room.with_mentions(caller, typed))
        posts = room.catch_up(bot)
        buttons = next(
            (message.buttons for message in (*(post for _, post in posts[::-1]), reply) if message.buttons),
            buttons,
        )
        show(reply, posts, as_json=as_json)


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from sys.stdin
        return
    with contextlib.suppress(ImportError):  # Windows has no readline
        import readline  # noqa: F401 (importing it gives input() history and editing)
    print(
        "Type a command, such as help. Press a button by its number or name. Ctrl-D leaves.", file=sys.stderr
    )
    with contextlib.suppress(EOFError):
        while True:
            yield input("> ")
