"""Draw frames as SVG, with NumPy alone.

All that can differ between frames is a *slot*, which holds one string: a stroke's path, a
picture's address, a panel's words or a readout. `figure.js` shows a frame by filling the slots.
"""

import struct
import zlib
from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import count, groupby

import numpy as np

from .axes import HEIGHT, LEFT, SIDE, TOP, WIDTH, Axis, Panel
from .frame import Frame
from .labels import text_width
from .marks import Label, Picture, Stroke

FINE = 10  # paths are in tenths of a pixel: whole numbers are shorter, and quicker to write
SHIFT = 0.001234  # round numbers often land on a rounding tie; this settles it alike everywhere
ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def slots(frames: Sequence[Frame]) -> list[list[str]]:
    """For each slot, in the order of `markup`, its string in each frame."""
    columns = [_readouts(frames, name) for name in frames[0].readouts]
    for panels in zip(*(frame.panels for frame in frames), strict=True):
        # Most panels keep their axes from frame to frame, and are then worked out together.
        runs = [[*run] for _, run in groupby(panels, lambda panel: (panel.x, panel.y))]
        rulers = [_rulers(run[0].x, run[0].y, run[0].x_label) for run in runs for _ in run]
        columns += [[grid for grid, _ in rulers], [ticks for _, ticks in rulers]]
        for key, mark in panels[0].marks.items():
            columns.append([text for run in runs for text in _strings(run, key, type(mark))])
    return columns


def markup(frame: Frame, description: str) -> str:
    """The readouts and the panels, with every slot filled."""
    filling = zip(count(), (column[0] for column in slots([frame])))

    def slot(opening: str, attribute: str = "") -> str:
        (number, text), tag = next(filling), opening.split()[0]
        start = f'<{opening} data-slot="{number}"'
        return f'{start} {attribute}="{text}"/>' if attribute else f"{start}>{text}</{tag}>"

    readouts = "".join(
        f"<div><dt>{escape(name)}</dt>{slot(f'dd class={readout.colour}')}</div>"
        for name, readout in frame.readouts.items()
    )
    drawings = []
    for panel in frame.panels:
        parts = [
            f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden="true">',
            _text(LEFT, TOP - 17, panel.title, 'class="title" text-anchor="start"'),
            slot(_pen(Stroke(np.empty(0), "grid", 1)), "d"),
            slot('g class="muted"'),
        ]
        for mark in panel.marks.values():
            if isinstance(mark, Stroke):
                parts.append(slot(_pen(mark), "d"))
            elif isinstance(mark, Label):
                parts.append(slot(f'g class="label {mark.colour}"'))
            else:
                box = f'x="{LEFT}" y="{TOP}" width="{SIDE}" height="{SIDE}"'
                if mark.is_photograph:
                    parts.append(f'<rect {box} fill="white"/>')
                parts.append(slot(f'image {box} preserveAspectRatio="none"', "href"))
        drawings.append("".join(parts) + "</svg>")
    return (
        f'<dl class="readouts">{readouts}</dl><p class="spoken" role="status"></p>'
        f'<div class="panels" role="img" aria-label="{escape(description)}">'
        f"{''.join(drawings)}</div>"
    )


def _readouts(frames: Sequence[Frame], name: str) -> list[str]:
    readouts = [frame.readouts[name] for frame in frames]
    texts = {readout: escape(readout.text) for readout in set(readouts)}
    return [texts[readout] for readout in readouts]


def _strings(panels: Sequence[Panel], key: str, kind: type) -> list[str]:
    """One mark in panels that share their axes. A mark that is used again is written once."""
    marks = {id(mark): mark for mark in (panel.marks[key] for panel in panels)}
    write = {Stroke: _paths, Label: _labels, Picture: _pictures}[kind]
    texts = dict(zip(marks, write(panels[0], [*marks.values()]), strict=True))  # type: ignore[operator]
    return [texts[id(panel.marks[key])] for panel in panels]


