"""Each exercise is asked once, and the words of the figures are true."""

import pytest

from checks import figure_words, page
from checks.book import ROOT, notebooks
from companion import figures
from companion.problems.exercises import all_exercises


def report(problems):
    if found := "\n".join(problems):
        pytest.fail(found, pytrace=False)


def test_each_exercise_has_one_box():
    boxes = [item.text for path in notebooks() for item in page.items(path) if item.kind == "box"]
    assert sorted(boxes) == sorted(all_exercises())


def test_the_words_of_the_figures_have_no_typed_numbers():
    sources = (ROOT / "companion" / "figures").rglob("_*.py")
    report(problem for source in sources for problem in figure_words.typed_numbers(source))


def test_the_words_of_the_figures_hold_where_they_are_equations():
    report(
        p for name in figures.__all__ for p in figure_words.false_labels(getattr(figures, name)())
    )
