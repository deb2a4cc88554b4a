"""The chapters' code: with other data, and the coding exercises."""

import re

import nbformat
import pytest

from checks.book import ROOT, notebooks
from companion.explore import grade
from companion.problems.coding import TASKS
from tests.support.cells import code_cells, run


def results(notebook, *changes):
    """The text of each code cell's last value, by the cell's source."""
    sources = [*code_cells(notebook).values()]
    edited = sources
    for old, new in changes:
        edited = [re.sub(old, new, source, flags=re.MULTILINE) for source in edited]
    values = zip(sources, run(edited), strict=True)
    return {source: repr(value) for source, value in values if value is not None}


def with_points(points):
    return "^points = \\[\\[.*?\\]\\]", f"points = {points}"


@pytest.mark.parametrize("notebook", notebooks(), ids=lambda notebook: notebook.name)
def test_every_output_follows_the_chapters_data(monkeypatch, tmp_path, notebook):
    monkeypatch.chdir(tmp_path)
    change = with_points("[[8, 1], [1, 2], [4, 4], [3, 0], [5, 3]]")
    if notebook.stem == "real-data":
        change = r"= load_digits\(\)", "= Digits.from_images(load_digits().training[:, :49] * 2)"
    if notebook.stem == "your-own-measurements":
        change = "^sigma2 = 1", "sigma2 = 3"
    cells = nbformat.read(notebook, as_version=4).cells
    stored = {c.source: str(c.outputs) for c in cells if c.get("outputs")}
    for source, text in results(notebook, change).items():
        if source.splitlines()[-1].startswith("compare("):
            assert text.endswith("They agree."), source
        # These have data of their own, or no numbers in their text.
        if not re.search(r"ask\(|grade\(|digit_samples|bells\(|draw\(|photo|gusty", source):
            assert repr(text)[1:-1] not in stored[source], source


def test_other_points_give_the_same_loss_in_the_table_and_in_both_figures():
    cross = with_points("[[3, 0], [-3, 0], [0, 1], [0, -1]]")
    texts = results(ROOT / "chapters" / "b-optimal-map.ipynb", cross)
    assert sum("1.15" in text for text in texts.values()) == 4


WITH_POINTS = [path for path in notebooks() if "as_points(points" in path.read_text("utf-8")]
QUICKLY = r"^explore\(figures.digit_samples.*", ""  # it does not depend on the points


@pytest.mark.parametrize("notebook", WITH_POINTS, ids=lambda notebook: notebook.name)
@pytest.mark.parametrize(
    "points",
    [
        "Spectrum([9, 1])",
        "[[1, 2, 0], [3, 1, 1], [0, 0, 5], [-2, 1, 1], [4, 4, 0]]",
        "[[0, 0], [1, 2], [2, 4], [5, 10]]",
        "np.array([[100000, 1], [-100000, 3], [5, 70000]], dtype=np.int32)",
    ],
    ids=["eigenvalues", "three columns", "a line", "large integers"],
)
def test_a_chapter_runs_to_its_end_on_what_people_put_in_its_data_cell(notebook, points):
    for text in results(notebook, with_points(points), QUICKLY).values():
        assert not re.search(r"\bnan\b|They differ", text), text


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("^sigma2 = 1", "sigma2 = 0"), "sigma2 must be"),
        (with_points("[9, 1]"), r"Spectrum\(\[9, 1\]\) for eigenvalues"),
        (with_points("[[1, 2], [1, 2]]"), "must not all be the same"),
    ],
)
def test_data_that_a_chapter_cannot_use_stops_it_with_one_line(capsys, change, words):
    with pytest.raises(ValueError, match=words):
        results(ROOT / "chapters" / "b-optimal-map.ipynb", change)
    assert capsys.readouterr().out.count("\n") == 1


def exercise(name):
    """The cell that asks it, and the folded solution under that."""
    for notebook in notebooks():
        cells = nbformat.read(notebook, as_version=4).cells
        for cell, after in zip(cells, cells[1:], strict=False):
            if f'grade("{name}"' in cell.source:
                return cell.source, re.search(r"```python\n(.*?)```", after.source, re.DOTALL)[1]


def graded(name, source):
    function = re.search(r"def (\w+)", source)[1]
    cells = ["import numpy as np", source.partition("grade(")[0], function]
    return grade(name, run(cells)[-1])


@pytest.mark.parametrize("name", TASKS)
def test_the_folded_solution_passes_and_the_blank_is_calm(name):
    blank, solution = exercise(name)
    assert graded(name, solution).passed
    assert graded(name, blank).text.startswith("Not finished yet")
    assert blank.splitlines()[0] == solution.splitlines()[0]


