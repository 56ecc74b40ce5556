"""Draws the fruitful and futile regions, with a pair among them."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from wordbridge.creativity.regions import Landmark
from wordbridge_bot.pictures.canvas import HEIGHT, INK, WIDTH, Canvas, Point

_TOP, _MARGIN, _CELLS = 60, 30, 60
_FRUITFUL, _FUTILE = "#a34000", "#0b57d0"
_WARM, _COOL = np.array([255, 205, 150]), np.array([175, 205, 250])
_LABELLED = 120


def regions(landmarks: Sequence[Landmark], phrase: str, at: tuple[float, float]) -> bytes:
    canvas = Canvas()
    canvas.image.paste(
        _shading(landmarks).resize((WIDTH, HEIGHT - _TOP), Image.Resampling.BILINEAR), (0, _TOP)
    )
    canvas.legend({"fruitful: mostly fresh": _FRUITFUL, "futile: mostly worn or plain": _FUTILE})
    canvas.label([Point(phrase, *_pixel(*at), INK)], size=32)
    nearest = sorted(landmarks, key=lambda mark: math.dist((mark.x, mark.y), at))[:12]
    points = (
        Point(mark.phrase, *_pixel(mark.x, mark.y), _FRUITFUL if mark.is_fresh else _FUTILE)
        for mark in [*nearest, *landmarks[:_LABELLED]]
    )
    canvas.label(points, size=16, room=10)
    return canvas.png()


def _pixel(x: float, y: float) -> tuple[float, float]:
    return _MARGIN + x * (WIDTH - 2 * _MARGIN), _TOP + _MARGIN + y * (HEIGHT - _TOP - 2 * _MARGIN)


def _shading(landmarks: Sequence[Landmark]) -> Image.Image:
    pixels = np.array([_pixel(mark.x, mark.y) for mark in landmarks])
    across = np.exp(-(((np.linspace(0, WIDTH, _CELLS)[:, None] - pixels[:, 0]) / 45) ** 2))
    down = np.exp(-(((np.linspace(_TOP, HEIGHT, _CELLS)[:, None] - pixels[:, 1]) / 45) ** 2))
    signs = np.array([1 if mark.is_fresh else -1 for mark in landmarks])
    lean = np.clip(1.5 * (down * signs) @ across.T / (down @ across.T + 1), -1, 1)[..., None]
    return Image.fromarray((255 + np.abs(lean) * (np.where(lean > 0, _WARM, _COOL) - 255)).astype(np.uint8))
