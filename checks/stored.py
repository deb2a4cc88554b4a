"""What nbval takes on trust about a stored notebook."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat

from checks.book import listed_pages

MAX_BYTES = 200_000
LINK = re.compile(r"\]\(([\w-]+)\.(?:ipynb|md)")
EXEMPTION = re.compile(r"nbval[-_]|raises-exception|skip-execution", re.IGNORECASE)
BOOK_ONLY = re.compile(r"```\{|^:::|\{\w+\}`|^\(\S+\)=$|\\(?:mat|E)\b", re.MULTILINE)


def problems(path: Path) -> Iterator[str]:
    if path.stat().st_size >= MAX_BYTES:
        yield f"{path.name} has over {MAX_BYTES} bytes; `make refresh` removes saved widget state"
    listed = listed_pages(path.parent.parent)
    for number, cell in enumerate(nbformat.read(path, as_version=4).cells, start=1):
        place = f"{path.name}, cell {number}"
        if cell.cell_type != "code":
            if markup := BOOK_ONLY.search(cell.source):
                yield f"{place}: {markup[0]} shows raw in JupyterLab and on GitHub"
            for page in LINK.findall(cell.source):
                if f"chapters/{page}" not in listed:
                    yield f"{place} links to {page}, which is missing from _toc.yml"
            continue
        if cell.source.strip() and not cell.execution_count:  # nbval would compare nothing
            yield f"{place} was not run; run all cells, or `make refresh`"
        if any(output.output_type == "error" for output in cell.outputs):
            yield f"{place} holds an error"
        if EXEMPTION.search(" ".join([cell.source, *cell.metadata.get("tags", [])])):
            yield f"{place} is exempt from comparison"
        if "explore(" in cell.source and not any(
            "image/png" in output.get("data", {}) for output in cell.outputs
        ):
            yield f"{place} has no still of its figure; run `make refresh`"