@pytest.mark.parametrize(
    ("name", "old", "new", "advice"),
    [
        *(
            (name, "sigma2):", "sigma2):\n    sigma2 **= 0.5", "σ was used")
            for name in ("gains", "map", "heavy")
        ),
        ("rank", "+ sigma2", "+ sigma2**0.5", "σ was used"),
        ("step", "+ sigma2 * scores", "+ sigma2**0.5 * scores", "σ was used"),
        ("gains", "+ sigma2", "+ sigma2**2", "was squared"),
        *((name, "len(X)", "(len(X) - 1)", "n − 1") for name in ("gains", "map")),
        *((name, "X.T @ X", "X @ X.T", "rows were taken for columns") for name in ("gains", "map")),
        *((name, "X.T @ X", "X.T * X", "* should be an @") for name in ("gains", "map")),
        ("gains", " / len(X)", "", "not divided by n"),
        ("gains", "[::-1]", "", "wrong order"),
        ("gains", "return lam", "return sigma2 * lam", "the losses"),
        ("map", "np.eye(len(S))", "np.eye(2)", "size of np.eye"),
        ("map", " / len(X)", "", "not divided by n"),
        ("map", "@ np.linalg.inv", "/ ", "entry by entry"),
        ("rank", "U[:, -k:]", "U[:, :k]", "wrong directions"),
        ("step", "noisy + sigma2 * scores", "scores", "take the step"),
        ("map", "S @ np", "S * np", "Use @"),
        ("map", " * np.eye(len(S))", "", "every entry"),
        ("rank", "U[:, -k:]", "U[-k:].T", "columns of U"),
        ("rank", "U[:, -k:]", "U[:, ::-1][:k].T[:, ::-1]", "columns of U"),
        ("rank", "-k:", ":k", "weakest directions"),
        ("rank", " @ np.diag(g)", "", "does not shrink"),
        ("rank", "-k:", ":", "every direction"),
        ("heavy", "S @ S", "S * S", "Use @"),
        ("heavy", "np.trace(S @ S)", "np.trace(S) ** 2", "squares the trace"),
        ("heavy", ") - np", ") + np", "sign"),
        ("step", "-noisy @", "noisy @", "sign"),
        ("step", "-noisy @", "-noisy *", "* should be an @"),
        ("step", " + sigma2 * np.eye(len(S))", "", "clean data's score"),
        ("step", " * np.eye(len(S))", "", "every entry"),
        ("step", "sigma2 * scores", "scores", "σ² times the score"),
        ("step", "noisy + sigma2 * scores", "(noisy + sigma2 * scores).T", "one point to a row"),
        ("step", "-noisy @", "-noisy.T @", "rows taken for columns"),
        ("gains", "return lam /", "return 1 /", "values differ"),
        ("gains", "return lam /", "return 'a' or lam /", "should be numbers, and is a str"),
        ("gains", "return lam /", "return 0.5 or lam /", "should have shape (3,)"),
        ("gains", "return lam", "return S, lam", "returns 2 things"),
        ("gains", "lam / (lam + sigma2)", "np.round(lam / (lam + sigma2), 4)", "without rounding"),
        ("rank", "eigh", "eig", "Use eigh"),
        (
            "map",
            "np.linalg.inv(S + sigma2 * np.eye(len(S)))",
            "(S + sigma2 * np.eye(len(S))) ** -1",
            "inverts each entry",
        ),
        (
            "step",
            "np.linalg.inv(S + sigma2 * np.eye(len(S)))",
            "(S + sigma2 * np.eye(len(S))) ** -1",
            "inverts each entry",
        ),
        ("gains", "lam = ", "lamb = ", "stopped at line 4"),
    ],
)
def test_each_slip_is_named_with_what_was_expected(name, old, new, advice):
    solution = exercise(name)[1]
    assert old in solution
    verdict = graded(name, solution.replace(old, new))
    assert not verdict.passed
    assert advice in verdict.text.splitlines()[0]
    assert "Expected:" in verdict.text and "Yours:" in verdict.text


def test_one_blank_left_is_calm_and_complex_numbers_from_eig_are_taken():
    solution = exercise("gains")[1]
    assert graded("gains", solution.replace("X.T @ X / len(X)", "...")).text.startswith("Not fin")
    by_eig = solution.replace("np.linalg.eigvalsh(S)", "np.sort(np.linalg.eig(S)[0] + 0j)")
    assert graded("gains", by_eig).passed


def test_the_heavy_noise_problems_have_heavy_noise():
    seen = []
    grade(
        "heavy", lambda S, sigma2: seen.append((S, sigma2)) or S.trace() - (S @ S).trace() / sigma2
    )
    assert len(seen) == 4 and all(sigma2 > 10 * S.trace() for S, sigma2 in seen)


def test_a_function_cannot_pass_by_changing_its_input():
    def blanking(S, sigma2):
        S[:] = 0
        return 0

    assert not grade("heavy", blanking).passed
