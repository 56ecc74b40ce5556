"""Applies a community's own settings to what is asked and to what is answered."""

import re
from dataclasses import replace

from wordbridge.errors import Forbidden
from wordbridge_bot.command import Command
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Reply, Span

ALWAYS_ON = ("help", "settings", "forget-me")


def check_allowed(command: Command, context: Context) -> None:
    if command.name in ALWAYS_ON:
        return
    rules = context.rules
    if command.name in rules.off:
        raise Forbidden(f"An admin has turned {command.name} off here.")
    if command.engine and rules.channels and context.caller.channel not in (None, *rules.channels):
        raise Forbidden(
            f"An admin has kept {command.name} to other channels. See them with: {context.caller.prefix}settings"
        )
    context.require(command.role, f"use {command.name}")


def check_not_blocked(context: Context) -> None:
    if context.has_history:
        from wordbridge_bot.community.ballots import check_welcome  # SQLAlchemy is slow to import

        with context.place.reading() as scope:
            check_welcome(scope, context.caller.user)


def masked(reply: Reply, context: Context) -> Reply:
    """Engines leave blocked words out of their answers, and this catches any in a reason or a quotation."""
    if not context.rules.blocked:
        return reply

    def mask(span: Span) -> Span:
        blocks, lexicon = context.rules.blocks, context.engines.lexicon
        return replace(
            span,
            text=re.sub(r"[^\W_]+", lambda word: "▇▇▇" if blocks(word[0], lexicon) else word[0], span.text),
        )

    return replace(reply, lines=tuple(tuple(map(mask, spans)) for spans in reply.lines))
