"""The build, on a copy of the project cut down to one short chapter."""

import re
import sys
from pathlib import Path

import nbformat
import pytest
from docutils import nodes
from sphinx.errors import ConfigError, ExtensionError

from website.links import repository_links
from website.mathematics import typeset_page


def write_chapter(path, code, prose="# A chapter"):
    cells = [nbformat.v4.new_markdown_cell(prose), nbformat.v4.new_code_cell(code)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


@pytest.fixture
def book(copy):
    (copy.root / "_toc.yml").write_text("format: jb-book\nroot: chapters/index\n")
    write_chapter(
        copy.root / "chapters/index.ipynb", "from companion import *\nsolve(EXAMPLE, sigma2=1)"
    )
    return copy


def build(book, *options, **settings):
    return book.run("website", *options, **settings)


def page(book):
    return (book.root / "_build/html/chapters/index.html").read_text("utf-8")


def test_each_build_shows_the_book_as_it_now_is(book, other_kernel):
    for stray in ("stray.ipynb", "venv/lib/example.ipynb", "chapters/Untitled.ipynb"):
        write_chapter(book.root / stray, "1/0")
    site = book.root / "_build/html"
    passed, output = build(book, "-W", **other_kernel)
    assert passed, output
    assert {path.name for path in site.rglob("*.html")} == {"index.html", "search.html"}
    assert "0.692" in page(book)
    assert not any(word in page(book) for word in ("Repository", "Binder", ".pdf"))

    assert book.run("website.pdf")[0]
    assert build(book, BOOK_REPOSITORY="https://github.com/OWNER/NAME.git")[0]
    assert "https://mybinder.org/v2/gh/OWNER/NAME/HEAD?labpath=chapters/index.ipynb" in page(book)
    assert ".pdf" in page(book) and any(site.glob("*.pdf"))

    loaded = set(re.findall(r'<(?:script|link)[^>]* (?:src|href)="(.*?)"', page(book)))
    book.replace("companion/example.py", "[4, 1]", "[9, 1]")
    assert build(book)[0]
    assert "0.756" in page(book) and ".pdf" not in page(book) and not any(site.glob("*.pdf"))
    assert len(loaded) > 5 and not any(
        address in page(book) for address in loaded
    )  # none is cached

    write_chapter(book.root / "chapters/index.ipynb", "1/0")
    passed, output = build(book)
    assert not passed and "ZeroDivisionError" in output


def test_an_unknown_macro_is_an_error_of_the_build():
    with pytest.raises(ExtensionError, match="Undefined control sequence"):
        typeset_page(None, nodes.paragraph("", "", nodes.math("", r"\mat M")), "a page")


def test_without_node_the_build_stops_with_one_line(book):
    passed, output = build(book, PATH=str(Path(sys.executable).parent))
    assert not passed
    assert output.splitlines()[-1].startswith("Building the site needs Node.js")
    assert "Traceback" not in output


def test_other_hosts_get_no_binder_link_and_nonsense_is_refused():
    assert repository_links("https://example.org/a/b/", "x.ipynb") == {
        "Repository": "https://example.org/a/b"
    }
    with pytest.raises(ConfigError, match="must be https://host/owner/name"):
        repository_links("owner/name", None)
