"""Draws labelled points as a PNG."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

_WIDTH, _HEIGHT = 1000, 860
_LEFT, _TOP, _RIGHT, _BOTTOM = 90, 60, 970, 780
_INK, _FAINT = "#222222", "#e4e4e4"

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Point:
    label: str
    x: float
    y: float
    colour: str


def scatter(points: Sequence[Point], x_label: str, y_label: str, legend: Mapping[str, str]) -> bytes:
    """Both axes share a scale. Earlier points get their labels first; a point with no room for one is left out."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
    draw = ImageDraw.Draw(image)
    font, small = ImageFont.load_default(20), ImageFont.load_default(15)
    values = [value for point in points for value in (point.x, point.y)]
    low, high = math.floor(min(values) * 10 - 0.1), math.ceil(max(values) * 10 + 0.1)

    def place(x: float, y: float) -> tuple[float, float]:
        across, up = ((10 * value - low) / (high - low) for value in (x, y))
        return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - up * (_BOTTOM - _TOP)

    _draw_grid(draw, range(low, high + 1), place, small)
    draw.text(((_LEFT + _RIGHT) / 2, _HEIGHT - 28), x_label, _INK, font, anchor="mm")
    strip = Image.new("RGB", (_BOTTOM - _TOP, 36), "white")
    ImageDraw.Draw(strip).text((strip.width / 2, 18), y_label, _INK, font, anchor="mm")
    image.paste(strip.rotate(90, expand=True), (8, _TOP))
    left = float(_LEFT)
    for name, colour in legend.items():
        draw.ellipse((left, 24, left + 12, 36), colour)
        draw.text((left + 18, 30), name, colour, font, anchor="lm")
        left += font.getlength(name) + 50

    taken: list[Box] = []
    for point in points:
        x, y = place(point.x, point.y)
        dot = (x - 5, y - 5, x + 5, y + 5)
        for dx, dy, anchor in ((8, 0, "lm"), (-8, 0, "rm"), (0, -7, "mb"), (0, 7, "mt")):
            box = draw.textbbox((x + dx, y + dy), point.label, font, anchor)
            if (
                box[0] > _LEFT
                and box[2] < _WIDTH
                and not any(_overlap(b, t) for b in (box, dot) for t in taken)
            ):
                draw.ellipse(dot, point.colour)
                draw.text((x + dx, y + dy), point.label, point.colour, font, anchor)
                taken += [box, dot]
                break
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _draw_grid(
    draw: ImageDraw.ImageDraw,
    tenths: range,
    place: Callable[[float, float], tuple[float, float]],
    font: ImageFont.FreeTypeFont | ImageFont.ImageFont,
) -> None:
    for tenth in tenths:
        x, y = place(tenth / 10, tenth / 10)
        draw.line((x, _TOP, x, _BOTTOM), _FAINT)
        draw.line((_LEFT, y, _RIGHT, y), _FAINT)
        draw.text((x, _BOTTOM + 8), f"{tenth / 10:.1f}", _INK, font, anchor="mt")
        draw.text((_LEFT - 8, y), f"{tenth / 10:.1f}", _INK, font, anchor="rm")
    draw.line((_LEFT, _BOTTOM, _RIGHT, _TOP), "#bbbbbb", 2)


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] + 2 and b[0] < a[2] + 2 and a[1] < b[3] + 2 and b[1] < a[3] + 2
