"""Show a figure or an exercise, in a running notebook or in a page."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._inputs import Scalar, refuse
from ..drawing import Figure
from ..problems.answer_box import answer_box
from ..problems.coding import grade
from ..problems.exercises import Exercise, exercise

if TYPE_CHECKING:
    from ._widgets import LiveAnswer, LiveFigure

__all__ = ["ask", "explore", "grade"]

#: Set where there is no kernel to hold widgets: in the site's build, and in the browser.
BAKE = "COMPANION_BAKE"


@dataclass(frozen=True, repr=False)
class Baked:
    """Shows as plain HTML."""

    content: Figure | Exercise

    def _repr_html_(self) -> str:
        return self.content.html() if isinstance(self.content, Figure) else answer_box(self.content)

    def __repr__(self) -> str:
        return self.content.caption() if isinstance(self.content, Figure) else self.content.asks


def explore(figure: Figure, **values: Scalar) -> "LiveFigure | Baked":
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
    if os.environ.get(BAKE):
        return Baked(exercise(name))
    from ._widgets import LiveAnswer

    return LiveAnswer(exercise(name))
