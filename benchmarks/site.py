"""Build time and page weight, against a stock Jupyter Book of the same notebooks."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Response, Route

from harness.book import ROOT, SITE, notebooks
from harness.chromium import launch

from .measure import faster, within

JUPYTER_BOOK = str(Path(sys.executable).with_name("jupyter-book"))
FROM_NPM = re.compile(r"https://cdn\.jsdelivr\.net/npm/((?:@[^/]+/)?[^/@]+)@([^/]+)/(.+)")


def seconds(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    return time.perf_counter() - start


def stock_book(folder: Path, way: str) -> Path:
    """The notebooks alone, with default settings, and figures shown by `benchmarks.stock`."""
    folder.mkdir()
    for notebook in notebooks():
        text = re.sub(
            r"from companion\.explore import [\w, ]+",
            rf"\g<0>; from benchmarks.stock import {way} as explore; ask = print",
            notebook.read_text("utf-8"),
        )
        (folder / notebook.name).write_text(text, "utf-8")
    (folder / "_config.yml").write_text("execute: {execute_notebooks: force, raise_on_error: true}")
    (folder / "_toc.yml").write_text("{format: jb-book, root: index, chapters: [glob: '*']}")
    return folder


def megabytes(browser: Browser, page_file: Path, scratch: Path) -> float:
    """All that a first visit loads. A stock page's CDN scripts are taken from npm instead."""

    def from_npm(route: Route) -> None:
        match = FROM_NPM.fullmatch(route.request.url.replace("%5E", "^"))
        if not match:  # left uncounted, in the stock page's favour
            return route.abort()
        package = scratch / "node_modules" / match[1]
        if not package.exists():
            install = ["npm", "install", "--ignore-scripts", f"--prefix={scratch}"]
            seconds(*install, f"{match[1]}@{match[2]}")
        route.fulfill(path=package / match[3], headers={"Access-Control-Allow-Origin": "*"})

    responses: list[Response] = []
    with browser.new_page() as page:
        page.route(re.compile("^https:"), from_npm)
        page.on("response", lambda response: responses.append(response))
        page.goto(page_file.as_uri(), wait_until="networkidle", timeout=300_000)
        return sum(len(response.body()) for response in responses) / 1e6


def rows() -> Iterator[str]:
    with TemporaryDirectory() as folder, launch() as browser:
        scratch = Path(folder)
        stills = seconds(JUPYTER_BOOK, "build", stock_book(scratch / "stills", "still"))
        yield within(
            "`make book`, against stock with stills", seconds("make", "book"), stills, 2, "s"
        )
        seconds(JUPYTER_BOOK, "build", stock_book(scratch / "widgets", "interact"))
        for page in sorted((SITE / "chapters").glob("[a-e]-*.html")):
            ours = megabytes(browser, page, scratch)
            stock = megabytes(browser, scratch / "widgets" / "_build" / "html" / page.name, scratch)
            yield faster(f"A first visit to `{page.stem}`, against stock", ours, stock, 4, "MB")
