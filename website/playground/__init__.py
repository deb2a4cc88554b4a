"""Put the playground into its page, showing the default points until the solver has loaded."""

import json
import re
from pathlib import Path
from typing import Any

from jinja2 import Template
from sphinx.application import Sphinx

from companion import playground
from companion.explore import markup
from companion.figures.parts import figure
from companion.figures.parts.noise import NOISE

PLACEHOLDER = re.compile(r'<div class="playground">.*?</div>', re.DOTALL)


def add_to_page(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: Any
) -> None:
    if not PLACEHOLDER.search(context.get("body", "")):
        return
    first = playground.FIGURE.frame(**playground.START)
    html = Template(
        Path(__file__).with_name("page.html").read_text("utf-8"), autoescape=True
    ).render(
        runtime=context["pathto"]("_playground", 1),
        slider=markup.native_slider(NOISE),
        drawing=markup.drawing(playground.FIGURE, first),
        answers=playground.answers(json.dumps(playground.START)),
        presets=playground.PRESETS,
        limits=playground.LIMITS,
        settings={
            "start": playground.START,
            "presets": playground.PRESETS,
            "limits": playground.LIMITS,
            "window": vars(playground.HOME),
            "plot": [side / figure.WIDTH for side in (figure.LEFT, figure.TOP, figure.SIDE)],
        },
    )
    context["body"] = PLACEHOLDER.sub(lambda _: html, context["body"])
