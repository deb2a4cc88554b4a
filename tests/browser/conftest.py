import copy
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support import servers
from website.assets import AXE

expect.set_options(timeout=20_000)

# Formulas whose full stop or comma could, or does, start a line without them.
STRANDED_STOPS = """[...document.querySelectorAll("span.math:has(.katex)")].filter(formula => {
  const stop = document.createRange(), last = [...formula.querySelectorAll(".base")].at(-1);
  stop.selectNode(formula.lastChild);
  const isApart = formula.lastChild.data && stop.getBoundingClientRect().x < last.getBoundingClientRect().x;
  return isApart || /^[.,]/.test(formula.nextSibling?.data);
}).map(formula => formula.dataset.text)"""


class Reader:
    """A browser tab that notes whatever goes wrong, and any request to another host."""

    def __init__(self, browser, site, **options):
        self.site, self.troubles = site, []
        self.context = browser.new_context(**options)
        self.context.on("request", self._note_other_hosts)
        self._read_in(self.context.new_page())

    def _read_in(self, page):
        self.page = page
        page.on("pageerror", lambda error: self.troubles.append(f"{error} in {page.url}"))
        page.on("console", lambda m: m.type == "error" and self.troubles.append(m.text))

    def _note_other_hosts(self, request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            self.troubles.append(f"request to {request.url}")

    def open(self, name, fragment=""):
        self.page.goto(f"{self.site}/chapters/{name}.html{fragment}")
        return self.page

    @contextmanager
    def second_tab(self):
        """One that is opened from this tab, and leaves nothing behind when it is closed."""
        with self.page.expect_popup() as popup:
            self.page.evaluate("void window.open()")
        second = copy.copy(self)
        second.troubles = []
        second._read_in(popup.value)
        yield second
        second.page.close()
        self.context.unroute_all()
        self.page.evaluate("localStorage.clear()")
        assert second.troubles == []

    def forgive_failed_downloads(self):
        self.troubles[:] = [trouble for trouble in self.troubles if "Failed to load" not in trouble]

    def look_over(self, in_both_themes):
        """On a dark phone and on a desktop, the page must be accessible, typeset and fit."""
        page = self.page
        page.set_viewport_size({"width": 390, "height": 800})
        page.emulate_media(color_scheme="dark")
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        # These take no room, and hold each formula's LaTeX.
        page.evaluate("document.querySelectorAll('.katex-mathml').forEach(e => e.remove())")
        for width in (1280, 390):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(STRANDED_STOPS) == []
        # axe would walk through each formula's drawing, only to leave it out.
        page.evaluate("document.querySelectorAll('p .katex').forEach(e => e.replaceChildren())")
        assert self.violations() == []
        if in_both_themes:
            page.emulate_media(color_scheme="light")
            assert self.violations() == []
        page.evaluate("document.querySelectorAll('pre').forEach(e => e.remove())")
        text = page.locator("body").inner_text()
        assert not any(raw in text for raw in ("$", "\\", "check:", "Jupyter Book community"))
        assert page.locator("input[type=search]").count() == 1

    def violations(self):
        self.page.evaluate(AXE.read_text("utf-8"))
        # KaTeX's drawing is hidden from screen readers, and is most of a page's elements.
        run = "axe.run({exclude: ['.katex']}, {resultTypes: ['violations'], preload: false})"
        found = self.page.evaluate(run)["violations"]
        return [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]


@pytest.fixture(scope="session")
def site():
    with servers.site() as address:
        yield address


def readers(browser, site):
    """Makes readers. Any error in a page of theirs fails the test."""
    made = []

    def make(site=site, **options):
        made.append(Reader(browser, site, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [trouble for each in made for trouble in each.troubles] == []


reader = pytest.fixture(readers, name="reader")
#: For tests that can share a tab, since starting Python in one takes seconds.
lasting_reader = pytest.fixture(readers, name="lasting_reader", scope="module")
