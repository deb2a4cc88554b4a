"""Show a figure or an exercise, in a running notebook or in a page."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._inputs import Scalar, refuse
from ..drawing import Figure
from ..problems.answer_box import answer_box
from ..problems.exercises import exercise
from ..problems.grading import grade
from ._data_cell import as_points

if TYPE_CHECKING:
    from ._widgets import LiveAnswer, LiveFigure

__all__ = ["as_points", "ask", "explore", "grade"]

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
    if figure.name == "absent":
        return figure  # which shows as one line
    if os.environ.get(BAKE):
        return Baked(figure.at(**values))
    from ._widgets import LiveFigure

    return LiveFigure(figure.at(**values))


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
