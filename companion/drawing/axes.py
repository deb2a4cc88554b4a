"""Axes that choose their own ticks, and the panel that two of them make."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from .._inputs import Array
from .marks import Marks, signed, true_signs

# Every panel has the same size in pixels, with a square plot area. It fits a phone unscaled.
WIDTH, HEIGHT = 328, 330
LEFT, TOP, SIDE = 52, 30, 256


class Ruler(NamedTuple):
    ticks: Sequence[float]
    texts: Sequence[str]
    #: How to read the texts, if the ticks themselves are too long to write.
    note: str = ""


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    log: bool = False
    #: By default, round numbers.
    ticks: tuple[float, ...] | None = None

    @classmethod
    def up_to(cls, top: float) -> Self:
        """From 0 to a round number that is `top` or a little more."""
        step = round_step(top / 10) if top > 0 else 1
        return cls(0, step * max(1, math.ceil(top / step - 1e-9)))

    @classmethod
    def holding(cls, values: Array) -> Self:
        """From a little below the least to a little above the most."""
        low, high = float(values.min()), float(values.max())
        margin = max(0.04 * (high - low), 1e-9 * abs(high)) or 1
        return cls(low - margin, high + margin)

    def share(self, values: Array) -> Array:
        """How far along the axis the values lie, from 0 to 1. On a log axis 0 is at the start."""
        if self.log:
            low, high = math.log(self.low), math.log(self.high)
            return (np.log(np.where(values > 0, values, self.low)) - low) / (high - low)
        return (values - self.low) / (self.high - self.low)

    @cached_property
    def ruler(self) -> Ruler:
        if self.log:
            first, last = math.ceil(math.log10(self.low) - 1e-9), math.log10(self.high) + 1e-9
            stride = max(1, math.ceil((last - first) / 4.9))
            powers = range(first, math.floor(last) + 1, stride)
            texts = [signed(10.0**p) if -3 <= p <= 4 else f"1e{signed(p)}" for p in powers]
            return Ruler([10.0**p for p in powers], texts)
        step = round_step((self.high - self.low) / 5.5)
        origin = 0.0
        if abs(self.low) > 300 * step:
            coarse = 10 ** math.ceil(math.log10(5 * step))
            origin = coarse * round((self.low + self.high) / 2 / coarse)
        low, high = ((end - origin) / step for end in (self.low, self.high))
        steps = [step * i for i in range(math.ceil(low - 1e-9), math.floor(high + 1e-9) + 1)]
        if self.ticks is not None:
            steps = [tick - origin for tick in self.ticks]
        texts, note = [signed(x) for x in steps], ""
        if max(map(len, texts), default=0) > (4 if origin else 5):
            unit = 10.0 ** math.floor(math.log10(step) + 1e-9)
            texts, note = [signed(x / unit) for x in steps], f"× {unit:.0e}"
        if origin:
            note += f" {'+' if origin > 0 else '-'} {abs(origin):.15g}"
        note = true_signs(note).replace("e0", "e").replace("e−0", "e−")
        return Ruler([origin + x for x in steps], texts, note.strip())


class Panel(NamedTuple):
    title: str
    x: Axis
    y: Axis
    marks: Marks
    x_label: str = ""

    def plus(self, marks: Marks) -> "Panel":
        """The same panel with more marks on top."""
        return Panel(self.title, self.x, self.y, self.marks | marks, self.x_label)

    def pixels(self, points: Array) -> Array:
        """Where points fall, measured from the panel's top left corner."""
        pixels = np.empty(points.shape)
        pixels[..., 0] = LEFT + SIDE * self.x.share(points[..., 0])
        pixels[..., 1] = TOP + SIDE - SIDE * self.y.share(points[..., 1])
        return pixels


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20… at any scale that is `least` or more."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(m * power for m in (1, 2, 5, 10) if m * power >= least * (1 - 1e-9))
