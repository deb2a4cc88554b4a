"""A figure: sliders, and a function from their values to panels and readouts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import product
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from .._inputs import Scalar, positive, refuse
from . import page, svg
from .frame import Frame, Slider

if TYPE_CHECKING:
    import matplotlib.figure
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class Figure:
    """What the functions in `companion.figures` return. `explore` shows one with its sliders.

    Its methods take any slider's value by name, on a stop or not: `sigma2=4`.
    """

    #: What the figure shows, for a reader who cannot see it.
    description: str
    sliders: tuple[Slider, ...]
    draw: Callable[..., Frame]
    name: str = "figure"

    @classmethod
    def absent(cls, reason: str) -> "Figure":
        """In place of one that the data does not suit. `explore` shows the reason."""

        def draw() -> Frame:
            raise ValueError(reason)

        return cls(reason, (), draw, "absent")

    @property
    def is_absent(self) -> bool:
        return self.name == "absent"

    def frame(self, **values: Scalar) -> Frame:
        """The panels and the readouts at one setting."""
        return self.draw(**{slider.name: slider.start for slider in self.at(**values).sliders})

    def at(self, **values: Scalar) -> "Figure":
        """The same figure, with its sliders starting at these values."""
        if self.is_absent:
            return self
        names = [slider.name for slider in self.sliders]
        if unknown := values.keys() - names:
            allowed = f"one of this figure's sliders: {', '.join(names)}"
            raise refuse("each setting", unknown.pop(), allowed)
        sliders = (s.starting_at(values[s.name]) if s.name in values else s for s in self.sliders)
        return replace(self, sliders=tuple(sliders))

    def plot(
        self, ax: "Axes | Iterable[Axes | None] | None" = None, **values: Scalar
    ) -> "matplotlib.figure.Figure":
        """Draw with matplotlib, in the data's coordinates and the current style.

        Args:
            ax: your own axes, one for each panel, with None for a panel to leave out. By default
                a new figure is made, with the readouts under it.

        >>> from companion import figures
        >>> drawn = figures.gains().plot(sigma2=4)
        >>> drawn.axes[1].get_title(loc="left")
        'Best gain'
        """
        from .plot import plot  # matplotlib is slow to import, and absent from the browser

        figure = self.at(**values)
        return plot(figure.frame().panels, figure.caption(), ax)

    def save(self, path: str | PathLike[str], *, dpi: float = 200, **values: Scalar) -> None:
        """Write a .svg, .pdf or .png picture, or a .html page with working sliders.

        The page is whole in itself, for a course's site or for use offline. `dpi` is the
        resolution of a .png.
        """
        figure, suffix = self.at(**values), Path(path).suffix.lower()
        if suffix == ".html":
            title = figure.frame().panels[0].title
            Path(path).write_text(page.whole_page(title, figure.html()), "utf-8")
        elif suffix in (".svg", ".pdf", ".png"):
            figure.plot().savefig(Path(path), dpi=positive("dpi", dpi))
        else:
            raise refuse("path", str(path), "a file name that ends in .svg, .pdf, .png or .html")

    def html(self, *, still: bool = False) -> str:
        """The figure under native sliders, for a page with no kernel. A `still` has one frame."""
        drawing = svg.markup(self.frame(), self.description)
        return page.baked(self.name, self.sliders, drawing, "" if still else self.frame_table())

    def frame_table(self) -> str:
        """The frame for each combination of stops, with the last slider changing fastest."""
        names = [slider.name for slider in self.sliders]
        settings = product(*(slider.stops for slider in self.sliders))
        frames = [self.draw(**dict(zip(names, values, strict=True))) for values in settings]
        return page.frame_table(self.sliders, frames)

    def caption(self) -> str:
        """The starting values, and under them the readouts."""
        settings = (f"{slider.label}: {slider.text(slider.start)}" for slider in self.sliders)
        readouts = (f"{name}: {readout.text}" for name, readout in self.frame().readouts.items())
        return "    ".join(settings) + "\n" + "    ".join(readouts)

    def __repr__(self) -> str:
        if self.is_absent:
            return self.description
        settings = ", ".join(f"{slider.name}={slider.start:g}" for slider in self.sliders)
        return f"<{self.name} at {settings}: show it with explore() or .plot()>"
