"""Run the reader's cells, inside Pyodide."""

import ast
import builtins
import contextlib
import io
import json
import linecache
import os
import symtable
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import folder  # type: ignore[import-not-found]
import numpy as np

from companion.beyond import sample_images
from companion.drawing import Figure
from companion.explore import BAKE, Baked

MAX_OUTPUT = 10_000  # characters that a cell may print, and again for its result
MAX_DISPLAYED = 30
NOT_HERE = {"matplotlib", "PIL", "sklearn", "scipy", "pandas", "ipywidgets", "IPython"}

#: Takes the kind of output ("text", "error", "note", "latex", "html", "frames" or "file")
#: and its text.
Send = Callable[[str, str], None]

os.environ[BAKE] = "1"
HERE = Path(__file__).resolve().parent
sample_images.read_digits = lambda: np.load(HERE / "digits.npy")
sample_images.read_photograph = lambda: np.load(HERE / "photograph.npy")
names: dict[str, Any] = {}
#: Each name that was never set for want of a package, and that package.
wanting: dict[str, str] = {}


class Printed(io.TextIOBase):
    """Past its limit it drops what it is given, and the cell runs on."""

    def __init__(self, send: Send) -> None:
        self.send, self.left = send, MAX_OUTPUT

    def write(self, text: str) -> int:
        if text and self.left > 0:
            self.send("text", text[: self.left])
        if 0 <= self.left < len(text):  # this is the text that passes the limit
            self.send("note", f"The rest is left out, after {MAX_OUTPUT:,} characters.")
        self.left -= len(text)
        return len(text)


class Displayed:
    """What `display` is here. Past its limit it drops what it is given, and the cell runs on."""

    def __init__(self, send: Send) -> None:
        self.send, self.count = send, 0

    def __call__(self, *values: object) -> None:
        for value in values:
            self.count += 1
            if self.count <= MAX_DISPLAYED:
                _show(value, self.send)
            elif self.count == MAX_DISPLAYED + 1:
                self.send("note", f"The rest is left out, after {MAX_DISPLAYED} results.")


def restart(prelude: str, files: Any) -> None:
    folder.start_with(files.to_py())
    names.clear()
    wanting.clear()
    names["__name__"] = "__main__"
    exec(prelude, names)


def run(code: str, title: str, send: Send) -> str:
    """Send what the code prints, then its last value or its error.

    Returns "ran", "failed", or "lacking" if some lines need a package that the browser lacks.
    """
    filename, printed, outcome = f"<{title}>", Printed(send), "ran"
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    vars(builtins).update(input=_no_input, display=Displayed(send))
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            statements = ast.parse(code, filename).body
            skipped: dict[str, list[int]] = {}
            for statement in statements:
                is_shown = statement is statements[-1] and not code.rstrip().endswith(";")
                if package := _run_unless_lacking(statement, filename, send if is_shown else None):
                    skipped.setdefault(package, []).append(statement.lineno)
        except BaseException as error:
            send("error", _readers_part(error))
            return "failed"
    for name, contents in folder.newly_written():
        send("file", json.dumps([name, contents]))
    for package, lines in skipped.items():
        send("note", _lacking(package, lines))
        outcome = "lacking"
    return outcome


def _run_unless_lacking(statement: ast.stmt, filename: str, send: Send | None) -> str | None:
    """Run it, and show its value if there is a `send`. Returns any package that it lacks."""
    try:
        if send and isinstance(statement, ast.Expr):
            _show(eval(compile(ast.Expression(statement.value), filename, "eval"), names), send)
        else:
            exec(compile(ast.Module([statement], []), filename, "exec"), names)
        return None
    except (ImportError, NameError) as error:
        missing = (error.name or "").partition(".")[0]
        package = wanting.get(missing) if isinstance(error, NameError) else missing
        if package not in NOT_HERE:
            raise
    # What it would have set must not keep an older value, or one from half of a loop.
    for name in _names_set_by(statement):
        names.pop(name, None)
        wanting[name] = package
    return package


def _names_set_by(statement: ast.stmt) -> list[str]:
    table = symtable.symtable(ast.unparse(statement), "", "exec")
    return [s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()]


def _lacking(package: str, lines: list[int]) -> str:
    which = f"Line {lines[0]}" if len(lines) == 1 else f"Lines {', '.join(map(str, lines))}"
    note = f"{which} did not run, since the browser has no {package}. Jupyter has it."
    if package == "matplotlib":
        note += " To plot here, use draw, from companion.explore."
    return note


def _show(value: object, send: Send) -> None:
    if isinstance(value, Baked) and isinstance(figure := value.content, Figure):
        send("html", figure.html(still=True))  # at once; its other frames take a moment
        send("frames", figure.frame_table())
    elif isinstance(value, Baked):
        send("html", value._repr_html_())
    elif hasattr(type(value), "_repr_latex_"):
        latex = value._repr_latex_().strip("$")  # type: ignore[attr-defined]
        send("latex", json.dumps([latex, repr(value)]))
    elif value is not None:
        Printed(send).write(f"{value!r}\n")


def _readers_part(error: BaseException) -> str:
    """The error with the reader's own lines, and none of the package's."""
    if hasattr(error, "_render_traceback_"):  # it has its own words, as in Jupyter
        return "\n".join(error._render_traceback_())
    frames = traceback.extract_tb(error.__traceback__)
    lines = [
        f"{frame.filename.strip('<>')}, line {frame.lineno}: {frame.line}\n"
        for frame in frames
        if frame.filename.startswith("<Cell")
    ]
    lines = lines[-5:] + traceback.format_exception_only(error)
    if isinstance(error, FileNotFoundError):
        lines.append(
            "Hand it over with “Add a file”. Files are kept only until you leave the page."
        )
    return "".join(lines)[:MAX_OUTPUT]


def _no_input(_prompt: object = "") -> str:
    raise RuntimeError("input() cannot ask for anything here. Put the value in the cell instead.")
