"""Typeset each page's mathematics with KaTeX while building, so that readers load no script.

sphinxcontrib-katex does this through a server, which it can try to reach before it listens.
"""

import json
import re
import subprocess
from html import escape
from xml.etree import ElementTree

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.writers.html5 import HTML5Translator

from checks.book import ROOT

SCRIPTS = {"_": ("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ"), "^": ("0123456789−⊤′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ′")}
RENDER = """
const formulas = JSON.parse(require("fs").readFileSync(0, "utf8"));
const render = ([tex, displayMode]) => require("katex").renderToString(tex, { displayMode });
console.log(JSON.stringify(formulas.map(render)));
"""


def typeset_page(_app: Sphinx, tree: nodes.document, page: str) -> None:
    found = [*tree.findall(nodes.math), *tree.findall(nodes.math_block)]
    formulas = json.dumps([(node.astext(), isinstance(node, nodes.math_block)) for node in found])
    done = subprocess.run(
        ["node", "-e", RENDER], input=formulas, cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise ExtensionError(f"{page} has mathematics that KaTeX cannot typeset:\n{done.stderr}")
    for node, html in zip(found, json.loads(done.stdout), strict=True):
        mathml = re.findall("<math.*</math>", html, re.DOTALL)[0]
        stop = _take_punctuation(node)
        node["html"], node["text"] = html + stop, in_one_line(mathml) + stop


def write(writer: HTML5Translator, node: nodes.Element) -> None:
    tag = "div" if isinstance(node, nodes.math_block) else "span"
    attributes = f'class="math" translate="no" data-text="{escape(node["text"])}"'
    writer.body.append(f"<{tag} {attributes}>{node['html']}</{tag}>")
    raise nodes.SkipNode


def in_one_line(mathml: str) -> str:
    """As plain text, for searching and for copying."""
    text = _as_text(ElementTree.fromstring(mathml))
    return " ".join(text.replace("𝑥", "x").split())


def _as_text(element: ElementTree.Element) -> str:
    tag, parts = element.tag.partition("}")[2], [_as_text(child) for child in element]
    whole = [part if re.fullmatch(r"[\w.]*", part) else f"({part})" for part in parts]
    match tag:
        case "annotation":
            return ""
        case "mo" if element.text in ("=", "+", "−", "≈", "→", "∈", "∼", "≤", "<", ">", "∣"):
            return f" {element.text} "
        case "mfrac":
            return "/".join(whole)
        case "msqrt":
            return "√" + "".join(whole)
        case "msub" | "munder":
            return parts[0] + _script(parts[1], "_")
        case "msup":
            return parts[0] + _script(parts[1], "^")
        case "msubsup":
            return parts[0] + _script(parts[1], "_") + _script(parts[2], "^")
        case "mover":
            return parts[0] + {"~": "\u0303", "^": "\u0302"}.get(parts[1], "")
        case "mtr" | "mtable":
            return " ".join(parts)
    return (element.text or "").replace("\u2061", " ") + "".join(parts)


def _script(text: str, mark: str) -> str:
    plain, small = SCRIPTS[mark]
    text = text.replace(" ", "")
    return text.translate(str.maketrans(plain, small)) if set(text) <= set(plain) else mark + text


def _take_punctuation(formula: nodes.Element) -> str:
    """Take the full stop or comma that follows it, so that no line can start with that."""
    siblings = formula.parent.children[formula.parent.index(formula) + 1 :]
    after = next((node for node in siblings if not isinstance(node, nodes.raw)), None)
    if not isinstance(after, nodes.Text) or not (stop := re.match(r"[.,;:?)]+", after)):
        return ""
    formula.parent.replace(after, nodes.Text(after[stop.end() :]))
    return stop[0]
