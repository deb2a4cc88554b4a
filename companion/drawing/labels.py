"""Write each stroke's name beside it, clear of the lines, the edges and the other names."""

from collections.abc import Iterable

import numpy as np

from .._inputs import Array
from .axes import LEFT, SIDE, TOP, Panel
from .marks import Align, Label, Marks, Stroke

LETTER, LINE = 7.6, 15  # the room that a letter takes, in pixels, in the widest likely font
CLEAR = 5  # pixels between a name and any line, which leaves room for a dot on the line
ANCHORS = 25  # places tried along a stroke
WAYS = np.array([(x, y) for y in (-1, 1, 0, -2, 2, -3, 3, -5, 5) for x in (0, 1, -1) if x or y])
ALIGN: dict[int, Align] = {0: "center", 1: "left", -1: "right"}


def text_width(text: str) -> float:
    return sum(LETTER * (0.55 if letter in " ijlt.,:₁₂₃₄₅₆²" else 1.1) for letter in text)


def labelled(panel: Panel, avoiding: Iterable[Stroke] = ()) -> Panel:
    """The panel with a `Label` for each named stroke. `avoiding` is what will move across it."""
    strokes = {key: mark for key, mark in panel.marks.items() if isinstance(mark, Stroke)}
    named = {key: stroke for key, stroke in strokes.items() if stroke.label}
    ink = _ink(panel, [*strokes.values(), *avoiding])
    taken: list[tuple[Array, Array]] = []
    labels: Marks = {}
    for key, stroke in named.items():
        # The places to try: each anchor along the stroke, and each way from it.
        points, anchors = _along(panel, stroke, ANCHORS)
        half_size = np.array([text_width(stroke.label), LINE]) / 2
        nudges = WAYS * (half_size + CLEAR + 1)
        centres = anchors[:, None] + nudges - (LEFT, TOP)

        crossed = _ink_within(ink, centres, half_size + CLEAR)
        cost = np.where(crossed > 0, 30 + crossed, 0) + 8 * np.abs(WAYS).max(axis=1)
        cost[(np.abs(centres - SIDE / 2) + half_size + 2 > SIDE / 2).any(axis=-1)] += 1e6
        for centre, other_size in taken:
            cost[(np.abs(centres - centre) < half_size + other_size + 2).all(axis=-1)] += 1e5
        # A name should be nearer its own stroke than any other, and not at its very end.
        others = [_along(panel, other, 60)[1] for other in named.values() if other is not stroke]
        if others:
            gaps = np.linalg.norm(anchors[:, None] - np.concatenate(others), axis=-1).min(axis=1)
            cost += (np.maximum(0, 25 - gaps) / 2)[:, None]
        cost += np.abs(np.linspace(-2, 2, len(anchors)))[:, None]

        # Rounded, so that a tie falls the same way on every machine.
        at, way = np.unravel_index(cost.round(3).argmin(), cost.shape)
        taken.append((centres[at, way], half_size))
        side = int(WAYS[way, 0])
        nudge = (side * (CLEAR + 1.0), -float(nudges[way, 1]))
        labels[f"{key} label"] = Label(points[at], stroke.label, stroke.colour, ALIGN[side], nudge)
    return panel.plus(labels)


def _ink(panel: Panel, strokes: list[Stroke]) -> Array:
    """ink[y, x] counts the pixels above and to the left that a line passes through."""
    ink = np.zeros((SIDE + 2, SIDE + 2))
    for stroke in strokes:
        x, y = (_along(panel, stroke, 400)[1] - (LEFT, TOP)).clip(0, SIDE).astype(int).T
        ink[y + 1, x + 1] = 1
    return ink.cumsum(axis=0).cumsum(axis=1)


def _ink_within(ink: Array, centres: Array, half_size: Array) -> Array:
    left, top = np.moveaxis((centres - half_size).clip(0, SIDE).astype(int), -1, 0)
    right, bottom = np.moveaxis((centres + half_size).clip(0, SIDE).astype(int), -1, 0)
    return ink[bottom, right] - ink[top, right] - ink[bottom, left] + ink[top, left]


def _along(panel: Panel, stroke: Stroke, count: int) -> tuple[Array, Array]:
    """Places spread evenly along the stroke's lines, in the data's coordinates and in pixels."""
    lines, vertices, _ = stroke.points.shape
    pixels = panel.pixels(stroke.points)
    if vertices > 1:
        spread = []
        for line in pixels:
            lengths = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
            marks = np.linspace(0, lengths[-1], max(2, count // min(lines, 8)))
            spread.append([np.interp(marks, lengths, column) for column in line.T])
        pixels = np.array(spread).transpose(0, 2, 1)
    pixels = pixels.reshape(-1, 2)
    shares = (pixels[:, 0] - LEFT) / SIDE, 1 - (pixels[:, 1] - TOP) / SIDE
    values = [
        axis.low ** (1 - share) * axis.high**share
        if axis.log
        else axis.low + share * (axis.high - axis.low)
        for axis, share in zip((panel.x, panel.y), shares, strict=True)
    ]
    return np.stack(values, axis=1), pixels
