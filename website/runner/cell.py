"""Run the reader's cells, inside Pyodide."""

import contextlib
import io
import linecache
import os
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
from pyodide.code import eval_code

import companion.beyond.digits
from companion.drawing import Figure
from companion.explore import BAKE, Baked

MAX_OUTPUT = 10_000  # characters that a cell may print, and again for its result
NOT_HERE = {"matplotlib", "PIL", "sklearn", "scipy", "pandas", "ipywidgets", "IPython"}

#: Takes the kind of output ("text", "error", "note", "latex", "html" or "frames") and its text.
Send = Callable[[str, str], None]

os.environ[BAKE] = "1"
companion.beyond.digits.read_digits = lambda: np.load("digits.npy")
names: dict[str, Any] = {}


class Printed(io.TextIOBase):
    """Past its limit it drops what it is given, and the cell runs on."""

    def __init__(self, send: Send) -> None:
        self.send, self.room = send, MAX_OUTPUT

    def write(self, text: str) -> int:
        if text and self.room > 0:
            self.send("text", text[: self.room])
        if self.room >= 0 > self.room - len(text):
            self.send("note", f"The rest is left out, after {MAX_OUTPUT:,} characters.")
        self.room -= len(text)
        return len(text)


def forget() -> None:
    names.clear()


def run(code: str, title: str, send: Send) -> str:
    """Send what the code prints, then its last value or its error.

    Returns "ran", "failed", or "lacking" if it needs a package that the browser does not have.
    """
    filename, printed = f"<{title}>", Printed(send)
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    names.update(__name__="__main__", input=_no_input, display=lambda value: _show(value, send))
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            _show(eval_code(code, names, filename=filename, dedent=False), send)
        except BaseException as error:
            package = (getattr(error, "name", None) or "").partition(".")[0]
            if isinstance(error, ImportError) and package in NOT_HERE:
                send(
                    "note",
                    f"This cell needs {package}, which the browser lacks. Run it in Jupyter.",
                )
                return "lacking"
            send("error", _readers_part(error))
            return "failed"
    return "ran"


def _show(value: object, send: Send) -> None:
    if isinstance(value, Baked) and isinstance(figure := value.content, Figure):
        send("html", figure.html(still=True))  # at once; its other frames take a moment
        send("frames", figure.frame_table())
    elif isinstance(value, Baked):
        send("html", value._repr_html_())
    elif hasattr(type(value), "_repr_latex_"):
        send("latex", value._repr_latex_().strip("$"))  # type: ignore[attr-defined]
    elif value is not None:
        Printed(send).write(f"{value!r}\n")


def _readers_part(error: BaseException) -> str:
    """The error with the reader's own lines, and none of the package's."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [
        f"{frame.filename.strip('<>')}, line {frame.lineno}: {frame.line}\n"
        for frame in frames
        if frame.filename.startswith("<Cell")
    ]
    return "".join(lines[-5:] + traceback.format_exception_only(error))[:MAX_OUTPUT]


def _no_input(_prompt: object = "") -> str:
    raise RuntimeError("input() cannot ask for anything here. Put the value in the cell instead.")
