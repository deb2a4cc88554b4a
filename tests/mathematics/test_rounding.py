"""No real direction is taken for rounding, and no rounding for a direction."""

from decimal import Decimal, localcontext
from fractions import Fraction as F
from itertools import product

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.decomposition import PCA

from companion import POINTS, Spectrum, corrupt, noisy_log_density, posterior_mean, simulate, solve
from tests.support.decimals import best_map, in_decimals, mean_and_covariance

GRID = np.array([*product([1e13, 3e13], [2.0, 8])])
LINE = np.array([(0.1, 0.3), (0.2, 0.6), (0.7, 2.1)])


def fit(points, s):
    return solve(Spectrum.from_points(points), sigma2=s)


@pytest.mark.parametrize(
    "spectrum",
    [
        lambda: Spectrum.from_points(GRID),
        lambda: Spectrum.from_points(GRID[:, ::-1]),
        lambda: Spectrum.from_points(GRID.astype(int).tolist()),
        lambda: Spectrum.from_points(np.pad(GRID, [(0, 0), (0, 5)])),
        lambda: Spectrum.from_covariance(np.diag([1e26, 9.0])),
    ],
)
def test_a_small_column_beside_a_huge_one_is_kept(spectrum):
    best = solve(spectrum(), sigma2=0.01)
    assert [*best.gains[:2], best.loss] == approx([1, 9 / 9.01, 0.01 + 0.09 / 9.01])


@pytest.mark.parametrize("padding", [0, 5])
def test_a_small_difference_between_huge_columns_is_kept(padding):
    points = np.pad(GRID @ [[1, 1], [0, 1]], [(0, 0), (0, padding)])
    assert Spectrum.from_points(points).eigenvalues[:2] == approx([2e26, 4.5], rel=0.01)


@pytest.mark.parametrize("shape", [(60, 6), (80, 40), (7, 12), (20, 40)])
@pytest.mark.parametrize("span", [1e4, 1e22, 1e120])
def test_columns_in_any_units_get_the_right_map(shape, span):
    rng, (n, d) = np.random.default_rng(2), shape
    units = rng.permutation(np.geomspace(span, 1, d))
    points = (rng.normal(size=shape) @ (np.eye(d) + rng.normal(size=(d, d)) / d**0.5) + 3) * units
    noisy, spectra = points[:2] * 1.01, [Spectrum.from_points(points)]
    if n > d:
        spectra.append(Spectrum.from_covariance(np.cov(points.T, bias=True), points.mean(axis=0)))
    with localcontext(prec=330):
        mean, covariance = mean_and_covariance(points)
        for s in (0.5, span):
            exact = best_map(covariance, s)
            estimate = mean + (in_decimals(noisy) - mean) @ exact
            for spectrum in spectra:
                best = solve(spectrum, sigma2=s)
                assert np.abs(best.matrix - exact.astype(float)).max() < 1e-8
                if n > d:  # each coordinate is right in its own units
                    error = best(noisy) - estimate.astype(float)
                    assert np.abs(error / units).max() < 1e-8


@pytest.mark.parametrize("rows", [4, 50])
@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_the_rounding_of_huge_twin_columns_does_not_hide_a_small_one(rows, kind):
    big, small = np.random.default_rng(0).normal(size=(2, rows))
    points = np.column_stack([1e20 * big, 1e20 * big / 3, small, 0 * big, 0 * big]).astype(kind)
    unexplained = small.var() * (1 - np.corrcoef(big, small)[0, 1] ** 2)
    values = Spectrum.from_points(points).eigenvalues
    assert values[1:] == approx([unexplained, 0, 0, 0][: len(values) - 1], rel=1e-5, abs=0)


