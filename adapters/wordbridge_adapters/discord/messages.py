"""Discord's text, in and out."""

import io
import re
from typing import Any

import discord

from wordbridge.lexicon.text import shorten
from wordbridge_adapters.fitting import fit
from wordbridge_bot.replies import Line, Reply, Span

ID_PREFIX = "wb:"
_LONGEST_DESCRIPTION = 4096
_MARKS = {"plain": "", "bold": "**", "italic": "*"}
# discord.py's escape_markdown misses mentions, lists, timestamps and some links.
_SPECIAL = re.compile(r"[\\*_~`|<>\[\]#@:-]|(?<=\d)\.(?=\s|$)")
_MENTION = re.compile(r"<(@[!&]?|#)\d+>|<a?(:\w+:)\d+>")


def incoming(text: str) -> str:
    """Mentions and custom emoji, without their ids."""
    return _MENTION.sub(lambda found: found[2] or ("#channel" if found[1] == "#" else "@someone"), text)


def mentioned(text: str, sigil: str) -> tuple[str, ...]:
    """The ids of the users (@) or channels (#) that a text links to."""
    return tuple(re.findall(rf"<{sigil}!?([0-9]{{1,20}})>", text))


def question(label: str, button_id: str) -> discord.ui.Modal:
    modal = discord.ui.Modal(title="Wordbridge", custom_id=ID_PREFIX + button_id)
    modal.add_item(discord.ui.TextInput(label=shorten(label, 45), custom_id="answer", max_length=200))
    modal.stop()  # as with a view
    return modal


def outgoing(reply: Reply) -> dict[str, Any]:
    """The arguments for sending a reply."""
    # Discord may count an emoji as two characters.
    lines = fit(
        reply.lines, _LONGEST_DESCRIPTION, lambda spans: len(_markdown(spans).encode("utf-16-le")) // 2
    )
    embed = discord.Embed(description="\n".join(map(_markdown, lines)))
    if reply.footer:
        embed.set_footer(text=shorten(reply.footer, 200))
    arguments: dict[str, Any] = {"embed": embed, "allowed_mentions": discord.AllowedMentions.none()}
    if file := reply.attachment:
        if file.is_picture:
            embed.set_image(url=f"attachment://{file.filename}")
        arguments["file"] = discord.File(
            io.BytesIO(file.content), file.filename, description=shorten(file.description, 1024)
        )
    if reply.buttons:
        arguments["view"] = view([(button.label, ID_PREFIX + button.id) for button in reply.buttons])
    return arguments


def view(buttons: list[tuple[str, str]]) -> discord.ui.View:
    shown = discord.ui.View(timeout=None)
    for custom_id, label in list({custom_id: label for label, custom_id in buttons}.items())[:25]:
        shown.add_item(discord.ui.Button(label=shorten(label, 80), custom_id=custom_id))
    # A stopped view is not kept in memory. Clicks are matched by their ids alone.
    shown.stop()
    return shown


def _markdown(spans: Line) -> str:
    return "".join(map(_styled, spans))


def _styled(span: Span) -> str:
    if span.style == "channel":
        return f"<#{span.text}>" if span.text.isdecimal() else "an unknown channel"
    if span.style == "code":
        return f"`{span.text.replace('`', 'ˋ')}`"
    return _MARKS[span.style] + _SPECIAL.sub(r"\\\g<0>", span.text) + _MARKS[span.style]
