"""Run a notebook's cells in this process, in the shell that a Jupyter kernel uses."""

import os
from functools import cache
from unittest import mock

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from companion.explore import BAKE


def code_cells(notebook):
    """The source of each, by the cell's id."""
    cells = nbformat.read(notebook, as_version=4).cells
    return {cell.id: cell.source for cell in cells if cell.cell_type == "code"}


@cache
def _shell():
    return InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))


def run(sources):
    """The value that each cell ends with, from a clean start. An error in a cell is raised."""
    shell = _shell()
    for name in shell.user_ns.keys() - shell.user_ns_hidden.keys():
        del shell.user_ns[name]
    values = []
    with mock.patch.dict(os.environ, {BAKE: "1"}):
        for source in sources:
            outcome = shell.run_cell(source)
            outcome.raise_error()
            values.append(outcome.result)
    return values
