"""Cuts a reply down to a platform's length limit."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from wordbridge_bot.replies import Line, italic, line

CUT_NOTE = line(italic("… and more than fits in one message."))


def fit(lines: Sequence[Line], limit: int, size: Callable[[Line], int]) -> list[Line]:
    """The lines that fit, and a note if some did not. `size` gives a line's length as it will be sent."""
    if sum(size(spans) + 1 for spans in lines) <= limit:
        return list(lines)
    room = limit - size(CUT_NOTE)
    kept: list[Line] = []
    for spans in lines:
        while not kept and size(spans) >= room:
            spans = tuple(replace(span, text=span.text[: len(span.text) // 2]) for span in spans)
        room -= size(spans) + 1
        if room < 0:
            break
        kept.append(spans)
    return [*kept, CUT_NOTE]
