"""Slack's text, in and out."""

import re
from typing import Any

from wordbridge.lexicon.text import shorten
from wordbridge_adapters.fitting import fit
from wordbridge_bot.replies import Line, Reply, Span, plain_text

ACTION_PREFIX = "wordbridge_button_"
QUESTION_ID = "wordbridge_question"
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


def mentioned(text: str, sigil: str) -> tuple[str, ...]:
    """The ids of the users (@) or channels (#) that a text links to."""
    return tuple(target for mark, target, _ in _TOKEN.findall(text) if mark == sigil)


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


def question(label: str, metadata: str) -> dict[str, Any]:
    """A modal with one field."""
    field = {"type": "plain_text_input", "action_id": "answer", "max_length": 200}
    return {
        "type": "modal",
        "callback_id": QUESTION_ID,
        "private_metadata": metadata,
        "title": _plain("Wordbridge", 24),
        "submit": _plain("Send", 24),
        "blocks": [{"type": "input", "block_id": "answer", "label": _plain(label, 150), "element": field}],
    }


def thread_of(action: dict[str, Any]) -> str | None:
    return str(action.get("block_id", "")).partition(_THREAD_PREFIX)[2] or None


def _section(lines: list[Line]) -> dict[str, Any]:
    spans = [span for each in lines for span in (*each, Span("\n")) if span.text][:-1]
    return {"type": "rich_text_section", "elements": list(map(_element, spans))}


def _element(span: Span) -> dict[str, Any]:
    if span.style == "channel":
        return {"type": "channel", "channel_id": span.text}
    return {
        "type": "text",
        "text": span.text,
        **({} if span.style == "plain" else {"style": {span.style: True}}),
    }


def _plain(text: str, limit: int) -> dict[str, Any]:
    return {"type": "plain_text", "text": shorten(text, limit), "emoji": False}


def _notification(text: str) -> str:
    """Top-level text is always parsed when it goes through a response URL."""
    escaped = shorten(text, 150).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return escaped.replace("@", "@\u200b")
