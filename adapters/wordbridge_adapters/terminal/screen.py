"""Prints replies, as text or as JSON."""

import base64
import json
import os
import re
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordbridge_bot.replies import Attachment, Reply, Span, italic, line, plain_text

_STYLES = {"bold": "1", "italic": "3", "code": "36"}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(reply: Reply, posts: Sequence[tuple[str, Reply]] = (), *, as_json: bool) -> None:
    """`posts` are what the bot has posted or edited meanwhile, each with its channel."""
    if as_json:
        print(json.dumps(_as_object(reply, posts)), flush=True)
        return
    _print(reply)
    for channel, post in posts:
        _print(replace(post, lines=(line(), line(italic(f"In #{channel}:")), *post.lines)))


def _print(reply: Reply) -> None:
    stream = sys.stderr if reply.failed else sys.stdout
    in_colour = stream.isatty() and not os.environ.get("NO_COLOR")
    lines = ["".join(_styled(span, in_colour) for span in spans) for spans in reply.lines]
    if reply.attachment:
        lines.append(f"Saved as {_saved(reply.attachment)}")
    if reply.footer:
        lines.append(_styled(Span(reply.footer, "italic"), in_colour))
    if reply.buttons:
        lines.append(" ".join(f"[{number} {button.label}]" for number, button in enumerate(reply.buttons, 1)))
    else:
        lines += [
            _styled(Span(f"[{offer.label}] wordbridge {offer.command}", "italic"), in_colour)
            for offer in reply.offers
        ]
    print("\n".join(lines), file=stream, flush=True)


def _as_object(reply: Reply, posts: Sequence[tuple[str, Reply]]) -> dict[str, Any]:
    extras: dict[str, Any] = {"text": reply.text}
    if reply.buttons:
        extras["buttons"] = [{"label": button.label, "id": button.id} for button in reply.buttons]
    if file := reply.attachment:
        extras["attachment"] = {"filename": file.filename, "base64": base64.b64encode(file.content).decode()}
    if posts:
        extras["posts"] = [{"channel": channel, **_as_object(post, ())} for channel, post in posts]
    return dict(reply.data) if reply.failed else {**reply.data, **extras}


def _styled(span: Span, in_colour: bool) -> str:
    text = _CONTROL.sub("\ufffd", plain_text((span,)))  # or a user's text could drive the terminal
    return f"\x1b[{_STYLES[span.style]}m{text}\x1b[0m" if in_colour and span.style in _STYLES else text


def _saved(attachment: Attachment) -> Path:
    with tempfile.NamedTemporaryFile(
        prefix="wordbridge-", suffix=f"-{attachment.filename}", delete=False
    ) as file:
        file.write(attachment.content)
    return Path(file.name)