@pytest.mark.parametrize(
    "points",
    [
        LINE,
        LINE.astype(np.float32),
        LINE.astype(np.float16),
        LINE + 1e5,
        LINE + (1e5, 0),
        (LINE + 100).astype(np.float32),
        np.tile(LINE, 4).astype(np.float32),
        np.tile(LINE, 4) + 1e5,
        np.tile(LINE, (5000, 1)) + 1e5,
        pd.DataFrame(LINE).astype({0: "float32"}),
        np.column_stack([LINE[:, 0], [0.3, 0.1 + 0.2, 0.3]]),
    ],
)
def test_rounding_is_not_a_direction(points):
    gains = fit(points, 0).gains.tolist()
    assert gains == [1] + [0] * (len(gains) - 1)


@pytest.mark.parametrize("seed", range(12))
def test_low_rank_data_has_its_rank_in_any_type_shape_and_units(seed):
    rng = np.random.default_rng(seed)
    (n, d), rank = [(300, 20), (20, 300), (25, 25)][seed % 3], 1 + seed % 7
    points = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d))
    for kind, span, offset in product([np.float32, np.float64], [1, 100, 1e9], [0, 50]):
        stored = ((points + offset) * np.geomspace(1, span, d)).astype(kind)
        spectrum = Spectrum.from_points(stored)
        assert np.count_nonzero(spectrum.eigenvalues) == rank, (kind, span, offset)
        assert spectrum.eigenvectors.T @ spectrum.eigenvectors == approx(
            np.eye(min(n, d)), abs=1e-6
        )
        covariance = np.cov((points * np.geomspace(1, span, d)).T).astype(kind)
        assert np.count_nonzero(Spectrum.from_covariance(covariance).eigenvalues) == rank


TIMES = 1_700_000_000_000_000_000 + np.arange(100)


@pytest.mark.parametrize(
    "points",
    [
        TIMES[:, None],
        pd.DataFrame({"t": TIMES, "x": 0.5}),
        pd.DataFrame({"t": TIMES}, dtype="Int64"),
        [[int(t), 0.5] for t in TIMES],
        [[int(t)] for t in TIMES] * 20,
        [[Decimal(int(t)) / 10**9] for t in TIMES],
    ],
    ids=lambda points: type(points).__name__,
)
def test_a_column_that_floats_would_blur_is_refused_everywhere(points):
    for use in (
        Spectrum.from_points,
        lambda p: posterior_mean(p, sigma2=1),
        lambda p: noisy_log_density(p, sigma2=1),
        lambda p: corrupt(p, sigma2=1, draws=1),
        lambda p: simulate(np.positive, p, sigma2=1),
    ):
        with pytest.raises(ValueError, match="subtract its first value"):
            use(points)


