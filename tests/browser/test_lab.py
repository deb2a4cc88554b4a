"""A chapter in a real JupyterLab."""

import shutil

from playwright.sync_api import expect

from website import servers
from website.book import ROOT


def test_a_chapter_shows_a_still_and_then_runs_live(reader, tmp_path):
    notebook = tmp_path / "a-gains.ipynb"
    shutil.copy(ROOT / "chapters" / notebook.name, notebook)
    tab = reader(viewport={"width": 1280, "height": 5000})
    page = tab.page
    with servers.jupyterlab(notebook) as address:
        page.goto(address)
        expect(page.locator(".jp-OutputArea img")).to_be_visible(timeout=90_000)
        expect(page.locator("mjx-container").first).to_be_visible()
        servers.run_all_cells(page)

        slider, readouts = (
            page.locator(".widget-slider [role=slider]"),
            page.locator(".companion dd"),
        )
        expect(readouts).to_have_text(["0.8", "0.5", "0.8", "0.5", "1.3"])
        svg = page.locator(".companion svg").first.element_handle()
        drawing, height = (
            svg.inner_html(),
            page.locator(".companion.figure").bounding_box()["height"],
        )
        slider.focus()
        for key in ["ArrowLeft"] * 19 + ["ArrowRight"] * 31:
            page.keyboard.press(key)
        expect(readouts).to_have_text(["0.5", "0.2", "2", "0.8", "2.8"])
        expect(slider).to_have_attribute("aria-valuetext", "4")
        assert svg.evaluate("svg => svg.isConnected"), "the drawing was replaced, which flickers"
        assert svg.inner_html() != drawing
        assert page.locator(".companion.figure").bounding_box()["height"] == height

        box = page.locator("form.answer").first
        for typed, said in (("4/7", "σ was used"), ("0,31", "Right")):
            box.get_by_role("textbox").press_sequentially(typed)
            page.keyboard.press("Enter")
            expect(box.get_by_role("status")).to_contain_text(said)
            box.get_by_role("textbox").clear()

        assert page.locator("mjx-merror").count() == 0
        assert "check:" not in page.locator(".jp-RenderedMarkdown").all_inner_texts()[-1]
        assert page.locator("details .jp-RenderedMarkdown, details p").count() >= 3
        page.close()
