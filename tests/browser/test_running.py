"""Editing and running a chapter in its page."""

import json
import re
from xml.etree import ElementTree

import nbformat
import pytest
from playwright.sync_api import expect

from checks.book import ROOT, SITE, notebooks

CROSS = "points = np.array([[3, 0], [-3, 0], [0, 1], [0, -1]])\nsigma2 = 1"
DOWNLOADS = ["worker.js", "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip", "numpy.whl", "companion.zip"]  # fmt: skip


def editing(tab, name):
    page = tab.open(name)
    page.get_by_role("button", name="Edit and run").click()
    expect(page.locator(".runner")).to_be_visible()
    return page


def cell(page, number):
    return page.locator("article .cell").nth(number - 1)


def finished(page, words="Finished"):
    expect(page.locator(".runner [role=status]")).to_contain_text(words, timeout=120_000)


def run(page, number, source=None, words="Finished"):
    code = cell(page, number).locator("textarea")
    if source is not None:
        code.fill(source)
    code.press("Shift+Enter")
    finished(page, words)
    return cell(page, number).locator(".cell_output")


@pytest.mark.parametrize("notebook", notebooks(), ids=lambda notebook: notebook.stem)
def test_every_cell_gives_its_stored_output(reader, notebook):
    page = editing(reader(), notebook.stem)
    page.evaluate(
        "document.querySelectorAll('.cell_output').forEach(output => output.replaceChildren())"
    )
    page.get_by_role("button", name="Run all").click()
    finished(page)
    stored = [
        each for each in nbformat.read(notebook, as_version=4).cells if each.cell_type == "code"
    ]
    for number, each in enumerate(stored, start=1):
        output, data = (
            cell(page, number).locator(".cell_output"),
            each.outputs[0].data if each.outputs else {},
        )
        if "explore(" in each.source:
            pairs = output.locator(".slider, .readouts div").evaluate_all(
                "items => items.map(({children: [a, b]}) => `${a.textContent}: ${b.textContent}`)"
            )
            assert pairs == re.split(r"\n|    ", data["text/plain"])[1:-1]
            expect(output.get_by_role("slider").first).to_be_enabled()
        elif "ask(" in each.source:
            expect(output.get_by_role("textbox")).to_be_enabled()
        elif "image/png" in data:
            expect(output).to_contain_text("needs matplotlib, which the browser lacks")
        elif "text/latex" in data:
            assert output.locator("annotation").text_content() == data["text/latex"].strip("$")
        else:
            assert output.inner_text().strip() == data.get("text/plain", "")


def test_until_the_button_is_pressed_it_is_an_article(reader):
    page = reader().open("b-optimal-map")
    text = page.locator("article").inner_text()
    assert "U @ np.diag(g) @ U.T" in text
    assert not any(plumbing in text for plumbing in ("import ", "explore(", "ask(", "pip install"))


def test_other_data_flows_to_every_output_and_is_kept(reader):
    tab = reader(viewport={"width": 390, "height": 800}, color_scheme="dark")
    page = editing(tab, "b-optimal-map")
    cell(page, 2).locator("textarea").fill(CROSS)
    expect(cell(page, 2)).to_contain_text("Changed")
    expect(cell(page, 3)).to_have_class(re.compile("stale"))
    expect(run(page, 5)).to_contain_text("1.1515")  # the first one pressed; those above run first
    expect(cell(page, 3).locator("dd").first).to_have_text("1.1515")
    page.get_by_role("button", name="Run all").click()
    expect(cell(page, 6).locator("dd").last).to_have_text("1.1515")
    finished(page)
    cell(page, 3).get_by_role("slider").press("End")
    expect(cell(page, 3).locator("dd").first).to_have_text("4.8037")
    assert page.locator(".stale").count() == 0
    assert tab.violations() == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    cell(page, 2).locator("textarea").press("Tab")
    expect(cell(page, 2).get_by_role("button", name="Run")).to_be_focused()

    with page.expect_download() as download:
        page.get_by_role("button", name="Download with my changes").click()
    saved = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(saved)
    assert CROSS in [each.source for each in saved.cells] and "0.692" not in json.dumps(
        [c.get("outputs") for c in saved.cells]
    )

    page.locator("[rel=next]").click()
    page.go_back(wait_until="commit")
    expect(cell(page, 2).locator("textarea")).to_have_value(CROSS)
    requests = []
    tab.context.on("request", lambda request: requests.append(request.url))
    page.reload()
    finished(page, "have not been run")
    expect(cell(page, 2).locator("textarea")).to_have_value(CROSS)
    assert not any("pyodide" in url for url in requests) and "#" not in page.url
    cell(page, 2).get_by_role("button", name="Reset").click()
    expect(cell(page, 2).locator("textarea")).to_have_value(re.compile("2.2, 0.4"))
    page.reload()
    expect(page.get_by_role("button", name="Edit and run")).to_be_visible()


