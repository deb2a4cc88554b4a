"""A figure with no sliders, from a reader's own curves, dots and pictures."""

from collections.abc import Mapping

import numpy as np

from .._inputs import Array, Numbers, arrays, floats, refuse
from .axes import Axis, Panel
from .figure import Figure
from .frame import Frame, Readout
from .marks import Marks, Picture, Stroke, pairs

Named = Mapping[str, Numbers] | Numbers | None

COLOURS = ("map", "ink", "other", "rival", "first", "second")
MOST_POINTS = 100_000  # in one curve, or one set of dots
MOST_PIXELS = 2000  # along a side of a picture


def chart(curves: Named, dots: Named, pictures: Named, title: str, x_label: str) -> Figure:
    marks: Marks = {}
    key: dict[str, Readout] = {}
    for i, (name, points) in enumerate(_points("dots", dots).items()):
        colour = ("muted", *COLOURS[::-1])[i]
        marks[f"dots {name}"] = Stroke(points[:, None], colour, 4.5, opacity=0.8)
        key[name] = Readout("dots", colour)
    for i, (name, points) in enumerate(_points("curves", curves).items()):
        is_dashed = i % 2 == 1  # so that colour is not all that tells them apart
        marks[f"curve {name}"] = Stroke(points[None], COLOURS[i], 1.6, is_dashed)
        if name in key:
            raise refuse("each name", name, "used for curves or for dots, and not both")
        key[name] = Readout("dashed line" if is_dashed else "line", COLOURS[i])

    panels = _picture_panels(_named("pictures", pictures))
    if marks:
        x, y = np.vstack([np.reshape(mark[0], (-1, 2)) for mark in marks.values()]).T
        panels.insert(0, Panel(str(title), Axis.holding(x), Axis.holding(y), marks, str(x_label)))
    if not panels:
        raise ValueError("there is nothing to draw; give curves, dots or pictures")
    names = ", ".join([*key, *(panel.title for panel in panels if panel.title)])
    return Figure(f"A drawing of: {names}.", (), lambda: Frame(panels, key), "drawing")


def _named(kind: str, given: Named) -> dict[str, Array]:
    if given is None:
        return {}
    named = given if isinstance(given, Mapping) else {kind: given}
    if len(named) > len(COLOURS):
        raise refuse(kind, len(named), f"at most {len(COLOURS)} in number")
    return {str(name): floats(arrays.numbers(str(name), values)) for name, values in named.items()}


def _points(kind: str, given: Named) -> dict[str, Array]:
    found = {}
    for name, values in _named(kind, given).items():
        points = pairs(np.arange(len(values)), values) if values.ndim == 1 else values
        if points.shape[1:] != (2,) or len(points) > MOST_POINTS:
            raise ValueError(
                f"{name} must be heights, or rows such as np.column_stack([x, y]), and at most "
                f"{MOST_POINTS:,} of them; got shape {values.shape}"
            )
        found[name] = points
    return found


def _picture_panels(pictures: dict[str, Array]) -> list[Panel]:
    """All on the last one's scale of greys, so that they can be compared."""
    for name, pixels in pictures.items():
        if pixels.ndim != 2 or max(pixels.shape) > MOST_PIXELS:
            shape = f"of shape (height, width), with sides of at most {MOST_PIXELS:,}"
            raise refuse(name, pixels.shape, shape)
    panels, axis = [], Axis(0, 1, ticks=())
    for name, pixels in pictures.items():
        scale = [*pictures.values()][-1]
        ink = (scale.max() - pixels) / (np.ptp(scale) or 1)
        square = np.pad(ink, [(0, max(ink.shape) - side) for side in ink.shape])
        panels.append(Panel(name, axis, axis, {"picture": Picture(square, is_photograph=True)}))
    return panels
