"""Changes to a kernel that nobody watches, so that its outputs are whole and can be compared."""

import hashlib
import os
from collections.abc import Iterator
from html import escape
from typing import Any

import ipywidgets
import numpy as np
from IPython.display import display

from companion.explore import BAKE

STILL = "The controls of this cell work in a running notebook, such as JupyterLab."


def load_ipython_extension(shell: Any) -> None:
    # What would go into a widget is shown in the cell instead, once.
    ipywidgets.Output.__enter__ = lambda _: None
    ipywidgets.Output.__exit__ = lambda *_: None
    ipywidgets.widgets.interaction.clear_output = lambda **_: None
    ipywidgets.Widget._ipython_display_ = _show_note

    # nbval skips pictures but compares text, and an object's address differs on every run.
    if not os.environ.get(BAKE):  # the build compares nothing, and this import is slow
        import matplotlib.figure

        matplotlib.figure.Figure.__repr__ = _describe  # type: ignore[method-assign]
    as_text = shell.display_formatter.formatters["text/plain"]
    as_text.for_type(object, lambda thing, printer, _: printer.text(f"<{type(thing).__name__}>"))

    # IPython looks for a closing semicolon in its history, and nbval keeps none.
    def heed_semicolon(cell: Any) -> None:
        source = shell.transform_cell(cell.raw_cell)
        shell.displayhook.quiet = lambda: shell.displayhook.semicolon_at_end_of_expression(source)

    shell.events.register("pre_run_cell", heed_semicolon)


def _show_note(widget: Any) -> None:
    note = STILL
    if isinstance(widget, ipywidgets.interactive) and widget.kwargs:
        values = ", ".join(f"{name}={value!r}" for name, value in widget.kwargs.items())
        note = f"This is shown at {values}. {STILL}"
    display({"text/plain": note, "text/html": f"<p><em>{escape(note)}</em></p>"}, raw=True)


def _describe(figure: Any) -> str:
    """A digest of what it plots. Its pixels would differ with the fonts and the version."""
    parts = (part for axes in figure.axes for part in _plotted(axes))
    texts = [part if isinstance(part, str) else _rounded(part) for part in parts]
    return f"<A picture, with digest {hashlib.sha256(repr(texts).encode()).hexdigest()[:12]}>"


def _plotted(axes: Any) -> Iterator[Any]:
    yield from (axes.get_title(), axes.get_title("left"), axes.get_xlabel(), axes.get_ylabel())
    yield from (axes.get_xscale(), axes.get_yscale(), axes.get_xlim(), axes.get_ylim())
    legend = axes.get_legend()
    yield from (text.get_text() for text in [*axes.texts, *(legend.texts if legend else [])])
    yield from (line.get_xydata() for line in axes.lines)
    yield from (image.get_array() for image in axes.images)
    for patch in axes.patches:
        yield patch.get_patch_transform().transform(patch.get_path().vertices)
    for group in axes.collections:
        yield group.get_offsets()
        yield group.get_array() if group.get_array() is not None else ""
        if hasattr(group, "U"):  # arrows, whose outlines depend on the picture's size
            yield from (group.U, group.V)
        else:
            yield from (path.vertices for path in group.get_paths())


def _rounded(values: Any) -> str:
    """To five digits, with rounding error as 0. The odd factor settles ties alike everywhere."""
    numbers: Any = np.ma.filled(np.ma.asarray(values, float), np.nan).ravel()
    largest = np.abs(numbers[np.isfinite(numbers)]).max(initial=0)
    numbers = np.where(np.abs(numbers) < 1e-12 * largest, 0, numbers)
    return " ".join(f"{number:.5g}" for number in 1.00001234567 * numbers)
