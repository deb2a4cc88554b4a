"""Add a chapter on a neighbouring problem as docs/authoring.md says, and take it everywhere."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from checks.book import ROOT
from tests.support import pdf, servers

CHAPTER = "chapters/weak-sensor.ipynb"
TEXT = r"""# A weak sensor

A sensor reports only a share of the signal, $\mathbf{z} = h\vec x + \boldsymbol{\epsilon}$, so that $\mathbb E[\mathbf z \vec x^{\mathsf T}] = hS$.
"""
GUESS = r"""## The best guess

Let $h = \frac12$ and $\sigma^2 = 1$. The best gain on direction $i$ is $b_i = \frac{h\lambda_i}{h^2\lambda_i + \sigma^2}$, so $b_1 = 1$ and $b_2 = \frac25$. The map is $C = hS\left(h^2 S + \sigma^2 \mathbf I\right)^{-1}$:

$$C = \sum_{i=1}^{d} b_i \vec u_i \vec u_i^{\mathsf T} = \begin{bmatrix} 0.784 & 0.288 \\ 0.288 & 0.616 \end{bmatrix} \tag{1}$$

With a sensor for each coordinate, the shares act entry by entry:

$$\mathbf z = \mathbf h \odot \vec x + \boldsymbol\epsilon$$<!-- unchecked: the check has no such product -->
"""
QUESTION = r"""## Exercise 1

Take $h = \frac14$ and $\sigma^2 = 1$. What is $\frac{h\lambda_1}{h^2\lambda_1 + \sigma^2}$?"""
SOLUTION = r"""<details><summary>Solution</summary>

It is $\frac{h\lambda_1}{h^2\lambda_1 + \sigma^2} = \frac45$.

</details>"""
IMPORTS = """import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import IntSlider, interact

from companion import figures
from companion.explore import ask, explore"""
PLOT = """h = np.linspace(0, 1)
plt.plot(h, 4 * h / (4 * h**2 + sigma2))
print("Drawn from", len(h), "shares")
plt.plot(h, h / (h**2 + sigma2));"""
INTERACT = """@interact(share=(0.1, 1.0))
def guesses(share=0.5):
    plt.scatter(*(share * points).T)
    plt.title(f"Share {share:g}")"""


def manual_block(after):
    text = (ROOT / "docs" / "authoring.md").read_text("utf-8").partition(after)[2]
    return re.search(r"```python\n(.*?)```", text, re.DOTALL)[1]


@pytest.fixture
def book(copy):
    code, prose = nbformat.v4.new_code_cell, nbformat.v4.new_markdown_cell
    cells = [
        prose(TEXT),
        code(IMPORTS),
        code("points = np.array([[1, 2], [2.2, 0.4], [-1, -2], [-2.2, -0.4]])\nsigma2 = 1"),
        code("explore(figures.weak_sensor(points, sigma2=sigma2))"),
        prose(GUESS),
        *map(code, [PLOT, INTERACT, "IntSlider()", "plt.plot([1, 2])"]),
        prose(QUESTION),
        code('ask("weak sensor")'),
        prose(SOLUTION),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), copy.root / CHAPTER)
    (copy.root / "_toc.yml").write_text("format: jb-book\nroot: chapters/weak-sensor\n")
    figure = manual_block("Create `companion/figures/_weak_sensor.py`")
    (copy.root / "companion/figures/_weak_sensor.py").write_text(figure, "utf-8")
    listing = 'from ._weak_sensor import weak_sensor\n__all__ = ["weak_sensor",'
    copy.replace("companion/figures/__init__.py", "__all__ = [", listing)
    entry = manual_block("## Add an exercise")
    copy.replace("companion/problems/exercises.py", "    return {\n", "    return {\n" + entry)
    passed, output = copy.run("checks.refresh")
    assert passed, output
    return copy


def test_an_ordinary_chapter_works_everywhere(book, browser):
    passed, output = book.run("pytest", "--nbval", CHAPTER)
    assert passed, output
    assert "the check has no such product" in output and "2 definitions" in output

    for command in (["website", "-W"], ["website.pdf"]):
        passed, output = book.run(*command)
        assert passed, output
    site = book.root / "_build" / "html"
    assert sum(pdf.picture_counts(site / "how-much-noise.pdf")) == 3
    assert "share=0.5" in "".join(pdf.texts(site / "how-much-noise.pdf"))

    with servers.site(site) as address:
        page = browser.new_page(viewport={"width": 1280, "height": 4000})
        page.goto(f"{address}/chapters/weak-sensor.html")
        interact, bare = (page.locator(".cell_output").nth(i) for i in (2, 3))
        expect(interact.locator("img")).to_be_visible()
        expect(interact).to_contain_text("This is shown at share=0.5. The controls of this cell")
        expect(bare).to_contain_text("work in a running notebook")

        page.get_by_role("button", name="Edit and run").click()
        page.get_by_role("button", name="Run all").click()
        expect(page.locator(".runner")).to_contain_text("Finished", timeout=90_000)
        expect(page.locator("dd").first).to_have_text("1")
        expect(page.locator(".cell_output", has_text="Drawn from 50 shares")).to_contain_text(
            "Lines 2, 4 did not run, since the browser has no matplotlib"
        )
        page.close()

    book.replace(CHAPTER, "h**2 + sigma2));", "h**2 - 2 * sigma2));")
    book.replace(CHAPTER, "(share * points)", "(share + points)")
    passed, output = book.run("pytest", "--nbval", CHAPTER, "-k", "not text")
    assert "2 failed" in output and "A picture, with digest" in output
