"""The Sphinx extension that turns the chapters into a site that needs no other host."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from checks.kernel import use_own_kernel
from companion.explore import BAKE

from . import assets, cells, links, mathematics, playground, practice, reference, search


def setup(app: Sphinx) -> dict[str, Any]:
    assets.install()
    use_own_kernel()
    os.environ[BAKE] = "1"
    # Run several chapters at once, for which Jupyter Book has no option. One of its extensions
    # does not say that this is safe, though it only numbers headings afterward.
    app.parallel = min(4, os.cpu_count() or 1)
    app.setup_extension("sphinx_multitoc_numbering")
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True

    app.setup_extension("sphinx.ext.githubpages")
    app.add_html_theme("shrinkage", str(Path(__file__).parent / "theme"))
    app.add_html_math_renderer("katex", (mathematics.write, None), (mathematics.write, None))
    app.connect("builder-inited", links.clear_site, priority=0)
    app.connect("doctree-resolved", cells.mark_plumbing)
    app.connect("doctree-resolved", mathematics.typeset_page)
    app.connect("doctree-resolved", search.collect)
    app.connect("autodoc-process-docstring", reference.translate)
    app.connect("env-get-outdated", _every_page)
    app.connect("html-page-context", links.add_to_page)
    app.connect("html-page-context", playground.add_to_page)
    app.connect("html-page-context", practice.add_to_page)
    app.connect("build-finished", _finish)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _every_page(_app: Sphinx, env: BuildEnvironment, *_changes: set[str]) -> set[str]:
    """A page depends on the solver too, which Sphinx cannot see, so none is ever up to date."""
    return env.found_docs


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        site = Path(app.outdir)
        folder = assets.copy_into(site)
        cells.write_notebooks(folder)
        practice.write_variants(folder)
        search.write_index(folder)
        (site / "searchindex.js").unlink(missing_ok=True)  # Sphinx's own