def _paths(panel: Panel, strokes: Sequence[Stroke]) -> list[str]:
    pixels = panel.pixels(np.concatenate([stroke.points.reshape(-1, 2) for stroke in strokes]))
    numbers = (FINE * pixels + 0.5 + SHIFT).astype(int).ravel().tolist()
    paths, end = [], 0
    for stroke in strokes:
        lines, vertices, _ = stroke.points.shape
        start, end = end, end + 2 * lines * vertices
        line = "M%d %dh0" if vertices == 1 else "M%d %d" + " %d %d" * (vertices - 1)
        paths.append(line * lines % tuple(numbers[start:end]))
    return paths


def _labels(panel: Panel, labels: Sequence[Label]) -> list[str]:
    places = panel.pixels(np.array([label.point for label in labels], float)).tolist()
    return [
        _text(
            x + mark.nudge[0], y - mark.nudge[1], mark.text, f'text-anchor="{ANCHORS[mark.align]}"'
        )
        for (x, y), mark in zip(places, labels, strict=True)
    ]


def _pictures(_panel: Panel, pictures: Sequence[Picture]) -> list[str]:
    return [f"data:image/png;base64,{b64encode(_png(picture)).decode()}" for picture in pictures]


def _png(picture: Picture) -> bytes:
    """Black ink in sixteen strengths, on nothing. The browser's Python has no image library."""
    shades = (15 * picture.ink.clip(0, 1) + 0.5 + SHIFT).astype(np.uint8)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *shades.shape[::-1], 8, 3, 0, 0, 0),
        b"PLTE": bytes(3 * 16),
        b"tRNS": bytes(range(0, 256, 17)),
        b"IDAT": zlib.compress(np.pad(shades, [(0, 0), (1, 0)]).tobytes()),  # 0: no row filter
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )


@lru_cache(maxsize=8)
def _rulers(x: Axis, y: Axis, x_label: str) -> tuple[str, str]:
    """The grid's path, and the words round it."""
    xs = (LEFT + SIDE * x.share(np.array(x.ruler.ticks))).tolist()
    ys = (TOP + SIDE - SIDE * y.share(np.array(y.ruler.ticks))).tolist()
    grid = "".join(
        f"M{FINE * at:.0f} {FINE * TOP}v{FINE * SIDE}" for at in [LEFT, LEFT + SIDE, *xs]
    )
    grid += "".join(
        f"M{FINE * LEFT} {FINE * at:.0f}h{FINE * SIDE}" for at in [TOP, TOP + SIDE, *ys]
    )
    words = [
        _text(min(at, WIDTH - text_width(text) / 2), TOP + SIDE + 15, text)
        for at, text in zip(xs, x.ruler.texts, strict=True)
    ]
    words += [
        _text(LEFT - 5, at, text, 'text-anchor="end"')
        for at, text in zip(ys, y.ruler.texts, strict=True)
    ]
    if under := f"{x_label} {x.ruler.note}".strip():
        words.append(_text(LEFT + SIDE / 2, HEIGHT - 11, under))
    if y.ruler.note:
        words.append(_text(-TOP - SIDE / 2, 7, y.ruler.note, 'transform="rotate(-90)"'))
    return grid, "".join(words)


def _pen(stroke: Stroke) -> str:
    pen = f'path class="{stroke.colour}" stroke-width="{FINE * stroke.width:g}"'
    pen += f' transform="scale({1 / FINE})"'
    if stroke.dashed:
        pen += ' stroke-dasharray="36"'
    if stroke.filled:
        pen += ' fill="currentColor"'
    if stroke.opacity < 1:
        pen += f' opacity="{stroke.opacity}"'
    return pen


def _text(x: float, y: float, text: str, style: str = "") -> str:
    baseline = y + 4.5  # of text whose middle is at y
    place = f'x="{x + SHIFT:.0f}" y="{baseline + SHIFT:.0f}" {style}'
    return f"<text {place.strip()}>{escape(text)}</text>"
