"""A step of each figure's slider, in the built page and in JupyterLab, against `interact`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Browser

from companion import figures
from harness import servers
from harness.book import placed_figures
from harness.chromium import launch

from .measure import faster, in_a_frame, within

IN_THE_PAGE = """async figure => {
  const input = figure.querySelector("input"), times = [];
  for (let stop = 0; stop <= input.max; stop++) {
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
  for (let step = 0; step < 7; step++) {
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

RUN_AGAIN = """async (output, index) => {
  jupyterapp.shell.currentWidget.content.activeCellIndex = index;
  const before = output.querySelector(".panels"), start = performance.now();
  jupyterapp.commands.execute("notebook:run-cell");
  while ([before, null].includes(output.querySelector(".panels"))) {
    await new Promise(requestAnimationFrame);
  }
  return performance.now() - start;
}"""


def lab_steps(browser: Browser) -> dict[str, float]:
    """The median step for each call, such as explore(figures.gains()); and by a figure's
    name, the time from running its cell to seeing it live.
    """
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
                if call.startswith("explore"):
                    times = [output.evaluate(RUN_AGAIN, index) for _ in range(3)]
                    steps[figures.__all__[index // 2]] = median(times)
            return steps


def rows() -> Iterator[str]:
    with launch() as browser, servers.site() as site:
        lab, page = lab_steps(browser), browser.new_page()
        processor = page.context.new_cdp_session(page)
        for chapter, position, name in placed_figures():
            page.goto(f"{site}/chapters/{chapter}.html")
            figure, steps = page.locator(".figure").nth(position), []
            figure.scroll_into_view_if_needed()
            for slowdown in (1, 4):
                processor.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
                steps.append(sorted(figure.evaluate(IN_THE_PAGE)))
            peer = lab[f"interact(figures.{name}())"]
            yield faster(f"`{name}` in the page", median(steps[0]), peer, 50)
            yield in_a_frame(f"`{name}`, slowed 4x", steps[1][int(0.95 * len(steps[1]))])
            yield faster(f"`{name}` in JupyterLab", lab[f"explore(figures.{name}())"], peer, 20)
            yield within(f"`{name}` shown in JupyterLab", lab[name], 500, 1)
