"""A step of each figure's slider, in the built page and in JupyterLab, against `interact`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Browser

from checks.book import placed_figures
from companion import figures
from tests.support import servers
from website.chromium import launch

from .measure import row

IN_THE_PAGE = """async figure => {
  const input = figure.querySelector("input"), times = [];
  for (let stop = 0; stop <= input.max; stop += 4) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    input.value = stop;
    input.dispatchEvent(new Event("input", {bubbles: true}));
    document.body.getBoundingClientRect(); // finishes the layout
    times.push(performance.now() - start);
  }
  return times;
}"""

IN_THE_LAB = """async output => {
  const drawing = () =>
    output.querySelector(".companion.figure")?.innerHTML ?? output.querySelector("img")?.src;
  const times = [], slider = output.querySelector("[role=slider]");
  const towardTheMiddle = slider.ariaValueNow > slider.ariaValueMax / 2 ? "Left" : "Right";
  for (let step = 0; step < 3; step++) {
    await new Promise(done => setTimeout(done, 100));
    const before = drawing(), start = performance.now();
    const changed = new Promise((done, fail) => {
      setTimeout(fail, 10_000, new Error("the drawing did not change"));
      const watcher = new MutationObserver(() => {
        if ((drawing() ?? before) !== before) done(watcher.disconnect());
      });
      watcher.observe(output, {subtree: true, childList: true, attributes: true});
    });
    const key = `Arrow${towardTheMiddle}`;
    slider.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    await changed;
    output.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}"""


def lab_steps(browser: Browser) -> dict[str, float]:
    """The median step for each call, such as explore(figures.gains())."""
    calls = [f"{way}(figures.{f}())" for f in figures.__all__ for way in ("explore", "interact")]
    imports = (
        "from benchmarks.stock import interact\n"
        "from companion import figures\n"
        "from companion.explore import explore"
    )
    cells = [nbformat.v4.new_code_cell(source) for source in (imports, *calls)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    with TemporaryDirectory() as folder:
        notebook = Path(folder, "sliders.ipynb")
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), notebook)
        with servers.jupyterlab(notebook) as address, browser.new_page() as page:
            page.goto(address)
            servers.run_all_cells(page)
            steps = {}
            for index, call in enumerate(calls, start=1):
                page.evaluate("i => jupyterapp.shell.currentWidget.content.scrollToItem(i)", index)
                output = page.locator(".jp-CodeCell", has_text=call).locator(".jp-OutputArea").first
                output.locator(".jupyter-widgets :is(img, .panels)").wait_for(timeout=120_000)
                page.wait_for_function(servers.KERNEL_IS_IDLE, timeout=120_000)
                steps[call] = median(output.evaluate(IN_THE_LAB))
            return steps


def page_steps(browser: Browser) -> dict[str, float]:
    """The median step of each figure, by its name."""
    steps = {}
    with servers.site() as site, browser.new_page() as page:
        for chapter, position, name in placed_figures():
            page.goto(f"{site}/chapters/{chapter}.html")
            figure = page.locator(".figure").nth(position)
            figure.scroll_into_view_if_needed()
            steps[name] = median(figure.evaluate(IN_THE_PAGE))
    return steps


def rows() -> Iterator[str]:
    with launch() as browser:
        in_lab, in_page = lab_steps(browser), page_steps(browser)
    peer = {name: in_lab[f"interact(figures.{name}())"] for name in in_page}
    in_lab = {name: in_lab[f"explore(figures.{name}())"] for name in in_page}
    for place, ours in ("the page", in_page), ("JupyterLab", in_lab):
        ranked = sorted((peer[name] / step, name) for name, step in ours.items())
        for kind, (_, name) in ("median", ranked[len(ranked) // 2]), ("worst", ranked[0]):
            yield row(
                f"A step in {place}, {kind} figure (`{name}`)", ours[name], peer[name], "ms", 2
            )
