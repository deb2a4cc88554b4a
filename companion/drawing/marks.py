"""What a panel holds: strokes, labels and pictures, in the data's coordinates."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._inputs import Array, Scalar
from ..display.typeset import decimal

#: Each colour on a light page and on a dark one. Each means one thing throughout: "first" to
#: "sixth" are the principal directions, "map" is the best linear map, "other" is any other linear
#: map, "rival" is the posterior mean, and "muted" is noise, or a line for reference.
PALETTE = {
    "ink": ("#1c2330", "#e8eaee"),
    "muted": ("#626b7a", "#a3abb8"),
    "grid": ("#e2e5ea", "#30363f"),
    "wash": ("#f5f6f8", "#1e232a"),
    "paper": ("#ffffff", "#15181d"),
    "map": ("#8434b8", "#d2a2ff"),
    "other": ("#c4161c", "#ff8a80"),
    "rival": ("#0a7a55", "#56d4a4"),
    "first": ("#0b62c4", "#6db3ff"),
    "second": ("#b34d00", "#ffa657"),
    "third": ("#c01c6b", "#ff8fc0"),
    "fourth": ("#6b6b00", "#d4d45a"),
    "fifth": ("#00717f", "#5fd3e0"),
    "sixth": ("#7a4b35", "#d9b39c"),
}
Colour = str  # a name in PALETTE
Align = Literal["left", "center", "right"]


class Stroke(NamedTuple):
    """Lines drawn with one pen. `points` has shape (lines, vertices, 2); a lone vertex is a dot."""

    points: Array
    colour: Colour
    width: float = 2
    dashed: bool = False
    opacity: float = 1
    filled: bool = False
    #: A name that `labelled` writes beside it, wherever there is room.
    label: str = ""


class Label(NamedTuple):
    """Text whose middle is `nudge` pixels right of and above a point, or starts or ends there."""

    point: ArrayLike
    text: str
    colour: Colour = "muted"
    align: Align = "center"
    nudge: tuple[float, float] = (0, 0)


class Picture(NamedTuple):
    """Pixels with ink from 0 to 1, the top row first. It fills its panel."""

    ink: Array
    #: If so it stays dark ink on white, on a dark page too.
    is_photograph: bool = False


Mark = Stroke | Label | Picture
Marks = dict[str, Mark]


def curve(x: ArrayLike, y: ArrayLike, colour: Colour, **pen: Any) -> Stroke:
    return Stroke(pairs(x, y)[None], colour, **pen)


def guide(x: ArrayLike, y: ArrayLike, colour: Colour = "muted", label: str = "") -> Stroke:
    """A thin dashed line, for reference."""
    return curve(x, y, colour, width=1.2, dashed=True, label=label)


def outline(points: Array, colour: Colour, **pen: Any) -> Stroke:
    return Stroke(np.concatenate([points, points[:1]])[None], colour, **pen)


def dots(points: ArrayLike, colour: Colour, width: float = 9, **pen: Any) -> Stroke:
    return Stroke(np.asarray(points, dtype=float).reshape(-1, 1, 2), colour, width, **pen)


def links(starts: ArrayLike, ends: ArrayLike, colour: Colour, **pen: Any) -> Stroke:
    """A straight line from each start to its end."""
    return Stroke(np.stack(np.broadcast_arrays(starts, ends), axis=1), colour, **pen)


def arrows(starts: Array, ends: Array, colour: Colour, *, head: float, **pen: Any) -> Stroke:
    """Like `links`, with a head of the given length, or half the arrow if that is less."""
    shafts = ends - starts
    back = shafts * (head / np.maximum(np.hypot(*shafts.T), 2 * head or 1))[:, None]
    side = back[:, ::-1] * (0.45, -0.45)
    vertices = [starts, ends, ends - back + side, ends, ends - back - side]
    return Stroke(np.stack(vertices, axis=1), colour, **pen)


def circle(sides: int) -> Array:
    turns = np.linspace(0, 2 * np.pi, sides + 1)
    return pairs(np.cos(turns), np.sin(turns))


def pairs(x: ArrayLike, y: ArrayLike) -> Array:
    points = np.empty((*np.broadcast(x, y).shape, 2))
    points[..., 0], points[..., 1] = x, y
    return points


def signed(value: Scalar, digits: int | None = None) -> str:
    """A decimal with a true minus sign."""
    return true_signs(decimal(value, digits))


def briefly(value: Scalar) -> str:
    """Three digits, which the eye can follow as a slider moves, or else its whole part."""
    size = abs(float(value))
    return signed(value, len(str(int(size))) if 1000 <= size < 1e6 else 3)


def true_signs(text: str) -> str:
    return text.replace("-", "−").replace("e+", "e")
