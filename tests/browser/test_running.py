"""Editing and running a chapter in its page."""

import contextlib
import io
import json
import random
import re
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from checks.book import ROOT, SITE, notebooks
from companion import read_csv
from tests.support.cells import run as run_in_ipython
from tests.support.samples import with_noise

CROSS = "points = np.array([[3, 0], [-3, 0], [0, 1], [0, -1]])\nsigma2 = 1"
DOWNLOADS = ["worker.js", "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip", "numpy.whl", "companion.zip"]  # fmt: skip


def editing(tab, name):
    page = tab.open(name)
    page.get_by_role("button", name="Edit and run").click()
    expect(page.locator(".runner")).to_be_visible()
    return page


def code_cells(name):
    notebook = nbformat.read(ROOT / "chapters" / f"{name}.ipynb", as_version=4)
    return [each for each in notebook.cells if each.cell_type == "code"]


def cell(page, words):
    """The first cell whose code in the book has these words."""
    stored = code_cells(page.evaluate("PAGE"))
    index = next(i for i, each in enumerate(stored) if words in each.source)
    return page.locator("article .cell").nth(index)


def finished(page, words="Finished"):
    expect(page.locator(".runner [role=status]")).to_contain_text(words, timeout=120_000)


def run(element, source=None, words="Finished"):
    code = element.locator("textarea")
    if source is not None:
        code.fill(source)
    code.press("Shift+Enter")
    finished(element.page, words)
    return element.locator(".cell_output")


START = """async () => {
  const { Python } = await import(new URL("runtime/python.js", ASSETS));
  window.python = new Python("cell", (news) => news.kind && (window.sent[news.kind] = news.text));
  await python.ready;
}"""
RUN = """async cells => {
  await python.call("restart", "", new Map());
  const outputs = [];
  for (const code of cells) {
    outputs.push((window.sent = {}));
    sent.outcome = await python.call("run", code, "Cell");
    const shown = make("div", { innerHTML: sent.html ?? "" });
    const items = [...shown.querySelectorAll(".slider, .readouts div")];
    sent.items = items.map(({ children: [a, b] }) => `${a.textContent}: ${b.textContent}`);
    sent.frames = Boolean(sent.frames);
  }
  return outputs;
}"""


@pytest.fixture(scope="module")
def first_tab(lasting_reader):
    tab = lasting_reader(viewport={"width": 390, "height": 800}, color_scheme="dark")
    tab.open("bibliography").evaluate(START)
    return tab


@pytest.fixture
def tab(first_tab):
    """It starts a Python of its own, but need not compile it while the first tab has one."""
    with first_tab.second_tab() as second:
        yield second


@pytest.mark.parametrize("notebook", notebooks(), ids=lambda notebook: notebook.stem)
def test_in_the_browsers_python_every_cell_gives_its_stored_output(first_tab, notebook):
    cells = code_cells(notebook.stem)
    outputs = first_tab.page.evaluate(RUN, [each.source for each in cells])
    for each, sent in zip(cells, outputs, strict=True):
        assert sent["outcome"] == "ran", sent
        data = next((shown.data for shown in each.outputs if "data" in shown), {})
        text = data.get("text/plain", "")
        if "image/png" in data:
            captions = "    ".join(text.splitlines()[2:-1]).split("    ")
            assert sent["frames"] and sent["items"] == [item for item in captions if item]
        elif "text/latex" in data:
            assert json.loads(sent["latex"]) == [data["text/latex"].strip("$"), text]
        elif "ask(" not in each.source:
            assert sent.get("text", "").strip() == text


def test_until_the_button_is_pressed_it_is_an_article(reader):
    page = reader().open("b-optimal-map")
    text = page.locator("article").inner_text()
    assert "X.T @ X / len(X)" in text
    assert not any(plumbing in text for plumbing in ("import ", "explore(", "ask(", "pip install"))


