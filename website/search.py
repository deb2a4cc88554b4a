"""List the text of each section of the book, for `search.js` to search.

Sphinx's own search lists whole pages, drops numbers and indexes TeX's command names.
"""

import json
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from checks.book import listed_pages

REFERENCE = ("api", "bibliography", "notices")
_pages: dict[str, list[dict[str, object]]] = {}


def collect(_app: Sphinx, tree: nodes.document, page: str) -> None:
    parts = [*tree.findall(_is_part)]
    _pages[page] = [
        {
            "chapter": _title(parts[0]),
            "title": _title(part),
            "text": " ".join("".join(map(_text, part.children[1:])).split()),
            "page": f"{page}.html",
            "anchor": (part["ids"] or part[0]["ids"])[0],
            "reference": Path(page).name in REFERENCE,
        }
        for part in parts
    ]


def write_index(assets: Path) -> None:
    sections = [section for page in listed_pages() for section in _pages[page]]
    script = f"window.SECTIONS = {json.dumps(sections, ensure_ascii=False)};"
    (assets / "sections.js").write_text(script, "utf-8")


def _is_part(node: nodes.Node) -> bool:
    """A section, or an entry of the reference page."""
    return isinstance(node, nodes.section) or (
        isinstance(node, addnodes.desc) and bool(node[0]["ids"])
    )


def _title(part: nodes.Element) -> str:
    return _text(part[0].next_node(addnodes.desc_name) or part[0]).strip()


def _text(node: nodes.Node) -> str:
    """What a reader sees of it, less figures, outputs and the parts within it."""
    if isinstance(node, nodes.Text):
        return node.astext()
    hidden = {"plumbing", "cell_output"} & set(node["classes"])
    if hidden or isinstance(node, nodes.raw | nodes.comment) or _is_part(node):
        return ""
    text = node.get("text") or "".join(map(_text, node.children))
    return text if isinstance(node, nodes.Inline) else f"{text} "
