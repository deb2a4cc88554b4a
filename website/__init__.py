"""The Sphinx extension that turns the chapters into a site that needs no other host."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinxcontrib import katex

from checks.book import use_own_kernel
from companion.explore import BAKE

from . import assets, links, playground


def setup(app: Sphinx) -> dict[str, Any]:
    assets.install()
    use_own_kernel()
    os.environ[BAKE] = "1"
    # The script that typesets must be the same version as the style sheet that is served.
    app.config.katex_js_path = str(assets.KATEX / "katex.min.js")
    katex.KATEX_DEFAULT_OPTIONS["throwOnError"] = True  # or bad TeX is published in red

    app.setup_extension("sphinx.ext.githubpages")
    app.add_html_theme("shrinkage", str(Path(__file__).parent / "theme"))
    app.connect("env-get-outdated", _every_page)
    app.connect("html-page-context", links.add_to_page)
    app.connect("html-page-context", playground.add_to_page)
    app.connect("build-finished", assets.copy_into_site)
    return {"parallel_read_safe": True}


def _every_page(_app: Sphinx, env: BuildEnvironment, *_changes: set[str]) -> set[str]:
    """A page depends on the solver too, which Sphinx cannot see, so none is ever up to date."""
    return env.found_docs
