"""Check one page: its formulas, its stated numbers and its stored outputs, against one another."""

import inspect
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
import numpy as np

import companion

from . import solution, stored
from .book import is_data_cell
from .formulas.judge import Judge
from .formulas.reading import Item, read
from .formulas.scope import Scope
from .formulas.world import EXAMPLE, Data

MANUALS = ("README", "api", "bibliography", "notices")  # their numbers are versions and limits


@dataclass
class Verdict:
    problems: list[str]
    tally: Counter[str] = field(default_factory=Counter)
    excuses: list[str] = field(default_factory=list)
    #: If so there is one problem, and running the cells would only bury it.
    data_has_changed: bool = False


@cache
def check(path: Path) -> Verdict:
    try:
        scope = own_scope(path)
    except Exception as error:
        return Verdict([f"{path.name}: the cells down to its data cell stop with {error!r}"])
    judge = Judge(items(path), scope)
    problems = [*judge.problems()]
    if change := _change_of_data(path, judge, scope, problems):
        return Verdict([change], data_has_changed=True)
    if judge.tally:
        problems += [*_levels_not_in_the_text(judge), *solution.missing(path, judge, scope)]
    if path.suffix == ".ipynb":
        problems += stored.problems(path)
    quoted = {item.output for item in judge.items}
    for shown in judge.shown:
        is_tied = shown.meaning or shown.label in quoted
        judge.tally["tied outputs" if is_tied else "other outputs"] += 1
    return Verdict(problems, judge.tally, judge.excuses)


def items(path: Path) -> list[Item]:
    if path.suffix == ".md":
        found = [*read(path.read_text("utf-8"), path.name)]
        if path.stem == "api":
            found += [item for name, text in _docstrings() for item in read(f"# \n{text}", name)]
        return [item for item in found if not (path.stem in MANUALS and item.kind == "prose")]
    found = []
    for place, cell in _cells(path):
        if cell.cell_type != "code":
            found += read(cell.source, place)
            continue
        found += [Item("box", name, place) for name in re.findall(r"\bask\(.(.*?).\)", cell.source)]
        for output in cell.outputs:
            text = output.get("text") or output.get("data", {}).get("text/plain", "")
            found.append(Item("output", text, place))
    return found


def own_scope(path: Path) -> Scope:
    """The data and σ² that the page's data cell gives. A page with none has the book's example."""
    names: dict[str, Any] = {}
    for _, cell in _down_to_the_data(path):
        with chdir(path.parent):
            exec(re.sub(r"(?m)^[%!].*", "", cell.source), names)  # less IPython's own lines
    data = EXAMPLE
    if "points" in names:
        data = Data.of_points(names["points"])
    elif "digits" in names:
        data = Data.of_images(names["digits"])
    return Scope(data, float(names["sigma2"]) if "sigma2" in names else None)


def _change_of_data(path: Path, judge: Judge, scope: Scope, problems: list[str]) -> str | None:
    """One line, if the text is right by itself and only the data cell says otherwise."""
    cells = _down_to_the_data(path)
    level = judge.levels[0] if judge.levels and scope.sigma2 is not None else scope.sigma2
    if not cells or (not problems and level == scope.sigma2):
        return None
    start = f"{cells[-1][0]}: the data cell"
    if level != scope.sigma2:
        return f"{start} has σ² = {scope.sigma2:g}, but the text starts from σ² = {level:g}."
    books = Data.of_images(companion.load_digits()) if scope.data.digits else EXAMPLE
    text = [item for item in judge.items if item.kind != "output"]
    text_problems = [*Judge(text, scope).problems()]
    if len([*Judge(text, Scope(books, level)).problems()]) < len(text_problems):
        return (
            f"{start} has changed, but the text is still about the book's own data. Put it back, "
            "or for another edition change companion/example.py too, to have each number listed."
        )
    return None


def _levels_not_in_the_text(judge: Judge) -> Iterator[str]:
    known = [*judge.levels, judge.scope.sigma2 or np.nan]
    places = {shown.sigma2: shown.place for shown in judge.shown if shown.sigma2 is not None}
    for level, place in places.items():
        if not np.isclose(level, known, rtol=1e-4).any():
            yield f"{place}: the output is for σ² = {level:.5g}, which the text never sets"


def _cells(path: Path) -> list[tuple[str, Any]]:
    cells = nbformat.read(path, as_version=4).cells if path.suffix == ".ipynb" else []
    return [(f"{path.name}, cell {number}", cell) for number, cell in enumerate(cells, start=1)]


def _down_to_the_data(path: Path) -> list[tuple[str, Any]]:
    code = [(place, cell) for place, cell in _cells(path) if cell.cell_type == "code"]
    ends = (i + 1 for i, (_, cell) in enumerate(code) if is_data_cell(cell.source))
    return code[: next(ends, 0)]


def _docstrings() -> Iterator[tuple[str, str]]:
    """What the reference page shows."""
    for name in companion.__all__:
        thing = getattr(companion, name)
        if inspect.isclass(thing) or inspect.isfunction(thing):
            members = {f"{name}.{key}": getattr(thing, key) for key in vars(thing) if key[0] != "_"}
            for place, member in {name: thing, **members}.items():
                words = (inspect.getdoc(member) or "").partition(">>>")[0]
                yield f"the docstring of {place}", words
