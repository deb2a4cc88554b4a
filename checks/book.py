"""Where the book's pages are, and which cell of a chapter holds its data."""

import re
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent
SITE = ROOT / "_build" / "html"
FIGURE_CALL = re.compile(r"explore\(figures\.(\w+)")


def listed_pages(root: Path = ROOT) -> list[str]:
    """The pages of `_toc.yml` in reading order, as paths with no suffix."""
    toc = yaml.safe_load((root / "_toc.yml").read_text("utf-8"))
    return [
        toc["root"],
        *(page["file"] for part in toc.get("parts", []) for page in part["chapters"]),
    ]


def page_files(root: Path = ROOT) -> list[Path]:
    """The file of each listed page. A reader's own notebooks are no part of the book."""
    paths = (
        root / f"{page}{suffix}" for page in listed_pages(root) for suffix in (".ipynb", ".md")
    )
    return [path for path in paths if path.exists()]


def notebooks(root: Path = ROOT) -> list[Path]:
    return [path for path in page_files(root) if path.suffix == ".ipynb"]


def placed_figures() -> list[tuple[str, int, str]]:
    """Each figure's chapter, its position there, and its name."""
    return [
        (notebook.stem, position, name)
        for notebook in notebooks()
        for position, name in enumerate(FIGURE_CALL.findall(notebook.read_text("utf-8")))
    ]


def is_data_cell(source: str) -> bool:
    """Whether it sets `points`, `digits` or `sigma2`. A chapter's first such cell is its data."""
    return bool(re.search(r"^(points|digits|sigma2) *=(?!=)", source, re.MULTILINE))
