"""The practice problems, and the sheets for a class."""

import csv
import hashlib
import resource
import subprocess
import sys
from fractions import Fraction as F
from functools import cache

import pytest

from checks.formulas import reading
from checks.formulas.judge import Judge
from checks.formulas.scope import Scope
from companion.__main__ import main
from companion.problems.variants import COUNT, variant


@cache
def every():
    return [variant(number) for number in range(1, COUNT + 1)]


def numbers(problem):
    return (
        *problem.spectrum.eigenvalues,
        *problem.spectrum.eigenvectors.T.flat,
        problem.sigma2,
        *problem.noisy,
    )


def test_a_number_stays_the_same_problem_for_good():
    assert " ".join(map(str, numbers(variant(17)))) == "18 3 3/5 4/5 4/5 -3/5 9 13 9"
    text = " ".join(str(x) for problem in every()[:240] for x in numbers(problem))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "0a7a3768cf4f784e"


def test_they_differ_and_can_be_done_by_hand_and_their_slips_show():
    assert (
        len({(*problem.spectrum.eigenvalues, problem.sigma2) for problem in every()})
        == COUNT
        >= 200
    )
    for problem in every():
        assert problem.sigma2 != 1 and max(map(abs, numbers(problem))) <= 100
        for exercise in (each for part in problem.parts.values() for each in part.exercises):
            denominator = exercise.answer.denominator
            assert denominator <= 12 or (
                exercise.asks.startswith("Entry")
                and (denominator <= 100 or 1000 % denominator == 0)
            )
            assert all(
                abs(slip - exercise.answer) > 0.03 * abs(exercise.answer)
                for slip in exercise.slips.values()
            )


def test_every_answer_by_plain_fractions_and_a_two_by_two_inverse():
    for problem in every():
        l1, l2, a, b, c, d, s, x, y = numbers(problem)
        assert (a * a + b * b, c * c + d * d, a * c + b * d) == (1, 1, 0)
        p, q, r = l1 * a * a + l2 * c * c, l1 * a * b + l2 * c * d, l1 * b * b + l2 * d * d
        det = (p + s) * (r + s) - q * q
        i11, i12, i22 = (r + s) / det, -q / det, (p + s) / det
        m11, m12, m22 = p * i11 + q * i12, p * i12 + q * i22, q * i12 + r * i22
        gains = [u * (m11 * u + m12 * v) + v * (m12 * u + m22 * v) for u, v in ((a, b), (c, d))]
        loss = p + r - (m11 * p + 2 * m12 * q + m22 * r)
        score = -(a * (i11 * x + i12 * y) + b * (i12 * x + i22 * y))
        estimate = a * (m11 * x + m12 * y) + b * (m12 * x + m22 * y)
        expected = [
            *gains,
            m11,
            m12,
            loss,
            p + r - gains[0] * l1,
            p + r,
            p + r - l1,
            score,
            estimate,
        ]
        assert [
            each.answer for part in problem.parts.values() for each in part.exercises
        ] == expected


def test_the_worked_solutions_pass_the_formula_check():
    for problem in every()[::7]:  # which meets each direction and each sign
        (p, q), (_, r) = problem.spectrum.covariance
        data = rf"Let $x \sim \mathcal{{N}}(0, \begin{{pmatrix}} {p} & {q} \\ {q} & {r} \end{{pmatrix}})$."
        text = " ".join(
            [
                data,
                problem.given,
                *(f"{part.question} {part.solution}" for part in problem.parts.values()),
            ]
        )
        assert [
            *Judge([*reading.read(text, f"variant {problem.number}")], Scope()).problems()
        ] == []


def test_the_command_prints_a_key(capsys):
    main(["--variant", "17"])
    assert "(b) Loss: 33/4 = 8.25" in capsys.readouterr().out


def test_a_class_gets_different_sheets_that_a_seed_repeats(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for options in (
        [],
        ["--folder", "again"],
        ["--seed", "1"],
        ["--variant", "17", "--folder", "a/b"],
    ):
        main(["--sheets", "30", *options])
    first, again, other, chosen = (
        {path.name: path.read_text("utf-8-sig") for path in (tmp_path / folder).iterdir()}
        for folder in ("sheets-0", "again", "sheets-1", "a/b")
    )
    assert first == again != other
    assert (
        "variant" not in first["sheets.html"]
        and "<b>1/" not in first["sheets.html"]
        and "<b>1/" in first["keys.html"]
    )
    rows = [*csv.DictReader(chosen["answers.csv"].splitlines())]
    assert (len(rows), len({row["variant"] for row in rows}), rows[0]["variant"]) == (300, 30, "17")
    assert not any("/" in cell or cell[0] in "=+@" for row in rows for cell in row.values())
    assert (
        F(int(rows[1]["numerator"]), int(rows[1]["denominator"]))
        == F(1, 4)
        == float(rows[1]["answer"])
    )

    (tmp_path / "again" / "sheets.html").unlink()
    (tmp_path / "again" / "keys.html").write_text("mine")
    with pytest.raises(SystemExit):
        main(["--sheets", "2", "--folder", "again"])
    assert "keys.html is already there" in capsys.readouterr().err
    assert (tmp_path / "again" / "keys.html").read_text() == "mine"
    assert not (tmp_path / "again" / "sheets.html").exists()


def test_a_full_disk_leaves_no_part_of_a_set(tmp_path):
    def fill_up():
        resource.setrlimit(
            resource.RLIMIT_FSIZE, (300_000, 300_000)
        )  # the sheets fit, not the keys

    command = [sys.executable, "-B", "-m", "companion", "--sheets", "30", "--folder", tmp_path]
    done = subprocess.run(command, preexec_fn=fill_up, capture_output=True, text=True)
    assert "too large" in done.stderr and "Traceback" not in done.stderr
    assert not [*tmp_path.iterdir()]
