"""Let a chapter read as an article, and write what the page needs to edit or save its notebook."""

import ast
import json
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from checks.book import is_data_cell, notebooks


def mark_plumbing(_app: Sphinx, tree: nodes.document, _page: str) -> None:
    """The style sheet hides imports, the data and bare calls of `explore` until a reader edits."""
    has_data = False
    for cell in tree.findall(nodes.container):
        if "cell" in cell["classes"] and (code := cell.next_node(nodes.literal_block)):
            if not has_data and is_data_cell(code.astext()):
                has_data = True
                cell["classes"] += ["plumbing", "data"]
            cell["classes"] += _classes(code.astext())
            for picture in cell.findall(nodes.image):  # or a screen reader is given its file name
                picture.setdefault("alt", "The picture that the code above draws")


def _classes(source: str) -> list[str]:
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # an IPython magic
        return []
    if all(isinstance(line, ast.Import | ast.ImportFrom) for line in statements):
        return ["plumbing"]
    match statements:
        case [ast.Assign(value=ast.Call(ast.Name("as_points")))]:
            return ["plumbing"]
        case [ast.Expr(ast.Call(ast.Name("explore" | "ask" as called)))]:
            return ["plumbing", "shown", "box"] if called == "ask" else ["plumbing", "shown"]
    return []


def write_notebooks(assets: Path) -> None:
    """Each as a script, which a page can load even from a file."""
    (assets / "notebooks").mkdir(exist_ok=True)
    for notebook in notebooks():
        script = f"window.NOTEBOOK = {json.dumps(notebook.read_text('utf-8'))};"
        (assets / "notebooks" / f"{notebook.stem}.js").write_text(script, "utf-8")


def anchor_in_jupyterlab(heading: str) -> str:
    """The chapters' links name a section this way, so that they work there and on the site."""
    return heading.replace(" ", "-")
