"""A chapter in a real JupyterLab, and in Notebook 7."""

import nbformat
import pytest
from playwright.sync_api import expect

from checks import stored
from checks.refresh import METADATA
from checks.scratch import Scratch
from tests.support import servers

READOUTS, SLIDER, STILL = ".companion dd", ".widget-slider [role=slider]", ".jp-OutputArea img"
FIGURE = """from companion import figures
from companion.explore import explore
explore(figures.gains(), sigma2=4)"""
INTERACT = """import matplotlib.pyplot as plt
from ipywidgets import interact
interact(lambda share=0.5: plt.bar(1, share) and None);"""


@pytest.fixture
def page(reader):
    tab = reader(viewport={"width": 1280, "height": 1400})
    yield tab.page
    tab.context.close()
    # Jupyter logs each dead widget and more of its own, so these tests judge by what is on show.
    tab.troubles[:] = [t for t in tab.troubles if t.startswith("request to")]


@pytest.fixture
def notebook(tmp_path):
    """A figure, and a cell with the stock `interact`."""
    cells = [nbformat.v4.new_code_cell(code) for code in (FIGURE, INTERACT)]
    path = tmp_path / "short.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), path)
    return path


def command(page, name):
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => 0)", name)


def expect_only_the_still(page):
    expect(page.locator(STILL).first).to_be_visible(timeout=90_000)
    page.locator(STILL).first.scroll_into_view_if_needed()
    expect(page.get_by_text("The sliders need a running notebook").first).to_be_visible()
    assert not any(
        word in page.locator(".jp-Notebook").inner_text() for word in ("Error", "Loading", "Failed")
    )


def test_a_chapter_runs_live_and_survives_saving(page, tmp_path):
    copy = Scratch(tmp_path / "project")
    notebook = copy.root / "chapters" / "a-gains.ipynb"
    with servers.jupyterlab(notebook) as address:
        page.goto(address)
        expect_only_the_still(page)
        expect(page.locator("mjx-container").first).to_be_visible()
        servers.run_all_cells(page)

        gains = page.locator(".jp-CodeCell", has_text="figures.gains")
        slider, readouts = gains.locator(SLIDER), gains.locator(READOUTS)
        expect(readouts).to_have_text(["0.5", "0.2", "2", "0.8", "2.8"])
        expect(page.locator(STILL).first).to_be_hidden()
        svg = gains.locator(".companion svg").first.element_handle()
        box = gains.get_by_role("textbox", name="Noise variance σ², typed")

        # A step needs no kernel, so keep it busy meanwhile.
        page.wait_for_function(servers.KERNEL_IS_IDLE)
        page.evaluate(
            f"void {servers.KERNEL}.requestExecute({{code: 'import time; time.sleep(60)'}})"
        )
        slider.focus()
        for key in ["ArrowRight"] * 19 + ["ArrowLeft"] * 31:
            page.keyboard.press(key)
        expect(readouts).to_have_text(["0.8", "0.5", "0.8", "0.5", "1.3"], timeout=5000)
        expect(slider).to_have_attribute("aria-valuetext", "1")
        expect(box).to_have_value("1")
        expect(gains.locator(".spoken").first).to_contain_text("Total loss: 1.3")
        assert svg.evaluate("svg => svg.isConnected"), "the drawing was replaced, which flickers"
        page.evaluate(f"{servers.KERNEL}.interrupt()")
        page.wait_for_function(servers.KERNEL_IS_IDLE)

        for typed, value, gain in (
            ("9", "9", "0.308"),
            ("3", "3", "0.571"),
            ("100", "100", "0.0385"),
            ("200", "200", "0.0196"),
            ("300", "300", "0.0132"),
            ("0", "0", "1"),
            ("200", "200", "0.0196"),
            ("1/400", "0.0025", "0.999"),
        ):
            box.fill(typed)
            box.press("Enter")
            expect(readouts.first).to_have_text(gain)
            expect(box).to_have_value(value)
        box.fill("-1")
        box.press("Enter")
        expect(gains.locator(".typed")).to_contain_text("must be a number from 0")
        expect(box).to_have_value("0.0025")
        slider.press("ArrowRight")
        expect(readouts.first).to_have_text("0.998")

        answer = page.locator("form.answer").first
        for typed, said in (("4/7", "σ was used"), ("0,31", "Right")):
            answer.get_by_role("textbox").press_sequentially(typed)
            page.keyboard.press("Enter")
            expect(answer.get_by_role("status")).to_contain_text(said)
            answer.get_by_role("textbox").clear()
        page.set_viewport_size({"width": 1280, "height": 7000})  # only what is in sight is drawn
        expect(page.get_by_role("heading", name="Exercise 1")).to_be_in_viewport()
        assert page.locator("mjx-merror").count() == 0
        assert "<!--" not in page.locator(".jp-Notebook").inner_text()
        page.set_viewport_size({"width": 1280, "height": 1400})

        page.evaluate(f"{servers.KERNEL}.restart()")
        box.fill("7")
        box.press("Enter")
        expect(gains.locator(".typed").first).to_contain_text("run this cell again")
        servers.run_all_cells(page)
        page.wait_for_function(servers.KERNEL_IS_IDLE)

        # Run a cell a second time, save, make a new notebook, stop the kernel and come back.
        gains.locator(".cm-content").click()
        command(page, "notebook:run-cell")
        expect(readouts.first).to_have_text("0.5")
        command(page, "docmanager:save")
        page.evaluate("jupyterapp.serviceManager.contents.newUntitled({type: 'notebook'})")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        assert "model_id" in notebook.read_text("utf-8")
        page.goto(address)
        page.wait_for_function(servers.KERNEL_IS_IDLE, timeout=90_000)
        expect(page.get_by_text("model not found").first).to_be_attached()
        expect_only_the_still(page)

        page.set_viewport_size({"width": 1280, "height": 700})
        page.get_by_role("link", name="independent").first.click()
        expect(page.get_by_role("heading", name="Independence")).to_be_in_viewport()
        page.close()

    assert not [*stored.problems(notebook)]
    passed, output = copy.run("pytest", "--nbval", "chapters", "-k", "gains or Untitled")
    assert passed, output
    assert "not in _toc.yml: chapters/Untitled.ipynb" in output


def test_in_notebook_7_an_arrow_key_only_moves_the_slider(page, notebook):
    with servers.jupyterlab(notebook, app="notebook") as address:
        page.goto(address)
        servers.run_all_cells(page)
        page.locator(SLIDER).first.click()
        page.keyboard.press("ArrowLeft")
        expect(page.locator(READOUTS).first).to_have_text("0.530")
        page.keyboard.press("ArrowLeft")
        expect(page.locator(READOUTS).first).to_have_text("0.559")
        expect(page.locator(".companion svg").first).to_be_visible()
        page.close()


def test_a_jupyterlab_without_anywidget_shows_the_still_and_interact_is_live(page, notebook):
    with servers.jupyterlab(notebook, without="anywidget") as address:
        page.goto(address)
        servers.run_all_cells(page)
        expect(page.locator(".widget-vbox").first).to_be_attached(timeout=60_000)
        page.wait_for_function(servers.KERNEL_IS_IDLE)
        expect_only_the_still(page)
        picture = page.locator(".widget-interact img")
        before = picture.get_attribute("src")
        page.locator(".widget-interact [role=slider]").press("ArrowRight")
        expect(picture).not_to_have_attribute("src", before)
        page.close()
