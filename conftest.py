"""Make `pytest --nbval chapters` the whole check of the book: outputs, numbers and formulas."""

import gc
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from checks import page
from checks.book import ROOT, page_files
from checks.kernel import use_own_kernel

collect_ignore = [
    str(path.relative_to(ROOT))
    for path in (ROOT / "chapters").rglob("*.ipynb")
    if path not in page_files() and ".ipynb_checkpoints" not in path.parts
]


class Text(pytest.Item):
    def runtest(self) -> None:
        verdict = page.check(self.path)
        self.user_properties += [("tally", dict(verdict.tally)), ("excuses", verdict.excuses)]
        if verdict.problems:
            pytest.fail("\n".join(verdict.problems), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"the text of {self.path.name}"


class Page(pytest.File):
    def collect(self) -> Iterator[Text]:
        yield Text.from_parent(self, name="text")


def pytest_configure() -> None:
    use_own_kernel()
    gc.set_threshold(20_000)  # at the usual rate, searching so many modules for cycles is slow


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Page | None:
    is_page = file_path in [ROOT / "README.md", *page_files()]
    return Page.from_parent(parent, path=file_path) if is_page else None


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if (
        hasattr(item, "cell")
        and item.path in page_files()
        and page.check(item.path).data_has_changed
    ):
        pytest.skip("the data cell has changed")


def pytest_terminal_summary(terminalreporter: Any) -> None:
    say, tally = terminalreporter.write_line, Counter[str]()
    for report in terminalreporter.getreports("passed") + terminalreporter.getreports("failed"):
        properties = dict(report.user_properties)
        tally.update(properties.get("tally", {}))
        for excuse in properties.get("excuses", []):
            say(f"Excused: {excuse}")
    if tally:
        say(f"Formulas: {tally['verified']} verified, and {tally['excused']} excused.")
        say(
            f"With nothing to verify: {tally['definitions']} definitions, {tally['settings']} "
            f"settings and {tally['mentions']} mentions."
        )
        say(
            f"Labelled values in outputs: {tally['tied outputs']} tied to the text, and "
            f"{tally['other outputs']} that it does not speak of."
        )
    for name in collect_ignore:
        say(f"Not checked, since it is not in _toc.yml: {name}")
