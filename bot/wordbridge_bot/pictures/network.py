"""Draws a word's ego network, coloured by sense."""

import math
from collections.abc import Sequence

from wordbridge_bot.pictures.canvas import FAINT, HEIGHT, INK, WIDTH, Canvas, Point

COLOURS = ("#0b57d0", "#b3480b", "#1a7f37", "#8250df", "#bf2f6f", "#00747a", "#7a5c00", "#555555")
_CENTRE = (WIDTH / 2 - 30, HEIGHT / 2 + 35)


def network(
    word: str, senses: Sequence[tuple[str, Sequence[str]]], edges: Sequence[tuple[int, int]]
) -> bytes:
    """Each sense, a name and its members, has a sector. `edges` count through the members of all of them."""
    canvas, points = Canvas(), []
    for number, ((_, members), colour) in enumerate(zip(senses, COLOURS, strict=False)):
        for place, member in enumerate(members):
            turn = (number + 0.15 + 0.7 * (place + 0.5) / len(members)) / len(senses)
            reach = (0.5, 1, 0.75)[place % 3]
            x, y = 400 * reach * math.sin(math.tau * turn), -350 * reach * math.cos(math.tau * turn)
            points.append(Point(member, _CENTRE[0] + x, _CENTRE[1] + y, colour))
    for point in points:
        canvas.draw.line((*_CENTRE, point.x, point.y), "#f3f3f3")
    for a, b in ((points[first], points[second]) for first, second in edges):
        canvas.draw.line((a.x, a.y, b.x, b.y), "#c4c4c4" if a.colour == b.colour else FAINT, 2)
    canvas.legend(
        {
            f"{n}. {name}": colour
            for n, ((name, _), colour) in enumerate(zip(senses, COLOURS, strict=False), 1)
        }
    )
    canvas.label([Point(word, *_CENTRE, INK)], size=32)
    canvas.label(points)
    return canvas.png()
