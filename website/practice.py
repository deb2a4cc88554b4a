"""The Practice page: each variant is a small script, so the page needs no Python and no server."""

import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from companion.problems.answer_box import answer_box
from companion.problems.sheets import typeset
from companion.problems.variants import COUNT, Variant, variant

PLACEHOLDER = re.compile(r'<div class="practice">.*?</div>', re.DOTALL)


def add_to_page(
    app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: Any
) -> None:
    if PLACEHOLDER.search(context.get("body", "")):
        html = (
            '<p class="row"><button id="new" disabled>New numbers</button>'
            '<span id="which" role="status"></span></p>'
            f'<div class="practice" data-count="{COUNT}">{_markup(variant(1))}</div>'
            '<script defer src="../_static/practice.js"></script>'
        )
        context["body"] = PLACEHOLDER.sub(lambda _: html, context["body"])
        _write_variants(Path(app.outdir))


def _write_variants(site: Path) -> None:
    (site / "_practice").mkdir(exist_ok=True)
    for number in range(1, COUNT + 1):
        script = f"VARIANTS[{number}] = {json.dumps(_markup(variant(number)))};"
        (site / "_practice" / f"{number}.js").write_text(script, "utf-8")


def _markup(problem: Variant) -> str:
    parts = (
        f"<h2>({letter})</h2><p>{typeset(part.question)}</p>"
        + "".join(map(answer_box, part.exercises))
        + f"<details><summary>Solution</summary><p>{typeset(part.solution)}</p></details>"
        for letter, part in problem.parts.items()
    )
    return f"<p>{typeset(problem.given)}</p>{''.join(parts)}"
