"""Every formula holds as it is printed, and every notebook is stored in full."""

import pytest

from checks import figure_words, reading, stored
from checks.book import ROOT, notebooks
from checks.judge import Judge
from companion import figures
from companion.problems.exercises import all_exercises


def report(problems):
    if found := "\n".join(problems):
        pytest.fail(found, pytrace=False)


@pytest.mark.parametrize("page", reading.pages(), ids=lambda page: page.name)
def test_formulas(page, record_property):
    judge = Judge(reading.items(page))
    report(judge.problems())
    record_property("formulas", dict(judge.tally))


@pytest.mark.parametrize("notebook", notebooks(), ids=lambda notebook: notebook.name)
def test_stored_notebook(notebook):
    report(stored.problems(notebook, ROOT))


def test_each_exercise_has_one_box():
    boxes = [
        item.text for page in notebooks() for item in reading.items(page) if item.kind == "box"
    ]
    assert sorted(boxes) == sorted(all_exercises())


def test_the_words_of_the_figures_have_no_typed_numbers():
    sources = (ROOT / "companion" / "figures").rglob("_*.py")
    report(problem for source in sources for problem in figure_words.typed_numbers(source))


def test_the_words_of_the_figures_hold_where_they_are_equations():
    report(
        p for name in figures.__all__ for p in figure_words.false_labels(getattr(figures, name)())
    )
