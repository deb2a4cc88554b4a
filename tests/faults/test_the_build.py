"""The build, on a copy of the project cut down to one short chapter."""

import re
import sys
from pathlib import Path

import nbformat
import pytest
from sphinx.errors import ConfigError

from website.links import repository_links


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


def test_strays_are_ignored_and_a_changed_package_changes_the_page(book, other_kernel):
    for stray in ("stray.ipynb", "venv/lib/example.ipynb", "chapters/Untitled.ipynb"):
        write_chapter(book.root / stray, "1/0")
    passed, output = build(book, "-W", **other_kernel)
    assert passed, output
    pages = {path.name for path in (book.root / "_build/html").rglob("*.html")}
    assert pages == {"index.html", "search.html"}
    assert "0.692" in page(book)
    assert not any(word in page(book) for word in ("Repository", "Binder", ".pdf"))

    loaded = set(re.findall(r'<(?:script|link)[^>]* (?:src|href)="(.*?)"', page(book)))
    book.replace("companion/example.py", "[4, 1]", "[9, 1]")
    assert build(book, "-W", BOOK_REPOSITORY="https://github.com/OWNER/NAME.git")[0]
    assert "0.756" in page(book)
    assert len(loaded) > 5 and not any(
        address in page(book) for address in loaded
    )  # none is cached
    assert "https://mybinder.org/v2/gh/OWNER/NAME/HEAD?labpath=chapters/index.ipynb" in page(book)


def test_the_pdf_is_linked_for_as_long_as_it_is_current(book):
    assert build(book, BOOK_PDF="1")[0]
    passed, output = book.run("website.pdf")
    assert passed, output
    for is_current in (True, False):
        assert build(book)[0]
        assert (".pdf" in page(book)) == any(book.root.glob("_build/html/*.pdf")) == is_current
        write_chapter(book.root / "chapters/index.ipynb", "", "# Another")


def test_a_failing_cell_fails_every_build(book):
    write_chapter(book.root / "chapters/index.ipynb", "1/0")
    for _ in range(2):
        passed, output = build(book)
        assert not passed
        assert "ZeroDivisionError" in output


def test_an_unknown_macro_fails_the_build(book):
    write_chapter(book.root / "chapters/index.ipynb", "", "# A chapter\n\n$\\mat M$")
    passed, output = build(book)
    assert not passed
    assert "Undefined control sequence" in output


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
