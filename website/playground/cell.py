"""Run the reader's Python cell, inside Pyodide."""

import contextlib
import io
import json
import traceback
from collections.abc import Callable

import numpy as np
from pyodide.code import eval_code

import companion

FILENAME = "<cell>"
MAX_OUTPUT = 10_000  # characters


class OutputCutOff(BaseException):
    """Not an Exception, so that a reader's `except Exception` lets it end the loop."""


class Output(io.TextIOBase):
    def __init__(self, send: Callable[[str], None]) -> None:
        self.send, self.room = send, MAX_OUTPUT

    def write(self, text: str) -> int:
        if text and self.room > 0:
            self.send(text[: self.room])
        self.room -= len(text)
        if self.room < 0:
            raise OutputCutOff
        return len(text)


def run(code: str, request: str, send: Callable[[str], None]) -> str:
    """Send what the code prints, then its last value or its error. Returns a line for the page."""
    state, output = json.loads(request), Output(send)
    names = {name: getattr(companion, name) for name in companion.__all__}
    names |= state | {"points": np.array(state["points"], float), "np": np, "companion": companion}
    with (
        contextlib.suppress(OutputCutOff),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
    ):
        try:
            if (value := eval_code(code, names, filename=FILENAME)) is not None:
                print(value)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            frames = [
                f for f in traceback.extract_tb(error.__traceback__) if f.filename == FILENAME
            ]
            print(*traceback.format_list(frames), *traceback.format_exception_only(error), sep="")
    return f"Output cut off after {MAX_OUTPUT:,} characters." if output.room < 0 else "Finished."
