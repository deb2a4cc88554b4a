"""`python -m companion`, and how results are written."""

import os
import re
import subprocess
import sys
from fractions import Fraction as F

import pytest

from companion import EXAMPLE, POINTS, Spectrum, compare, loss_of, solve, table, worked_answers
from companion.__main__ import main
from companion.display.typeset import decimal


def output(capsys, *arguments):
    main(list(arguments))
    return " ".join(capsys.readouterr().out.split())


def test_the_books_answers(capsys):
    text = output(capsys)
    for expected in (
        "u₁: gain 4/5 = 0.8, leaving 4/5 = 0.8 u₂: gain 1/2 = 0.5",
        "loss 13/10 = 1.3. M = [ 173/250 18/125 ] [ 18/125 76/125 ] = [ 0.692 0.144 ]",
        "Copying costs 2. Answering with the mean costs 5.",
        "a loss of 9/5 = 1.8",
        "Keeping u₂ instead costs 9/2 = 4.5",
        "loss 805/40501 ≈ 0.019876",
        "loss 6350/1313 ≈ 4.8363",
        "σ² → ∞: gains (0, 0) loss 5",
        "the map of (b), exactly",
    ):
        assert expected in text


@pytest.mark.parametrize("quarter", ["1/4", "0.25", ".25", " 1 / 4 ", "25e-2", "+0.250"])
def test_a_variant(capsys, quarter):
    assert "has loss 82/185" in output(capsys, "--sigma2", quarter, "--eigenvalues", "9", "1")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--eigenvalues 3 2 1", "has loss 23/12"),
        ("--eigenvalues 9 --eigenvalues 1", "has loss 7/5"),
        ("--eigenvalues 3", "has loss 3/4"),
        ("--eigenvalues 2 2", "not unique"),
        ("--eigenvalues 4 0 --sigma2 0", "has loss 0. M = [ 16/25 12/25 ]"),
        ("--sigma2 inf", "has loss 5. M = [ 0 0 ] [ 0 0 ] Copying costs ∞"),
        ("--sigma2 1e-30", "exactly"),
    ],
)
def test_edge_cases(capsys, arguments, expected):
    assert expected in output(capsys, *arguments.split())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--sigma2 1e999999999", "exponent within ±30"),
        ("--sigma2 1e-999_999_999", "exponent within ±30"),
        (f"--sigma2 {'9' * 5000}", "at most 30 characters"),
        ("--sigma2 -1/4", "sigma2 must be a number that is 0 or more; got -1/4"),
        ("--sigma2 −1", "0 or more; got -1"),
        ("--sigma2 1 --sigma2 2", "--sigma2 takes one value"),
        ("--sheets 2 --seed 1 --seed 2", "--seed takes one value"),
        ("--variant 241", "variant must be a whole number from 1 to 240"),
        ("--variant 1 --sigma2 4", "has its own numbers"),
        ("--sheets 0", "from 1 to 240"),
        ("--seed 3", "go with --sheets"),
        ("--sigma 2", "unrecognized arguments"),
        ("--sigma2 nan", "a number such as"),
        ("--sigma2 1/0", "a number such as"),
        ("--eigenvalues 9,1", "spaces between numbers"),
        ("--eigenvalues 9 -1", "from 0 to 1e+280; got [9, -1]"),
        ("--eigenvalues 9 inf", "eigenvalues must be finite"),
        (f"--eigenvalues {'1 ' * 5000}", "at most 32"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_arguments(capsys, arguments, expected):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    assert expected in capsys.readouterr().err


def test_the_command_and_the_figures_need_only_numpy():
    absent = [
        "matplotlib",
        "ipywidgets",
        "anywidget",
        "sklearn",
        "scipy",
        "PIL",
        "latex2mathml",
        "IPython",
    ]
    script = f"""
import os, runpy, sys
sys.modules.update(dict.fromkeys({absent}))
from companion import explore, figures
os.environ[explore.BAKE] = "1"
print(explore.explore(figures.gains())._repr_html_())
runpy.run_module("companion", run_name="__main__")
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "<svg" in printed and "13/10" in printed


def test_float_answers_say_how_close_the_score_comes():
    text = worked_answers(Spectrum.from_points(POINTS + 3), sigma2=0.25)
    assert "mean (3, 3)" in text
    assert "loss 0.43529" in text
    closeness = re.search(r"which is (?:within (\S+) of|the map of)", text)
    assert float(closeness[1] or 0) < 1e-14


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0"),
        (0.1 + 0.2, "0.3"),
        (1300.0, "1300"),
        (F(100, 101), "0.99010"),
        (2.3883835e-23, "2.3884e-23"),
        (F(10**400, 3), "3.3333e+399"),
        (float("inf"), "∞"),
    ],
)
def test_decimals(value, text):
    assert decimal(value) == text


def test_results_display_typeset_and_as_text():
    def lines(result):
        return (
            result._repr_latex_()
            .removeprefix(r"$$\begin{aligned} ")
            .removesuffix(r" \end{aligned}$$")
            .split(r" \\[0.5em] ")
        )

    best = solve(Spectrum([3], mean=[0]), sigma2=1)
    assert lines(best) == [
        r"\sigma^2 &= 1",
        r"g &= \left(\tfrac{3}{4}\right) = \left(0.75\right)",
        r"M &= \begin{pmatrix} \tfrac{3}{4} \end{pmatrix} = \begin{pmatrix} 0.75 \end{pmatrix}",
        r"L &= \tfrac{3}{4} = 0.75",
    ]
    loss = loss_of([[2]], best.spectrum, sigma2=1)
    assert lines(loss) == [r"\text{clean term} &= 3", r"\text{noise term} &= 4", "L &= 7"]
    assert lines(EXAMPLE)[2].startswith(r"u_{2} &= \left(-\tfrac{3}{5}, \tfrac{4}{5}\right)")
    assert lines(Spectrum([1] * 7))[0] == r"\lambda &= \left(1, 1, 1, 1, 1, 1, \ldots\right)"
    assert len(lines(Spectrum([1] * 7))) == 4
    assert [len(lines(solve(Spectrum([1] * d), sigma2=1))) for d in (6, 7)] == [4, 3]
    assert [repr(result) for result in (EXAMPLE, best, loss)] == [
        "Spectrum(eigenvalues=(4, 1), dimension=2)",
        "Denoiser(sigma2=1, gains=(3/4), loss=3/4)",
        "Loss(clean=3, noise=4)",
    ]


def test_only_equal_eigenvalues_tie(capsys):
    assert "tie" not in output(capsys, "--eigenvalues", "1", "1.0000000000001")


def test_a_closed_pipe_is_silent():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [sys.executable, "-m", "companion"], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert done.stderr == b""


def test_a_table_takes_any_iterables():
    assert repr(table(iter("ab"), zip([1, 2], [3, 4], strict=True))) == "a | b\n1 | 3\n2 | 4"


def test_whole_numbers_are_never_rounded_to_other_ones():
    assert repr(table(n=[123456, 1234567.2])) == "n\n123456\n1234567"


@pytest.mark.parametrize(
    ("mine", "right", "verdict"),
    [
        ([1, 1e-17], [1, 0], "They agree."),
        ([float("inf"), 1], [float("inf"), 1], "They agree."),
        ([1e7, 2], [1e7, 1], "They differ by 1."),
        ([1, 2], [float("inf"), 2], "They differ by inf."),
        ([1, 2], [[1, 2]], "Their shapes differ."),
    ],
)
def test_compare_goes_entry_by_entry(mine, right, verdict):
    assert repr(compare(mine, right)).endswith(verdict)
