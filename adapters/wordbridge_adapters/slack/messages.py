"""Slack's text, in and out."""

import re
from typing import Any

from wordbridge.lexicon.text import shorten
from wordbridge_adapters.fitting import fit
from wordbridge_bot.replies import Line, Reply, Span, plain_text

ACTION_PREFIX = "wordbridge_button_"
_THREAD_PREFIX = "thread:"
_LONGEST_BLOCK = 3000
_TOKEN = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")


def incoming(text: str) -> str:
    """The text as its writer saw it."""

    def readable(token: re.Match[str]) -> str:
        sigil, target, label = token.groups()
        if sigil == "#":
            return f"#{label or 'channel'}"
        if sigil:
            return f"@{(label or (target if sigil == '!' else 'someone')).lstrip('@')}"
        return label or target

    return _TOKEN.sub(readable, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def outgoing(reply: Reply, thread_ts: str | None = None) -> dict[str, Any]:
    """Slack parses nothing in rich-text elements or plain text, so no word of ours can ping or format."""
    lines = fit(reply.lines, _LONGEST_BLOCK, lambda spans: len(plain_text(spans)))
    blocks: list[dict[str, Any]] = [{"type": "rich_text", "elements": [_section(lines)]}]
    if reply.footer:
        blocks.append({"type": "context", "elements": [_plain(reply.footer, 150)]})
    if reply.buttons:
        buttons = [
            {"type": "button", "text": _plain(b.label, 75), "action_id": f"{ACTION_PREFIX}{n}", "value": b.id}
            for n, b in enumerate(reply.buttons[:25])
        ]
        # A click on a private reply does not bring its message, so the block carries the thread.
        blocks.append(
            {"type": "actions", "block_id": f"{_THREAD_PREFIX}{thread_ts or ''}", "elements": buttons}
        )
    return {"text": _notification(plain_text(lines[0])), "blocks": blocks}


def thread_of(action: dict[str, Any]) -> str | None:
    return str(action.get("block_id", "")).partition(_THREAD_PREFIX)[2] or None


def _section(lines: list[Line]) -> dict[str, Any]:
    spans = [span for each in lines for span in (*each, Span("\n")) if span.text][:-1]
    elements = [
        {
            "type": "text",
            "text": span.text,
            **({} if span.style == "plain" else {"style": {span.style: True}}),
        }
        for span in spans
    ]
    return {"type": "rich_text_section", "elements": elements}


def _plain(text: str, limit: int) -> dict[str, Any]:
    return {"type": "plain_text", "text": shorten(text, limit), "emoji": False}


def _notification(text: str) -> str:
    """Top-level text is always parsed when it goes through a response URL."""
    escaped = shorten(text, 150).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return escaped.replace("@", "@\u200b")
