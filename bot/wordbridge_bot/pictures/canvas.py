"""A picture with a legend, and labelled points that keep clear of each other."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 1000, 860
INK, FAINT = "#222222", "#e4e4e4"

_Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Point:
    label: str
    x: float
    y: float
    colour: str


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT), "white")
        self.draw = ImageDraw.Draw(self.image)
        self.font, self.small = ImageFont.load_default(20), ImageFont.load_default(15)
        self._taken: list[_Box] = []

    def legend(self, colours: Mapping[str, str], left: float = 30) -> None:
        x, y = left, 30
        for name, colour in colours.items():
            if x + self.font.getlength(name) + 30 > WIDTH:
                x, y = left, y + 26
            self.draw.ellipse((x, y - 6, x + 12, y + 6), colour)
            self.draw.text((x + 18, y), name, colour, self.font, anchor="lm")
            x += self.font.getlength(name) + 50

    def label(self, points: Iterable[Point], size: int = 20, left: float = 0, room: int = 2) -> None:
        """The points are in pixels. Earlier ones get their labels first, and one with no room is left out."""
        font = ImageFont.load_default(size)
        for point in points:
            x, y = point.x, point.y
            dot = (x - size / 4, y - size / 4, x + size / 4, y + size / 4)
            if self._is_taken(dot, room):
                continue
            for dx, dy, anchor in ((1, 0, "lm"), (-1, 0, "rm"), (0, -1, "mb"), (0, 1, "mt")):
                at = (x + 0.4 * size * dx, y + 0.4 * size * dy)
                box = self.draw.textbbox(at, point.label, font, anchor)
                if box[0] > left and box[2] < WIDTH and not self._is_taken(box, room):
                    self.draw.ellipse(dot, point.colour)
                    self.draw.text(at, point.label, point.colour, font, anchor)
                    self._taken += [box, dot]
                    break

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _is_taken(self, a: _Box, room: int) -> bool:
        return any(
            a[0] < b[2] + room and b[0] < a[2] + room and a[1] < b[3] + room and b[1] < a[3] + room
            for b in self._taken
        )
