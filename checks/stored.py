"""What nbval takes on trust about a stored notebook."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat

from website.book import listed_pages

MAX_BYTES = 150_000
EXEMPTION = re.compile(r"nbval[-_]|raises-exception|skip-execution", re.IGNORECASE)
BOOK_ONLY = re.compile(r"```\{|^:::|\{\w+\}`|^\(\S+\)=$|\\(?:mat|E)\b", re.MULTILINE)


def problems(path: Path, root: Path) -> Iterator[str]:
    if path.relative_to(root).with_suffix("").as_posix() not in listed_pages(root):
        yield f"{path.name} is missing from _toc.yml"
    if path.stat().st_size >= MAX_BYTES:
        yield f"{path.name} has {path.stat().st_size} bytes; the limit is {MAX_BYTES}"
    executed = 0
    for number, cell in enumerate(nbformat.read(path, as_version=4).cells, start=1):
        place = f"{path.name}, cell {number}"
        if cell.cell_type != "code":
            if markup := BOOK_ONLY.search(cell.source):
                yield f"{place}: {markup[0]} shows raw in JupyterLab and on GitHub"
            continue
        executed += 1
        if cell.execution_count != executed:  # nbval compares nothing in a cell with no count
            yield f"{place} was not run, or not in order; run `make refresh`"
        if EXEMPTION.search(" ".join([cell.source, *cell.metadata.get("tags", [])])):
            yield f"{place} is exempt from comparison"
        if "explore(" in cell.source and not any(
            "image/png" in output.get("data", {}) for output in cell.outputs
        ):
            yield f"{place} has no still of its figure; run `make refresh`"