def test_errors_loops_floods_and_a_coding_exercise(reader):
    page = editing(reader(), "a-gains")
    output = run(
        page, 4, "print('<b>x</b>')\nsolve(None, sigma2=1)", "Cell 4 stopped with an error"
    )
    expect(output).to_have_text(
        re.compile(
            r"^<b>x</b>\s*Cell 4, line 2: solve\(None, sigma2=1\)\s*ValueError: spectrum must"
        )
    )
    expect(run(page, 4, "def (", "error")).to_contain_text("SyntaxError")
    expect(run(page, 4, "input()", "error")).to_contain_text("Put the value in the cell")
    output = run(page, 4, "for i in range(3000): print('line', i)\n6 * 7")
    expect(output).to_contain_text(re.compile(r"The rest is left out.*42", re.DOTALL))
    expect(
        run(page, 4, "import companion\ncompanion.train(companion.EXAMPLE, sigma2=1, hidden=1)")
    ).to_have_text("Training(hidden=1, steps=150, loss=1.8)")

    output = run(page, 4, "print('so far')\nwhile True: pass", "Running cell 4")
    expect(output).to_contain_text("so far")
    page.get_by_role("button", name="Stop").click()
    finished(page, "Stopped")
    expect(output).to_contain_text("so far")
    expect(cell(page, 4).locator("textarea")).to_have_value(re.compile("while True"))

    # Later cells still run, with their variables, and without meeting the loop again.
    code = cell(page, 8).locator("textarea")
    code.fill("def f(X, sigma2):")
    code.press("Enter")
    code.press_sequentially(
        "lam = np.linalg.eigvalsh(np.cov(X.T))[::-1]\nreturn lam / (lam + sigma2)"
    )
    answer = code.input_value() + "\ngrade('gains', f)"
    expect(run(page, 8, answer)).to_contain_text("n − 1")
    expect(run(page, 8, answer.replace("X.T", "X.T, bias=True"))).to_contain_text("✓ Right")


def test_an_old_edit_follows_its_cell_or_is_set_apart(reader):
    page = reader().open("a-gains")
    cells = nbformat.read(ROOT / "chapters" / "a-gains.ipynb", as_version=4).cells
    first, data = [each for each in cells if each.cell_type == "code"][:2]
    # Version 1 of the stored format. Readers have these, so they must be read for good.
    start = "companion-edit 1 /some/path/a-gains"
    stored = {
        f"{start} cell-99 {data.source}": "moved = 1",
        f"{start} {first.id} import os": "mine = 2",
    }
    page.evaluate(
        "stored => Object.entries(stored).forEach(pair => localStorage.setItem(...pair))", stored
    )
    for _ in range(2):
        page.reload()
        expect(cell(page, 2).locator("textarea")).to_have_value("moved = 1")
        expect(cell(page, 1).locator("textarea")).to_have_value(first.source)
        expect(page.locator(".stray pre")).to_have_text("mine = 2")
    page.get_by_role("button", name="Discard it").click()
    assert len(page.evaluate("editKeys()")) == 1


def test_each_failed_download_is_named_and_can_be_tried_again(reader):
    tab = reader()
    page = tab.open("a-gains")
    for name in ("runner.js", "a-gains.js"):
        tab.context.route(f"**/{name}", lambda route: route.abort(), times=1)
        page.get_by_role("button", name="Edit and run").click()
        expect(page.locator("#edit-status")).to_contain_text("could not load")
        page.get_by_role("button", name="Try again").click()
    for i, name in enumerate(["katex.min.js", *DOWNLOADS, "truncated"]):
        pattern, fault = f"**/{name}", [lambda r: r.abort(), lambda r: r.fulfill(status=404)][i % 2]
        if name == "truncated":
            pattern, fault = (
                "**/*.wasm",
                lambda r: r.fulfill(body=b"\0asm", content_type="application/wasm"),
            )
        tab.context.route(pattern, fault)
        page.get_by_role("button", name="Run all" if i else "Edit and run").click()
        finished(page, "could not load")
        if name != "truncated":
            expect(page.locator(".runner")).to_contain_text(name)
        tab.context.unroute(pattern)
    expect(run(page, 5)).to_contain_text("They agree")
    tab.troubles[:] = [trouble for trouble in tab.troubles if "Failed to load" not in trouble]


def test_from_a_file_it_says_what_to_do_and_the_notebook_still_downloads(reader):
    page = reader(SITE.as_uri()).open("a-gains")
    page.get_by_role("button", name="Edit and run").click()
    expect(page.locator("#edit-status")).to_contain_text("make serve")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notebook").click()
    assert download.value.suggested_filename == "a-gains.ipynb"
    assert download.value.path().read_bytes() == (ROOT / "chapters" / "a-gains.ipynb").read_bytes()


def test_a_figure_downloads_and_links_at_its_setting(reader):
    tab = reader()
    # Version 1 of a figure's link. Teachers send these, so it must open for good.
    page = tab.open("c-rank-one", "#v=1&figure=rank_one&sigma2=4&angle=-90")
    expect(page.locator("dd").first).to_have_text("4.8")
    expect(page.locator(".panels")).to_be_in_viewport()
    page.get_by_role("slider").last.press("ArrowRight")
    page.get_by_role("link", name="Link to this setting").click()
    assert page.url.endswith("#v=1&figure=rank_one&sigma2=4&angle=-85")
    loss = page.locator("dd").first.inner_text()
    page.reload()
    expect(page.locator("dd").first).to_have_text(loss)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download SVG").click()
    drawing = ElementTree.parse(download.value.path()).getroot()
    assert {f"Loss at this angle: {loss}", "The line that is kept"} <= set(drawing.itertext())
    assert all("stroke: rgb" in path.get("style") for path in drawing.iterfind(".//{*}path"))
    for fields, words in (
        ("v=1&sigma2=4.1&angle=0", "nearest stop to 4.1"),
        ("v=1&sigma2=<b>", "no number"),
        ("v=2", "version 1"),
    ):
        page.evaluate("hash => location.hash = hash", f"figure=rank_one&{fields}")
        expect(page.locator(".sharing")).to_contain_text(words)
