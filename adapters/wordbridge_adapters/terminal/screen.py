"""Prints replies, as text or as JSON."""

import base64
import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from wordbridge_bot.replies import Picture, Reply, Span

_STYLES = {"bold": "1", "italic": "3", "code": "36"}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(reply: Reply, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(_as_object(reply)), flush=True)
        return
    stream = sys.stderr if reply.failed else sys.stdout
    in_colour = stream.isatty() and not os.environ.get("NO_COLOR")
    lines = ["".join(_styled(span, in_colour) for span in spans) for spans in reply.lines]
    if reply.picture:
        lines.append(f"Saved as {_saved(reply.picture)}")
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


def _as_object(reply: Reply) -> dict[str, Any]:
    extras: dict[str, Any] = {"text": reply.text}
    if reply.buttons:
        extras["buttons"] = [{"label": button.label, "id": button.id} for button in reply.buttons]
    if reply.picture:
        extras["picture"] = {"png_base64": base64.b64encode(reply.picture.png).decode()}
    return dict(reply.data) if reply.failed else {**reply.data, **extras}


def _styled(span: Span, in_colour: bool) -> str:
    text = _CONTROL.sub("\ufffd", span.text)  # or a user's text could drive the terminal
    return f"\x1b[{_STYLES[span.style]}m{text}\x1b[0m" if in_colour and span.style in _STYLES else text


def _saved(picture: Picture) -> Path:
    with tempfile.NamedTemporaryFile(
        prefix="wordbridge-", suffix=f"-{picture.filename}", delete=False
    ) as file:
        file.write(picture.png)
    return Path(file.name)