def test_other_data_flows_to_every_output_and_is_kept(tab):
    page = tab.open("b-optimal-map")
    box = page.locator("form.answer").first
    box.get_by_role("textbox").fill("10/7")
    box.get_by_role("button").press("Enter")
    page.get_by_role("button", name="Use your own data").click()
    data, first, last = (cell(page, w) for w in ("points = [", "optimal_map", "figures.simulation"))
    expect(data.locator("textarea")).to_be_focused()
    data.locator("textarea").fill(CROSS)
    expect(data).to_contain_text("Changed")
    expect(first).to_have_class(re.compile("stale"))
    expect(run(cell(page, "compare("))).to_contain_text("0.81818")  # those above it run first
    expect(first.locator("dd").first).to_contain_text("1.15")
    expect(last).to_have_class(re.compile("stale"))
    page.get_by_role("button", name="Run all").click()
    expect(last.locator("dd").last).to_contain_text("1.15")
    finished(page)
    first.get_by_role("slider").press("End")
    expect(first.locator("dd").first).to_contain_text("4.80")
    assert page.locator(".stale").count() == 0
    expect(box).to_contain_text("Right")
    assert tab.violations() == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    data.locator("textarea").focus()
    for name in ("Run", "Reset", "Run all"):
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_have_text(name)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download with my changes").click()
    saved = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(saved)
    assert CROSS in [each.source for each in saved.cells]
    assert "0.692" not in json.dumps([each.get("outputs") for each in saved.cells])

    run(data, "points = [[1, 2], [3]]\nsigma2 = 1")
    output = run(cell(page, "as_points(p"), words="stopped with an error")
    expect(output).to_have_text(re.compile("^In the data cell, points must be rectangular"))


def test_code_outlasts_back_a_reload_a_second_tab_reset_and_undo_elsewhere(reader):
    tab = reader()
    tab.context.route("**/worker.js", lambda route: None)  # nothing here needs Python
    page, other = editing(tab, "a-gains"), tab.context.new_page()
    other.goto(page.url)
    data = cell(page, "points = [")
    code, twin = data.locator("textarea"), cell(other, "points = [").locator("textarea")
    code.fill(CROSS)
    expect(twin).to_have_value(CROSS)
    twin.press("Control+End")
    twin.press("0")
    expect(code).to_have_value(CROSS + "0")
    page.bring_to_front()
    code.press("Control+End")
    code.press("Backspace")

    box = page.locator("form.answer input").first
    box.press("7")
    for _ in range(4):
        page.keyboard.press("Control+z")
    expect(code).to_have_value(CROSS)

    page.locator("[rel=next]").click()
    page.go_back(wait_until="commit")
    expect(code).to_have_value(CROSS)
    page.reload()
    finished(page, "have not been run")
    data.get_by_role("button", name="Reset", exact=True).click()
    expect(twin).to_have_value(re.compile("2.2, 0.4"))
    page.reload()
    page.get_by_role("button", name="Edit and run").click()
    data.get_by_role("button", name="Undo reset").click()
    expect(code).to_have_value(CROSS)


