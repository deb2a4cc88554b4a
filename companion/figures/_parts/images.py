"""Rows of images as a panel, and the noise slider that suits them."""

import math

import numpy as np

from ..._inputs import Array
from ...beyond.digits import Digits
from ...drawing import Axis, Label, Marks, Panel, Picture, Slider
from .noise import LABEL, log_stops, slider_over

MOST_PIXELS = 64  # along a side; a larger image is shown with some left out


def image_noise(digits: Digits) -> Slider:
    """It starts where the noise has nearly half the variance of the pixels in one image."""
    contrast = float(digits.training.var(axis=1).mean())
    strongest = float(digits.spectrum.eigenvalues[0])
    legible = 0.46 * (contrast or strongest or 1)
    last = math.ceil(math.log10(max(strongest, 10 * legible)))
    stops = log_stops(math.floor(math.log10(legible)) - 2, last)
    start = max(stop for stop in stops if stop <= legible)
    powers_of_ten = [stop for stop in stops if math.log10(stop).is_integer()]
    return slider_over(stops, start, [start, *powers_of_ten], LABEL)


def image_rows(title: str, digits: Digits, rows: list[tuple[str, Array]]) -> Panel:
    """Each row of flat images under the last, with its name beside it."""
    least, most = digits.training.min(), digits.training.max()
    step = math.ceil(max(digits.shape) / MOST_PIXELS)
    pixels = np.array([images.reshape(-1, *digits.shape)[:, ::step, ::step] for _, images in rows])
    ink = ((pixels - least) / (most - least or 1)).clip(0, 1)
    # Square tiles with a gap round them, and as many across as down.
    down, across, height, width = ink.shape
    count, side = max(down, across), max(height, width)
    tile = side + 2 * math.ceil(side / 16)
    top, left = (tile - height) // 2, (tile - width) // 2
    sheet = np.zeros((count, tile, count, tile))
    sheet[:down, top : top + height, :across, left : left + width] = ink.transpose(0, 2, 1, 3)
    marks: Marks = {"images": Picture(sheet.reshape(count * tile, -1))}
    for row, (name, _) in enumerate(rows):
        marks[f"row {row}"] = Label((0, count - row - 0.5), name, "ink", "right", (-4, 0))
    axis = Axis(0, count, ticks=())
    return Panel(title, axis, axis, marks)
