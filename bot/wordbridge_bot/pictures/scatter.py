"""Draws labelled points against two axes."""

import math
from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw

from wordbridge_bot.pictures.canvas import FAINT, HEIGHT, INK, Canvas, Point

_LEFT, _TOP, _RIGHT, _BOTTOM = 90, 60, 970, 780


def scatter(points: Sequence[Point], x_label: str, y_label: str, legend: Mapping[str, str]) -> bytes:
    """Both axes share a scale."""
    canvas = Canvas()
    draw = canvas.draw
    values = [value for point in points for value in (point.x, point.y)]
    low, high = math.floor(min(values) * 10 - 0.1), math.ceil(max(values) * 10 + 0.1)

    def place(x: float, y: float) -> tuple[float, float]:
        across, up = ((10 * value - low) / (high - low) for value in (x, y))
        return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - up * (_BOTTOM - _TOP)

    for tenth in range(low, high + 1):
        x, y = place(tenth / 10, tenth / 10)
        draw.line((x, _TOP, x, _BOTTOM), FAINT)
        draw.line((_LEFT, y, _RIGHT, y), FAINT)
        draw.text((x, _BOTTOM + 8), f"{tenth / 10:.1f}", INK, canvas.small, anchor="mt")
        draw.text((_LEFT - 8, y), f"{tenth / 10:.1f}", INK, canvas.small, anchor="rm")
    draw.line((_LEFT, _BOTTOM, _RIGHT, _TOP), "#bbbbbb", 2)
    draw.text(((_LEFT + _RIGHT) / 2, HEIGHT - 28), x_label, INK, canvas.font, anchor="mm")
    strip = Image.new("RGB", (_BOTTOM - _TOP, 36), "white")
    ImageDraw.Draw(strip).text((strip.width / 2, 18), y_label, INK, canvas.font, anchor="mm")
    canvas.image.paste(strip.rotate(90, expand=True), (8, _TOP))
    canvas.legend(legend, _LEFT)
    canvas.label((Point(p.label, *place(p.x, p.y), p.colour) for p in points), left=_LEFT)
    return canvas.png()
