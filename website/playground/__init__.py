"""Put the playground into its page, showing the default points until the solver has loaded."""

import json
import re
from pathlib import Path
from typing import Any

from jinja2 import Template
from sphinx.application import Sphinx

from companion import POINTS
from companion.drawing import axes
from companion.drawing.page import native_slider
from companion.drawing.svg import markup
from companion.figures import gains, playground

from ..links import assets_folder

PLACEHOLDER = re.compile(r'<div class="playground">.*?</div>', re.DOTALL)


def add_to_page(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: Any
) -> None:
    if not PLACEHOLDER.search(context.get("body", "")):
        return
    window = playground.window_round(POINTS)
    first = playground.frame(POINTS, 1, 2, window)
    html = Template(
        Path(__file__).with_name("page.html").read_text("utf-8"), autoescape=True
    ).render(
        assets=assets_folder(),
        slider=native_slider(gains().sliders[0]),
        drawing=markup(first, playground.DESCRIPTION),
        answers=playground.answers(json.dumps(playground.START)),
        presets=playground.PRESETS,
        limits=playground.LIMITS,
        settings={
            "start": playground.START,
            "presets": playground.PRESETS,
            "limits": playground.LIMITS,
            "window": window,
            "plot": [side / axes.WIDTH for side in (axes.LEFT, axes.TOP, axes.SIDE)],
        },
    )
    context["body"] = PLACEHOLDER.sub(lambda _: html, context["body"])
