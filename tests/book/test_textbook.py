"""The right values, worked out apart from this code. No refresh can change them."""

from fractions import Fraction as F
from math import inf

import numpy as np
import pytest
from pytest import approx

from companion import (
    EXAMPLE,
    POINTS,
    best_along,
    corner_loss,
    gaussian_score,
    load_digits,
    loss_of,
    simulate,
    solve,
    tweedie,
)
from companion.problems.exercises import all_exercises

U1, U2 = EXAMPLE.eigenvectors.T


def exactly(values, expected):
    values = np.ravel(values).tolist()
    return values == list(expected) and all(type(value) is F for value in values)


def test_the_data():
    assert exactly(EXAMPLE.eigenvalues, [4, 1])
    assert exactly([U1, U2], [F(4, 5), F(3, 5), F(-3, 5), F(4, 5)])
    assert POINTS.tolist() == [[1, 2], [2.2, 0.4], [-1, -2], [-2.2, -0.4]]
    assert exactly(EXAMPLE.covariance, map(F, ["2.92", "1.44", "1.44", "2.08"]))


@pytest.mark.parametrize(
    ("sigma2", "gains", "losses", "loss", "matrix", "keep_first", "keep_second"),
    [
        (0, "1 1", "0 0", "0", "1 0 1", "1", "4"),
        (F(1, 100), "400/401 100/101", "4/401 1/101", "805/40501", "40292/40501 144/40501 40208/40501", "405/401", "405/101"),
        (1, "4/5 1/2", "4/5 1/2", "13/10", "0.692 0.144 0.608", "1.8", "4.5"),
        (4, "1/2 1/5", "2 4/5", "14/5", "0.392 0.144 0.308", "3", "4.8"),
        (100, "1/26 1/101", "50/13 100/101", "6350/1313", "74/2626 36/2626 53/2626", "63/13", "504/101"),
        (inf, "0 0", "4 1", "5", "0 0 0", "5", "5"),
    ],
)  # fmt: skip
def test_parts_a_to_d(sigma2, gains, losses, loss, matrix, keep_first, keep_second):
    best = solve(EXAMPLE, sigma2=sigma2)
    m11, m12, m22 = map(F, matrix.split())
    assert exactly(best.gains, map(F, gains.split()))
    assert exactly(best.losses, map(F, losses.split()))
    assert exactly(best.matrix, [m11, m12, m12, m22])
    assert exactly([best.loss, loss_of(best.matrix, EXAMPLE, sigma2=sigma2).total], [F(loss)] * 2)
    assert exactly(solve(EXAMPLE, sigma2=sigma2, rank=1).loss, [F(keep_first)])
    second = best_along(EXAMPLE, U2, sigma2=sigma2)
    assert exactly(loss_of(second, EXAMPLE, sigma2=sigma2).total, [F(keep_second)])


@pytest.mark.parametrize(("sigma2", "terms"), [(1, ("0.41", "0.89")), (4, ("1.64", "1.16"))])
def test_the_two_terms_and_the_sanity_check(sigma2, terms):
    loss = loss_of(solve(EXAMPLE, sigma2=sigma2).matrix, EXAMPLE, sigma2=sigma2)
    assert exactly([loss.clean, loss.noise], map(F, terms))
    assert loss_of([[1, 0], [0, 1]], EXAMPLE, sigma2=sigma2).total == 2 * sigma2
    assert loss_of([[0, 0], [0, 0]], EXAMPLE, sigma2=sigma2).total == 5


def test_rank_one_maps():
    best = solve(EXAMPLE, sigma2=1, rank=1)
    assert exactly(best.matrix, map(F, ["0.512", "0.384", "0.384", "0.288"]))
    assert loss_of(best_along(EXAMPLE, U1 + U2, sigma2=1), EXAMPLE, sigma2=1).total == F(63, 20)


def test_part_e():
    score = gaussian_score(EXAMPLE, sigma2=4)
    assert exactly(score([1, 2]), [F("-0.08"), F("-0.31")])
    assert exactly(tweedie(score, [1, 2], sigma2=4), [F("0.68"), F("0.76")])


def test_a_simulation_tells_sigma_from_its_square():
    assert simulate(solve(EXAMPLE, sigma2=4), POINTS, sigma2=4) == approx(2.8, abs=0.03)


@pytest.mark.parametrize(("trained", "loss"), [(F(1, 2), F(113, 81)), (2, F(13, 9))])
def test_the_wrong_noise_level(trained, loss):
    assert loss_of(solve(EXAMPLE, sigma2=trained).matrix, EXAMPLE, sigma2=1).total == loss


@pytest.mark.parametrize(
    ("sigma2", "loss"),
    [(0, 0), (0.01, 2.3883835e-23), (0.25, 0.068990284), (1, 0.72398914), (4, 2.5943438), (100, 4.8361108), (inf, 5)],
)  # fmt: skip
def test_the_best_denoiser_of_the_four_points(sigma2, loss):
    assert corner_loss(EXAMPLE, sigma2=sigma2) == approx(loss, rel=1e-7, abs=0)


@pytest.mark.parametrize(
    ("sigma2", "predicted", "measured", "cut", "kept"),
    [(4, 124.88, 128.88, 171.65, 36), (16, 305.85, 318.23, 455.47, 18), (64, 599.51, 618.82, 886.92, 4)],
)  # fmt: skip
def test_the_digits(sigma2, predicted, measured, cut, kept):
    digits = load_digits()
    best, step = solve(digits.spectrum, sigma2=sigma2), digits.best_cut(sigma2=sigma2)
    losses = [digits.held_out_loss(g, sigma2=sigma2) for g in (best.gains, step, 0 * step)]
    assert [best.loss, *losses] == approx([predicted, measured, cut, 1215.21], abs=0.005)
    assert step.tolist() == [1] * kept + [0] * (64 - kept)
    assert np.count_nonzero(digits.spectrum.eigenvalues) == 61


def test_each_exercise_and_its_slips():
    """Readers' copies of the notebooks ask for these by name, so a name keeps its answer."""
    root = 0.5**0.5
    expected = {
        "variance": [14 / 3, 7, 41 / 3],
        "chance": [1 / (1 + np.exp(-1)), 1 / (1 + np.exp(-2))],
        "step": [6, 2, 4],
        "gain": [4 / 13, 4 / 7],
        "cross": [0.7, 4.5 * root / (4.5 + root) + 0.5 * root / (0.5 + root), 6 / 13 + 2 / 7],
        "one gain": [10 / 7, 1.3, 5 / 7],
        "uneven": [2, 2**0.5, 0.16],
        "bottleneck": [0.2, 1 / 3, 3],
        "diagonal": [3.15, 45 / 14],
        "uneven noise": [13 / 3, 129 / 29, 100 / 29 + 1 / 3],
        "bound": [0.5, 1],
        "heavy noise": [4.66, 5, 200 / 54 + 50 / 51],
        "score": [-2, -2 / 1.25, 2],
        "estimate": [19, 10 + 12 * 75 / 80, 16.5],
        "tanh": [2 * np.tanh(0.5), 2 * np.tanh(1)],
        "wrong noise": [3.97, 2.19, 2.8],
        "cut": [4 / 3, 13 / 12, 3 / 4],
    }
    found = {name: [e.answer, *e.slips.values()] for name, e in all_exercises().items()}
    assert {name: approx(values) for name, values in expected.items()} == found


def test_the_cut_keeps_a_direction_that_saves_even_a_little():
    digits = load_digits()
    assert digits.best_cut(sigma2=digits.held_out_variances[0] - 0.01).sum() == 1
