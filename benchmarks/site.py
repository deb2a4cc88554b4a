"""A page's weight against a stock Jupyter Book, and Python in the page against bare Pyodide."""

import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Response, Route

from checks.book import ROOT, SITE
from tests.support import servers
from website.chromium import launch

from .measure import row, seconds

FROM_NPM = re.compile(r"https://cdn\.jsdelivr\.net/npm/((?:@[^/]+/)?[^/@]+)@([^/]+)/(.+)")
BARE_WORKER = """
import { loadPyodide } from "./pyodide/pyodide.mjs";
const wheel = fetch("numpy.whl").then(response => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "wheel");
pyodide.runPython("import numpy");
postMessage("Ready");
"""
START_WORKER = (
    "url => new Promise(done => new Worker(url, {type: 'module'}).onmessage = () => done())"
)


def stock_page(folder: Path) -> Path:
    """Chapter (a) with Jupyter Book's default settings, and its figures shown by `interact`."""
    text = re.sub(
        r"from companion\.explore import [\w, ]+",
        r"\g<0>; from benchmarks.stock import interact as explore; ask = print",
        (ROOT / "chapters" / "a-gains.ipynb").read_text("utf-8"),
    )
    (folder / "a.ipynb").write_text(text, "utf-8")
    (folder / "_config.yml").write_text("execute: {execute_notebooks: force, raise_on_error: true}")
    (folder / "_toc.yml").write_text("{format: jb-book, root: a}")
    seconds(sys.executable, "-m", "website", cwd=folder)
    return folder / "_build" / "html" / "a.html"


def megabytes(browser: Browser, page_file: Path, scratch: Path) -> float:
    """All that a first visit loads. A stock page's CDN scripts are taken from npm instead."""

    def from_npm(route: Route) -> None:
        match = FROM_NPM.fullmatch(route.request.url.replace("%5E", "^"))
        if not match:  # left uncounted, in the stock page's favour
            return route.abort()
        package = scratch / "node_modules" / match[1]
        if not package.exists():
            wanted = f"{match[1]}@{match[2]}"
            seconds("npm", "install", "--ignore-scripts", f"--prefix={scratch}", wanted)
        route.fulfill(path=package / match[3], headers={"Access-Control-Allow-Origin": "*"})

    responses: list[Response] = []
    with browser.new_page() as page:
        page.route(re.compile("^https:"), from_npm)
        page.on("response", lambda response: responses.append(response))
        page.goto(page_file.as_uri(), wait_until="networkidle", timeout=300_000)
        return sum(len(response.body()) for response in responses) / 1e6


def first_result(browser: Browser, site: str) -> float:
    """Seconds from pressing Edit and run, and at once running the first figure's cell."""
    with browser.new_page() as page:
        page.goto(f"{site}/chapters/a-gains.html")
        start = time.perf_counter()
        page.click("#edit")
        page.locator(".cell:has(.figure) textarea").first.press("Shift+Enter")
        page.wait_for_function("document.querySelector('.runner').textContent.includes('Finished')")
        return time.perf_counter() - start


def bare_pyodide(browser: Browser, site: str) -> float:
    runtime = next(SITE.rglob("numpy.whl")).parent.relative_to(SITE).as_posix()
    with browser.new_page() as page:
        page.context.route(
            "**/bare.js", lambda r: r.fulfill(body=BARE_WORKER, content_type="text/javascript")
        )
        page.goto(f"{site}/chapters/notices.html")
        start = time.perf_counter()
        page.evaluate(START_WORKER, f"{site}/{runtime}/bare.js")
        return time.perf_counter() - start


def rows() -> Iterator[str]:
    with TemporaryDirectory() as folder, launch() as browser, servers.site() as site:
        scratch, pages = Path(folder), SITE / "chapters"
        stock = megabytes(browser, stock_page(scratch), scratch)
        heaviest = max(pages.glob("*.html"), key=lambda page: page.stat().st_size)
        for name, page in ("(a)", pages / "a-gains.html"), ("the heaviest page", heaviest):
            ours = megabytes(browser, page, scratch)
            yield row(f"A first visit to {name}, against a stock (a)", ours, stock, "MB", 2)

        waits = [(first_result(browser, site), bare_pyodide(browser, site)) for _ in range(3)]
        ours, bare = map(median, zip(*waits, strict=True))
        yield row("The first result in the page, against bare Pyodide", ours, bare, "s", 1 / 1.3)
