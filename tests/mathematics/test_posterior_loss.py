"""The posterior mean's loss is within the error that it states, on any points."""

from itertools import combinations
from math import inf

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.datasets import load_wine

from companion import (
    POINTS,
    Estimate,
    Spectrum,
    corner_loss,
    posterior_loss,
    posterior_mean,
    simulate,
)

CROSS = np.array([(3.0, 0), (-3, 0), (0, 1), (0, -1)])
RARE = np.vstack([np.zeros((999, 2)), [5, 0]])


def by_quadrature(points, s, step=0.2):
    """The trapezoid rule for ∫ p(y) Var(x | y) dy, on a grid within 8σ of the points."""
    distinct, counts = np.unique(points / s**0.5, axis=0, return_counts=True)
    d, offsets = distinct.shape[1], np.arange(-8 / step, 8 / step + 1)
    patch = np.stack(np.meshgrid(*[offsets] * d), axis=-1).reshape(-1, d)
    centres = np.unique(8 * np.round(distinct / step / 8), axis=0)
    cells = np.unique((centres[:, None] + patch) @ [1, 1j][:d])
    nodes = step * np.column_stack([cells.real, cells.imag])[:, :d]
    bells = np.exp(-cdist(nodes, distinct, "sqeuclidean") / 2) * counts / len(points)
    pairs = (bells @ cdist(distinct, distinct, "sqeuclidean") * bells).sum(axis=1) / 2
    return s * (pairs / bells.sum(axis=1)).sum() * (step / (2 * np.pi) ** 0.5) ** d


def by_pairs(points, s):
    """In faint noise only two points are ever confused, and a pair is a box in one dimension."""
    squares = (((a - b) ** 2).sum() / 4 for a, b in combinations(points, 2))
    return sum(corner_loss(Spectrum([square]), sigma2=s) for square in squares) * 2 / len(points)


KINDS = {
    "a cloud": lambda rng, n, d: rng.normal(size=(n, d)),
    "heavy tails": lambda rng, n, d: rng.standard_cauchy((n, d)),
    "rare outliers": lambda rng, n, d: np.vstack([np.zeros((999, d)), 5 * rng.normal(size=(1 + n % 5, d))]),
    "outliers from a cloud": lambda rng, n, d: np.vstack([0.01 * rng.normal(size=(150, d)), 4 * rng.normal(size=(2, d))]),
    "clusters": lambda rng, n, d: rng.normal(rng.choice(6 * rng.normal(size=(4, d)), n), 0.2),
    "one close pair": lambda rng, n, d: np.vstack([30 * rng.normal(size=(n // 3, d)), [[0] * d, [0.3] * d]]),
}  # fmt: skip


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_within_its_stated_error(kind):
    misses, shares = [], []
    for seed in range(25):
        rng = np.random.default_rng(seed)
        points = KINDS[kind](rng, rng.integers(3, 25), 1 if seed % 3 == 0 else 2)
        s = 10 ** rng.uniform(-0.7, 2)
        estimate, truth = posterior_loss(points, sigma2=s), by_quadrature(points, s)
        misses.append(abs(estimate.value - truth) / (estimate.error + 1e-12 * s))
        shares.append(estimate.error / truth)
    assert 0.1 < max(misses) <= 1  # and so the error is not needlessly wide either
    assert np.median(shares) < 0.05


@pytest.mark.parametrize("count", [3, 7, 30])
@pytest.mark.parametrize("s", [0.002, 0.05, 1, 45])
def test_ordinary_points_get_two_digits_or_more(count, s):
    points = 2 * np.random.default_rng(count).normal(size=(count, 2))
    estimate = posterior_loss(points, sigma2=s)
    truth = by_quadrature(points, s) if estimate.value > 1e-12 else by_pairs(points, s)
    assert abs(estimate.value - truth) <= estimate.error
    assert estimate.error < 0.02 * estimate.value or s < 1


def test_one_rare_point_and_real_data():
    rare = posterior_loss(RARE, sigma2=1)
    assert abs(rare.value - 0.003655) <= rare.error < 1e-4
    wine = posterior_loss(load_wine().data, sigma2=1)
    assert abs(float(wine) - 0.056) <= wine.error < 0.02


def test_a_box_a_cross_and_many_points_in_many_dimensions():
    assert repr(posterior_loss(POINTS + 7, sigma2=1)) == "0.72399"
    assert by_quadrature(CROSS, 1) == approx(0.8469, abs=5e-5)
    texts = [repr(posterior_loss(CROSS, sigma2=s)) for s in (0, 1e-4, 0.02, 1, inf)]
    assert texts == ["0", "0", "≈ 1.20e-12", "≈ 0.847", "5"]
    assert by_pairs(CROSS, 0.02) == approx(1.20e-12, abs=5e-15)
    points = np.random.default_rng(0).normal(size=(600, 4))
    estimate = posterior_loss(points, sigma2=0.3)
    measured = simulate(posterior_mean(points, sigma2=0.3), points, sigma2=0.3, draws=30_000)
    assert float(estimate) == approx(measured, abs=estimate.error + 0.01)


@pytest.mark.parametrize("s", [0.05, 0.3])
@pytest.mark.parametrize("far", [40, 1e9])
def test_a_distant_point_does_not_blur_the_rest(s, far):
    near = np.array([(0.0, 0), (1, 0), (0.3, 0.8)])
    estimate = posterior_loss(np.vstack([near, (far, 9)]), sigma2=s)
    truth = 3 / 4 * by_quadrature(near, s)
    assert abs(estimate.value - truth) <= estimate.error < 0.05 * truth


@pytest.mark.parametrize(
    "points", [POINTS[[0, 1, 2, 3, 0, 2]], POINTS + np.array([(0, 1e-3), (0, 0), (0, 0), (0, 0)])]
)
def test_what_is_nearly_a_box_is_estimated(points):
    estimate = posterior_loss(points, sigma2=1)
    assert 0 < abs(estimate.value - by_quadrature(points, 1)) <= estimate.error


def test_half_a_box_is_not_taken_for_the_whole():
    tetrahedron = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]) * (3.0, 2, 1)
    measured = simulate(posterior_mean(tetrahedron, sigma2=1), tetrahedron, sigma2=1)
    assert float(posterior_loss(tetrahedron, sigma2=1)) == approx(measured, rel=0.1)


@pytest.mark.parametrize(("s", "unit"), [(0.003, 1), (0.0004, 1), (0.003, 1e-100), (0.003, 1e100)])
def test_faint_noise_gives_the_value_and_no_mere_bound(s, unit):
    points = np.array([(0.0, 0), (1, 0), (0.3, 5)])
    estimate = posterior_loss(unit * points, sigma2=s * unit**2)
    truth = unit**2 * by_pairs(points, s)
    assert abs(estimate.value - truth) <= estimate.error < 0.05 * truth


def test_more_draws_give_a_smaller_error():
    rough, fine = (posterior_loss(CROSS, sigma2=1, draws=draws).error for draws in (256, 25_600))
    assert fine < rough / 10


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [(1.23456, 0.009, "≈ 1.23"), (1.23456, 0.5, "≈ 1"), (0.2, 0.3, "< 0.53"), (1.234567, 1e-9, "≈ 1.2346")],
)  # fmt: skip
def test_an_estimate_prints_the_digits_that_hold(value, error, text):
    assert (repr(Estimate(value, error)), float(Estimate(value, error))) == (text, value)
