from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from checks.book import listed_pages
from tests.support import servers
from website.assets import AXE

PAGES = [Path(page).name for page in listed_pages()]
expect.set_options(timeout=20_000)


def pytest_generate_tests(metafunc):
    if "each_page" in metafunc.fixturenames:
        metafunc.parametrize("each_page", PAGES)


class Reader:
    """A browser tab that notes whatever goes wrong, and any request to another host."""

    def __init__(self, browser, site, **options):
        self.site, self.troubles = site, []
        self.context = browser.new_context(**options)
        self.context.on("request", self._note_other_hosts)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.troubles.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.troubles.append(m.text))

    def _note_other_hosts(self, request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            self.troubles.append(f"request to {request.url}")

    def open(self, name, fragment=""):
        self.page.goto(f"{self.site}/chapters/{name}.html{fragment}")
        return self.page

    def violations(self):
        self.page.add_script_tag(path=AXE)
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
