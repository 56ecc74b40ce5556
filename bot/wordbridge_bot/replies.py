"""Replies, in terms that any platform can render. All their text is plain: markup is the adapter's to add."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Span:
    text: str
    style: Literal["plain", "bold", "italic", "code", "channel"] = "plain"
    """A channel's text is its id."""


Line = tuple[Span, ...]


def line(*parts: str | Span) -> Line:
    return tuple(Span(part) if isinstance(part, str) else part for part in parts if part)


def bold(text: str) -> Span:
    return Span(text, "bold")


def italic(text: str) -> Span:
    return Span(text, "italic")


def code(text: str) -> Span:
    return Span(text, "code")


def channel(channel_id: str) -> Span:
    return Span(channel_id, "channel")


def without_links(text: str) -> str:
    return re.sub(r"(?<=\w)\.(?=[^\W\d_]{2})|:(?=//)", r"[\g<0>]", text)


def plain_text(spans: Line) -> str:
    return "".join("#" * (span.style == "channel") + span.text for span in spans)


@dataclass(frozen=True)
class Offer:
    """A command that the member may want next. It becomes a button."""

    label: str
    command: str
    asks: str | None = None
    """The label of a field to fill in first, whose text then ends the command."""


@dataclass(frozen=True)
class Button:
    label: str
    id: str


@dataclass(frozen=True)
class Attachment:
    content: bytes
    filename: str
    description: str

    @property
    def is_picture(self) -> bool:
        return self.filename.endswith(".png")


@dataclass(frozen=True)
class Reply:
    lines: tuple[Line, ...]
    data: Mapping[str, Any] = field(default_factory=dict)
    """The fields of the JSON contract."""
    offers: tuple[Offer, ...] = ()
    replay: str | None = None
    """A command that gives these very lines again. A reply that has one can be shared."""
    attachment: Attachment | None = None
    footer: str | None = None
    buttons: tuple[Button, ...] = ()
    """The bot adds those for `offers` and `replay`."""
    public: bool = False
    deletes_clicked: bool = False
    """The message whose button was clicked is to be deleted, and nothing is sent."""

    @property
    def text(self) -> str:
        return "\n".join(map(plain_text, self.lines))

    @property
    def failed(self) -> bool:
        return "error" in self.data


def failure(error_code: str, message: str, offers: tuple[Offer, ...] = ()) -> Reply:
    lines = tuple(line(text) for text in message.split("\n"))
    return Reply(lines, {"error": {"code": error_code, "message": message}}, offers)
