"""Keep nbval to the book's own notebooks, and say at the end what was and was not checked."""

from collections import Counter

import pytest

from checks.book import ROOT, notebooks

collect_ignore = [
    str(path.relative_to(ROOT))
    for path in (ROOT / "chapters").rglob("*.ipynb")
    if path not in notebooks() and ".ipynb_checkpoints" not in path.parts
]


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    tally = Counter[str]()
    for report in terminalreporter.stats.get("passed", []):
        tally.update(dict(report.user_properties).get("formulas", {}))
    if tally:
        counts = ", ".join(f"{count} {fate}" for fate, count in tally.most_common())
        terminalreporter.write_line(f"Formulas: {counts}")
    for name in collect_ignore:
        terminalreporter.write_line(f"Not checked, since it is not in _toc.yml: {name}")