def test_large_integers_that_can_be_held_are():
    assert Spectrum.from_points([[int(t)] for t in TIMES]).eigenvalues == [F(3333, 4)]
    assert Spectrum.from_points((TIMES // 1000 + TIMES % 100)[:, None]).eigenvalues == approx(
        833.25
    )
    assert Spectrum.from_points(np.array([[4 * 10**15], [4 * 10**15 + 2]])).eigenvalues == approx(1)
    years = TIMES[:, None] + 10**15 * np.arange(100)[:, None]
    assert Spectrum.from_points(years).eigenvalues == approx([833.25e30])


def test_a_far_mean_costs_other_columns_no_digits():
    points = 10 * POINTS
    far = fit(points + (2.0**50, 0), 100)(points.round() + (2.0**50, 0))
    assert far[:, 1] == approx(fit(points, 100)(points.round())[:, 1], abs=1e-9)


def test_ordinary_rounding_is_accepted():
    points = np.random.default_rng(0).normal(size=(30, 3)) @ np.random.default_rng(1).normal(
        size=(3, 8)
    )
    covariance, expected = np.cov(points.T, bias=True), fit(points, 1).matrix
    pca = PCA().fit(points.astype(np.float32))
    for spectrum in (
        Spectrum.from_covariance(covariance.astype(np.float32)),
        Spectrum.from_covariance(covariance.round(6)),
        Spectrum.from_covariance(np.vectorize(lambda x: float(f"{x:g}"))(covariance)),
        Spectrum.from_covariance(covariance + np.triu(covariance) * 1e-7),
        Spectrum(*np.linalg.eigh(covariance)),
        Spectrum(*np.linalg.eigh(covariance.astype(np.float32))),
        Spectrum(pca.explained_variance_ * 29 / 30, pca.components_.T, pca.mean_),
    ):
        assert solve(spectrum, sigma2=1).matrix == approx(expected, abs=1e-4)
        assert spectrum.eigenvectors.T @ spectrum.eigenvectors == approx(np.eye(8), abs=1e-11)
    small = Spectrum.from_covariance((covariance / 1000).round(6))
    assert small.covariance == approx(covariance / 1000, abs=3e-6)
    assert Spectrum.from_covariance([[1, 0], [0, -1e-17]]).eigenvalues.tolist() == [1, 0]


def test_a_covariance_takes_a_mean():
    best = solve(Spectrum.from_covariance([[9]], mean=[10]), sigma2=4)
    assert best([23]).tolist() == [19]


@pytest.mark.parametrize("s", [0, 1e-8, 1])
def test_a_far_point_goes_to_the_nearest(s):
    assert posterior_mean(POINTS, sigma2=s)([1e17, 0]).tolist() == [2.2, 0.4]
    square = posterior_mean([*product([1, -1], repeat=2)], sigma2=s)
    assert square([1e17, 0.3]) == approx([1, np.tanh(0.3 / s) if s else 1])


@pytest.mark.parametrize("s", [1e-14, 1e-4, 1, 1e6, 1e20])
@pytest.mark.parametrize("few", [False, True])
def test_weights_in_clusters_of_every_size_against_sixty_digits(s, few):
    rng = np.random.default_rng(3)
    points = np.concatenate(
        [k * (5 + rng.normal(size=(4 if few else 20, 3))) for k in (1e-7, 1e-2, 1, 1e9)]
    )
    noisy = np.tile(points, (2, 1))[:: 1 if few else 5]
    noisy += s**0.5 * rng.normal(size=noisy.shape)
    means, logs = (
        posterior_mean(points, sigma2=s)(noisy),
        noisy_log_density(points, sigma2=s)(noisy),
    )
    with localcontext(prec=60):
        rows = in_decimals(points)
        for y, mean, log in zip(in_decimals(noisy), means, logs, strict=True):
            weights = np.exp(-((rows - y) ** 2).sum(axis=1) / (2 * Decimal(s)))
            expected = (weights @ rows / weights.sum()).astype(float)
            assert mean == approx(expected, rel=1e-11, abs=1e-11 * s**0.5)
            log_height = float((weights.sum() / len(points)).ln())
            assert log == approx(log_height - 1.5 * np.log(2 * np.pi * s), abs=1e-11)


def test_the_nearest_point_comes_back_exactly():
    assert posterior_mean([[0, 1], [5, 0]], sigma2=0.001)([0, 1]).tolist() == [0, 1]


def test_asking_for_exactness_makes_no_direction_of_a_narrow_floats_rounding():
    line = np.outer([0.1, 0.7, 1.3, 2.9], [0.3, 0.7]).astype(np.float32)
    assert np.count_nonzero(Spectrum.from_points(line, exact=True).eigenvalues) == 1


def test_an_eigenvalue_that_rounding_made_negative_is_zero():
    assert Spectrum([1, -1e-17]).eigenvalues.tolist() == [1, 0]


@pytest.mark.parametrize("covariance", [np.zeros((2, 2)), np.diag([0, 3.0, 0])])
def test_columns_with_no_variance_still_have_their_directions(covariance):
    spectrum = Spectrum.from_covariance(covariance)
    assert (spectrum.covariance == covariance).all()
    assert (spectrum.eigenvectors.T @ spectrum.eigenvectors == np.eye(len(covariance))).all()


@pytest.mark.parametrize("s", [0.02, 1, 30])
def test_weights_in_many_dimensions(s):
    points, noisy = np.random.default_rng(0).normal(size=(2, 70, 20))
    weights = softmax(-cdist(noisy, points, "sqeuclidean") / (2 * s), axis=1)
    assert posterior_mean(points, sigma2=s)(noisy) == approx(weights @ points, abs=1e-10)
