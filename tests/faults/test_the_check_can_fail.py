"""Plant each kind of fault in a copy of the project, and see the check name it."""

import shutil

import nbformat

A, B, C = "chapters/a-gains.ipynb", "chapters/b-optimal-map.ipynb", "chapters/c-rank-one.ipynb"
E = "chapters/e-tweedie.ipynb"
DIRECTIONS = "companion/figures/_parts/directions.py"
GAINS, LIMITS = "companion/figures/_gains.py", "companion/figures/_limits.py"
POINTS = "[[1, 2], [2.2, 0.4], [-1, -2], [-2.2, -0.4]]"


def failure(copy, *arguments):
    passed, output = copy.run("pytest", *arguments)
    assert not passed, output
    return output


def test_the_unchanged_copy_passes_and_a_refresh_repeats(copy, other_kernel):
    shutil.copy(copy.root / E, copy.root / "twin.ipynb")
    assert copy.run("checks.refresh", E, "twin.ipynb", **other_kernel)[0]
    assert (copy.root / E).read_bytes() == (copy.root / "twin.ipynb").read_bytes()
    passed, output = copy.run("pytest", "--nbval", E, **other_kernel)
    assert passed and "verified" in output, output


def test_nbval_alone_sees_a_stated_number_a_stored_output_and_a_stale_still(copy):
    copy.replace(A, "g_2 = 1/5", "g_2 = 1/6")
    copy.replace(A, "tfrac{1}{5}", "tfrac{1}{7}")
    copy.replace(GAINS, "gain(variance, levels)", "gain(variances[0], levels)")
    output = failure(copy, "--nbval", A)
    assert "g_2 and 1/6 differ" in output and "tfrac{1}{7}" in output and "Drawing" in output
    assert "3 failed" in output


def test_a_changed_data_cell_gets_one_line_before_and_after_a_refresh(copy):
    copy.replace(B, POINTS, "[[3, 1], [3, -1], [-3, -1], [-3, 1]]")
    for is_refreshed in (False, True):
        assert not is_refreshed or copy.run("checks.refresh", B)[0]
        output = failure(copy, "--nbval", B)
        assert "the data cell has changed, but the text is still about" in output
        assert "1 failed" in output and "differ" not in output


def test_no_refresh_hides_a_changed_cell_or_solver(copy):
    copy.replace(A, "sigma2 = 4", "sigma2 = 9")
    copy.replace(B, "lam / (lam + sigma2)", "lam / (lam + 2 * sigma2)")
    copy.replace(
        B, "(spectrum, sigma2=sigma2)", "(spectrum, sigma2=2 * sigma2)"
    )  # so they still agree
    copy.replace(C, "(points), sigma2=sigma2)", "(points), sigma2=7 * sigma2)")
    assert copy.run("checks.refresh", B, C)[0]
    output = failure(copy, A, B, C)
    assert "the data cell has σ² = 9, but the text starts from σ² = 4" in output
    assert "the output has M = ((0.54667" in output
    assert "the output is for σ² = 7, which the text never sets" in output
    assert "L(g_2 u_2 u_2^T) = 4.5 at σ² = 1, and that is missing from an output" in output

    copy.replace("companion/solver.py", "(variance + sigma2))", "(variance + 2 * sigma2))")
    assert "differ" in failure(copy, E)


def test_planted_words_and_notebooks_that_are_not_whole_fail(copy):
    faults = {
        "'2' is typed in": (LIMITS, 'label="σ²"', 'label="about 2σ²"'),
        "is drawn through": (DIRECTIONS, "Label((0, variance)", "Label((0, variance / 2)"),
        "'0' is typed in": (GAINS, "{signed(at_own_variance)}", "0.75"),
        "exempt": (A, '"X = points', '"# NBVAL_IGNORE_OUTPUT\\n", "X = points'),
        "missing from _toc.yml": ("_toc.yml", "chapters/probability", "chapters/elsewhere"),
        "shows raw": (A, "a compromise", "a {term}`compromise`"),
        "14/10": ("README.md", "13/10", "14/10"),
    }
    for edit in faults.values():
        copy.replace(*edit)
    notebook = nbformat.read(copy.root / A, as_version=4)
    figure = next(cell for cell in notebook.cells if "explore(figures" in cell.source)
    figure.update(outputs=[], execution_count=None)
    nbformat.write(notebook, copy.root / A)
    output = failure(copy, A, "README.md", "tests/book/test_formulas.py")
    assert [words for words in [*faults, "was not run", "no still"] if words not in output] == []


def test_a_kernel_that_dies_shows_its_own_error(copy):
    (copy.root / "chapters" / "ipykernel_launcher.py").write_text("exit('no room to start')")
    assert "no room to start" in failure(copy, "--nbval", A, "-x")
