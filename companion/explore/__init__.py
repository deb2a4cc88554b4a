"""Show a figure or an exercise, in a running notebook or in a page."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._inputs import Scalar, refuse
from ..drawing import Figure
from ..drawing.chart import Named, chart
from ..problems.answer_box import answer_box
from ..problems.exercises import exercise
from ..problems.grading import grade
from ._data_cell import as_points

if TYPE_CHECKING:
    from ._widgets import LiveAnswer, LiveFigure, Still

__all__ = ["as_points", "ask", "draw", "explore", "grade"]

#: Set where there is no kernel to hold widgets: in the site's build, and in the browser.
BAKE = "COMPANION_BAKE"


@dataclass(frozen=True, repr=False)
class Baked:
    """Shows as plain HTML."""

    #: A figure, or the name of an exercise.
    content: Figure | str

    def _repr_html_(self) -> str:
        if isinstance(self.content, Figure):
            return self.content.html()
        return answer_box(exercise(self.content), self.content)

    def __repr__(self) -> str:
        if isinstance(self.content, Figure):
            return self.content.caption()
        return exercise(self.content).asks


def explore(figure: Figure, **values: Scalar) -> "LiveFigure | Baked | Figure":
    """Show a figure with its sliders. In a notebook they are ipywidgets, in `.sliders` by name.

    Args:
        figure: one of `companion.figures`.
        values: where the sliders start, by name, on a stop or not.

    >>> from companion import figures
    >>> from companion.explore import explore
    >>> live = explore(figures.gains(), sigma2=7)
    >>> live.sliders["sigma2"].value = 4
    >>> live.frame().readouts["Total loss"].text
    '2.8'
    """
    if not isinstance(figure, Figure):
        raise refuse("figure", figure, "a Figure, such as figures.gains()")
    if figure.is_absent:
        return figure  # which shows as one line
    if os.environ.get(BAKE):
        return Baked(figure.at(**values))
    from ._widgets import LiveFigure

    return LiveFigure(figure.at(**values))


def draw(
    curves: Named = None,
    *,
    dots: Named = None,
    pictures: Named = None,
    title: str = "",
    x_label: str = "",
) -> "Still | Baked":
    """Draw your own curves, dots and pictures, as the last line of a cell, in a page or a notebook.

    Each argument is one array, or a dict of up to six by name.

    Args:
        curves: heights, or rows of (x, y), to be joined by lines. Up to 100,000 points in each.
        dots: the same, as dots.
        pictures: greys of shape (height, width), all shown on the last one's range.
        title: over the curves and the dots.
        x_label: under them.

    >>> from companion import POINTS
    >>> from companion.explore import draw
    >>> drawn = draw({"squares": [0, 1, 4, 9]}, dots={"clean": POINTS})
    """
    figure = chart(curves, dots, pictures, title, x_label)
    if os.environ.get(BAKE):
        return Baked(figure)
    from ._widgets import Still

    return Still(figure)


def ask(name: str) -> "LiveAnswer | Baked":
    """Show a box that checks the reader's answer to the exercise of this name.

    >>> from companion.explore import ask
    >>> ask("gain")
    <A box for the answer: Gain g₁>
    """
    exercise(name)  # which refuses an unknown name
    if os.environ.get(BAKE):
        return Baked(name)
    from ._widgets import LiveAnswer

    return LiveAnswer(name)
