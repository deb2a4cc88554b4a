"""The reference page is complete, and its examples run as a reader would paste them."""

import doctest
import importlib
import pkgutil

import pytest

import companion
from checks.book import ROOT

MODULES = [module.name for module in pkgutil.walk_packages(companion.__path__, "companion.")]
EXAMPLES = [
    found
    for name in MODULES
    for found in doctest.DocTestFinder().find(importlib.import_module(name), globs={})
    if found.examples
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_an_example_runs_with_only_its_own_imports(example):
    assert doctest.DocTestRunner().run(example).failed == 0


def test_every_public_name_is_on_the_page():
    page = (
        (ROOT / "chapters" / "api.md").read_text("utf-8").replace("()", "").replace("example.", " ")
    )
    assert [name for name in companion.__all__ if f" {name}\n" not in page] == []