def test_errors_loops_floods_and_a_coding_exercise(tab):
    page = editing(tab, "a-gains")
    mine, exercise = cell(page, "X.T @ X"), cell(page, "grade(")
    output = run(mine, "print('<b>x</b>')\nsolve(None, sigma2=1)", "stopped with an error")
    expect(output).to_have_text(
        re.compile(r"^<b>x</b>\s*Cell \d+, line 2: solve\(None, sigma2=1\)\s*ValueError: spectrum")
    )
    run(exercise, words="so the cells after it did not run")
    expect(exercise).to_have_class(re.compile("stale"))
    expect(run(mine, "def (", "error")).to_contain_text("SyntaxError")
    expect(run(mine, "input()", "error")).to_contain_text("Put the value in the cell")
    expect(run(mine, "display(6, 7)\n8;")).to_have_text("6 7")
    output = run(mine, "import scipy\nx = scipy.pi\nprint(x)\nprint('the rest')")
    expect(output).to_have_text(re.compile(r"the rest\s*Lines 1, 2, 3 did not run, .* no scipy"))
    expect(run(mine, "import matplotlib.pyplot as plt")).to_contain_text("use draw, from companion")
    mine.get_by_role("button", name="Reset").click()

    code = exercise.locator("textarea")
    code.fill("# try this:")
    code.press_sequentially("\ndef f(X, sigma2):\n")
    code.press_sequentially(
        "lam = np.linalg.eigvalsh(np.cov(X.T))[::-1]\nreturn lam / (lam + sigma2)"
    )
    assert code.evaluate(
        "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    ) == [0, 0]
    answer = code.input_value() + "\ngrade('gains', f)"
    expect(run(exercise, answer)).to_contain_text("n − 1")
    expect(run(exercise, answer.replace("X.T", "X.T, bias=True"))).to_contain_text("✓ Right")

    output = run(mine, "while True:\n    print(1)\n    display(show(S=np.eye(2)))", "Running cell")
    expect(output).to_contain_text("after 30 results")
    expect(output).to_contain_text("after 10,000 characters")
    for _ in range(3):  # Run, Reset, Run all
        page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    finished(page, "Stopped in cell")
    assert output.bounding_box()["height"] < 1500
    expect(mine).to_have_class(re.compile("stale"))


SNIPPETS = ["a = [1]", "a = [2]\nprint(a)", "a.append(3)\nprint(a)", "a = a + a\nprint(a)", "print(a)", "print(b)", "b = 5\nprint(b)", "del a", "1/0", "def ("]  # fmt: skip
LOOP = "print('round')\nwhile True: pass"


def fresh_run(sources):
    """What each cell prints, or its error, down to the first that does not end well."""
    outputs = []
    for count in range(1, 1 + (sources.index(LOOP) if LOOP in sources else len(sources))):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                run_in_ipython([*sources[: count - 1], "print('|')", sources[count - 1]])
            except Exception as error:
                return [*outputs, type(error).__name__]
        outputs.append(printed.getvalue().partition("|")[2].strip())
    return outputs


def test_whatever_is_done_each_output_is_that_of_a_fresh_run_or_is_marked(tab):
    page, chance = editing(tab, "index"), random.Random(1)
    cells = page.locator("article .cell").all()
    sources, current = [SNIPPETS[1]] * len(cells), 0
    for element in cells:
        element.locator("textarea").fill(SNIPPETS[1])
    for step in range(90):
        i = chance.randrange(len(cells))
        if step == 45:
            sources[0] = LOOP
            expect(run(cells[0], LOOP, "Running cell 1")).to_have_text("round")
            page.get_by_role("button", name="Stop").click()
            finished(page, "Stopped")
        elif LOOP in sources or chance.random() < 0.5:
            i = 0 if LOOP in sources else i
            sources[i] = chance.choice(
                SNIPPETS[:2] * 3 + SNIPPETS if i else SNIPPETS[:2] * 5 + ["1/0"]
            )
            cells[i].locator("textarea").fill(sources[i])
        else:
            pressed = cells[i] if chance.random() < 0.8 else page
            pressed.get_by_role(
                "button", name="Run all" if pressed is page else "Run", exact=True
            ).click()
            page.wait_for_function(
                "document.querySelector('.runner button + button').disabled", timeout=90_000
            )
        expected = fresh_run(sources)
        shown = page.locator("article .cell").evaluate_all(
            "cells => cells.map(c => c.matches('.stale') ? null : c.querySelector('.cell_output').textContent.trim())"
        )
        for i, text in enumerate(shown):
            if text is not None:
                current += 1
                assert text == expected[i] or (
                    expected[i].endswith("Error") and expected[i] in text
                )
    assert current > 100  # so that marking everything would not pass


def test_code_saved_with_an_earlier_release_opens_in_its_cell(reader):
    page = reader().open("a-gains")
    # Version 1 of the stored format, as readers have it. It must be read for good.
    start = "companion-edit 1 /some/path/a-gains"
    data = "points = np.array([[1, 2], [2.2, 0.4], [-1, -2], [-2.2, -0.4]])\nsigma2 = 4"
    exercise = next(each.source for each in code_cells("a-gains") if "grade(" in each.source)
    stored = {
        f"{start} cell-5 {data}": CROSS,
        f"{start} cell-99 {exercise}": "moved = 1",
        f"{start} cell-98 import os": "mine = 2",
    }
    page.evaluate(
        "kept => Object.entries(kept).forEach(pair => localStorage.setItem(...pair))", stored
    )
    for is_first in (True, False):
        page.reload()
        expect(cell(page, "points = [").locator("textarea")).to_have_value(CROSS)
        expect(page.get_by_text("has changed since you edited it")).to_have_count(
            1 if is_first else 0
        )
        expect(cell(page, "grade(").locator("textarea")).to_have_value("moved = 1")
        expect(page.locator(".stray pre")).to_have_text("mine = 2")
    for name, count in (("Discard it", 2), ("Undo discard", 3)):
        page.get_by_role("button", name=name).click()
        assert page.evaluate("localStorage.length") == count


def test_each_failed_download_is_named_and_can_be_tried_again(tab):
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
    for name in ("pyodide.asm.wasm", "pyodide.mjs"):
        tab.context.route(
            f"**/{name}", lambda r: r.fulfill(content_type="application/octet-stream"), times=1
        )
        page.get_by_role("button", name="Run all").click()
        finished(page, f"host sends {name} as application/octet-stream, and must send it as")
    expect(run(cell(page, "import numpy"), "6 * 7")).to_have_text("42")
    tab.forgive_failed_downloads()


def test_from_a_file_it_says_what_to_do_and_the_notebook_still_downloads(reader):
    page = reader(SITE.as_uri()).open("a-gains")
    page.get_by_role("button", name="Edit and run").click()
    expect(page.locator("#edit-status")).to_contain_text("make serve")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notebook").click()
    assert download.value.suggested_filename == "a-gains.ipynb"
    assert download.value.path().read_bytes() == (ROOT / "chapters" / "a-gains.ipynb").read_bytes()


def test_a_readers_file_goes_in_and_the_result_comes_out(tab, tmp_path):
    page, sent = editing(tab, "your-own-measurements"), []
    tab.context.on("request", lambda request: sent.append(request.method))
    last, path = cell(page, "mine = read_csv"), tmp_path / "mein Signal.csv"
    code = (
        last.locator("textarea")
        .input_value()
        .replace('name = "example-days', 'name = "mein Signal')
    )
    expect(run(last, code, "stopped with an error")).to_contain_text("Add a file")

    def add(text, words):
        path.write_text(text, "utf-8-sig")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Add a file").click()
        chooser.value.set_files(path)
        finished(page, words)

    add("1\n" * 5_000_000, "over the page’s limit of 10 MB")
    add("Höhe;\n1,5;\nx;", "can now open")
    expect(last).to_have_class(re.compile("stale"))
    expect(run(last, words="stopped with an error")).to_contain_text("line 3, column 1")
    clean = np.sin(np.arange(2000) / 10)
    add(
        "Höhe;\n" + "".join(f"{x};\n".replace(".", ",") for x in with_noise(clean, 0.25)),
        "can now open",
    )
    expect(run(last)).to_contain_text("The noise: 0.2")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download mein Signal-denoised.csv").click()
    result = read_csv(download.value.path())
    assert result.names == ["Höhe"] and ((result.rows[:, 0] - clean) ** 2).mean() < 0.02
    assert set(sent) <= {"GET"}
    assert tab.violations() == []


def test_a_figure_downloads_and_links_at_its_setting(reader):
    tab = reader()
    # Version 1 of a figure's link. Teachers send these, so it must open for good.
    page = tab.open("c-rank-one", "#v=1&figure=rank_one&sigma2=4&angle=-90")
    expect(page.locator("dd").first).to_have_text("4.8")
    expect(page.locator(".panels")).to_be_in_viewport()
    page.get_by_role("slider").last.press("ArrowRight")
    page.get_by_role("link", name="Link to this setting").click()
    assert page.url.endswith("#v=1&figure=rank_one&sigma2=4&angle=-85")
    expect(page.locator(".sharing [role=status]")).not_to_be_empty()
    loss = page.locator("dd").first.inner_text()
    page.get_by_role("slider").last.press("ArrowRight")
    expect(page.locator(".sharing [role=status]")).to_be_empty()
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
