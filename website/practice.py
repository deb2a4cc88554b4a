"""The Practice page: each variant is a small script, so the page needs no Python and no server."""

import json
import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from checks.book import listed_pages
from companion.problems.answer_box import answer_box
from companion.problems.sheets import typeset
from companion.problems.variants import COUNT, Variant, variant

from .links import assets_folder
from .mathematics import in_one_line

PLACEHOLDER = re.compile(r'<div class="practice">.*?</div>', re.DOTALL)


def add_to_page(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: Any
) -> None:
    if PLACEHOLDER.search(context.get("body", "")):
        html = (
            '<p class="row"><button id="new" disabled>New numbers</button>'
            '<span id="which" role="status"></span></p>'
            f'<div class="practice" data-count="{COUNT}">{_markup(variant(1))}</div>'
            f'<script defer src="../{assets_folder()}/practice.js"></script>'
        )
        context["body"] = PLACEHOLDER.sub(lambda _: html, context["body"])


def write_variants(assets: Path) -> None:
    if "chapters/practice" not in listed_pages():
        return
    (assets / "practice").mkdir(exist_ok=True)
    for number in range(1, COUNT + 1):
        script = f"VARIANTS[{number}] = {json.dumps(_markup(variant(number)))};"
        (assets / "practice" / f"{number}.js").write_text(script, "utf-8")


def _markup(problem: Variant) -> str:
    every = [asked for part in problem.parts.values() for asked in part.exercises]
    html = f"<p>{_typeset(problem.given)}</p>"
    for letter, part in problem.parts.items():
        html += f"<h2>({letter})</h2><p>{_typeset(part.question)}</p>"
        for i, asked in enumerate(part.exercises, start=1):
            html += answer_box(asked, f"variant {problem.number} {letter}{i}", every)
        html += f"<details><summary>Solution</summary><p>{_typeset(part.solution)}</p></details>"
    return html


def _typeset(text: str) -> str:
    """With each formula's plain text too, for copying."""
    return re.sub(r"<math.*?</math>", lambda found: _copyable(found[0]), typeset(text))


@cache
def _copyable(mathml: str) -> str:
    return f'<span class="math" data-text="{escape(in_one_line(mathml))}">{mathml}</span>'
