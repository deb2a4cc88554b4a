"""Data as people have it, and data that breaks the obvious algorithm."""

import sys
import tracemalloc
from decimal import Decimal, localcontext
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from companion import EXAMPLE, POINTS, Spectrum, loss_curve, solve
from tests.support.decimals import best_map, mean_and_covariance

M1 = np.array([[0.692, 0.144], [0.144, 0.608]])


def fit(points, s, **options):
    return solve(Spectrum.from_points(points), sigma2=s, **options)


@pytest.mark.parametrize(
    "points",
    [
        POINTS,
        POINTS.tolist(),
        POINTS.tolist() * 20,
        [[1, 2], [2.2, 0.4], [-1, -2], (-2.2, -0.4)] * 20,
        POINTS[[2, 0, 3, 1]],
        np.asfortranarray(POINTS),
        np.tile(POINTS, (100_000, 1)),
        POINTS.astype(np.float32),
        POINTS.astype(np.longdouble),
        POINTS + 1e8,
        pd.DataFrame(POINTS),
        pd.DataFrame(POINTS).astype("Float64"),
        [[Decimal(str(x)) for x in point] for point in POINTS],
    ],
    ids=lambda points: type(points).__name__,
)
def test_the_four_points_in_any_form(points):
    before = np.array(points)
    best = fit(points, 1.0)
    assert best.spectrum.eigenvalues == approx([4, 1], abs=1e-6)
    assert approx(np.array([[0.8, 0.6], [-0.6, 0.8]]), abs=1e-6) == best.spectrum.eigenvectors.T
    assert (best.matrix, best.loss) == (approx(M1, abs=1e-6), approx(1.3, abs=1e-6))
    assert (np.array(points) == before).all()


@pytest.mark.parametrize(
    "wrap", [np.asarray, pd.DataFrame, lambda x: pd.DataFrame(x).astype("Int64")]
)
def test_small_integer_types_do_not_overflow(wrap):
    best = fit(wrap((10 * POINTS + 128).round().astype(np.uint8)), 100)
    assert (best.matrix.dtype, best.matrix, best.loss) == (float, approx(M1), approx(130))
    assert best([128, 138]) == approx([129.44, 134.08])


def test_booleans_are_zeros_and_ones():
    assert Spectrum.from_points(np.array([[True], [False]])).eigenvalues == approx([0.25])


@pytest.mark.parametrize(("s", "gain"), [(1.0, 0.8), (0.0, 1)])
@pytest.mark.parametrize("flat", [7.0, 0.1, 1e9 + 0.1])
def test_a_flat_column_gets_no_gain(s, gain, flat):
    assert fit([(2, flat), (-2, flat)] * 3, s).matrix == approx(np.diag([gain, 0]))


@pytest.mark.parametrize("points", [[[1.5, 2.5]], [[0.1, 0.7]] * 5, [[0.1, 0.2, 0.3]] * 2])
def test_data_that_does_not_vary_gives_its_mean(points):
    best = fit(points, 0)
    assert (best.loss, best(np.ones(len(points[0]))).tolist()) == (0, points[0])


def test_wide_data_and_repeated_columns_give_the_limit_at_no_noise():
    line = np.array([1.0, 2, 2])
    for points in ([line, -line], [line, -line] * 4):
        assert fit(points, 1).loss == approx(0.9)
        assert fit(points, 1e-16).gains.tolist() == approx([1, 0, 0][: len(points)], abs=1e-15)
        assert fit(points, 0).matrix == approx(np.outer(line, line) / 9)
    singular = Spectrum.from_covariance(np.outer(line, line) / 7)
    assert solve(singular, sigma2=0).matrix == approx(np.outer(line, line) / 9)


@pytest.mark.parametrize("shape", [(40, 8), (9, 8), (8, 9), (8, 20)])
@pytest.mark.parametrize(("offset", "span"), [(0, 1), (1e9, 1), (0, 1e3), (0, 1e8), (1e9, 1e8)])
@pytest.mark.parametrize("turned", [False, True])
def test_against_eighty_digits(shape, offset, span, turned):
    rng = np.random.default_rng(1)
    n, d = shape
    points = rng.normal(size=(n, 8)) * np.geomspace(span, 1, 8)
    points = points @ (np.linalg.qr(rng.normal(size=(d, 8)))[0].T if turned else np.eye(8, d)[::-1])
    points += offset
    spectrum = Spectrum.from_points(points)
    assert spectrum.eigenvectors.T @ spectrum.eigenvectors == approx(np.eye(min(n, d)), abs=1e-9)
    with localcontext(prec=80):
        _, covariance = mean_and_covariance(points)
        for s in (1e-30, 1e-4, 1.0, 1e4, 1e12, 1e30):
            error = solve(spectrum, sigma2=s).matrix - best_map(covariance, s).astype(float)
            assert np.abs(error).max() < 1e-8, s


def test_sorted_data_whose_first_rows_mislead():
    points = np.zeros((300_001, 2))
    points[0], points[1:, 1] = (1e6, 0), np.tile([0.5, 1.5], 150_000)
    spectrum = Spectrum.from_points(points)
    assert spectrum.mean == approx(points.mean(axis=0), rel=1e-10)
    assert spectrum.covariance == approx(np.cov(points.T, bias=True), rel=1e-9)
    assert spectrum.eigenvalues[1] == approx(points[1:, 1].var() * 300_000 / 300_001, rel=1e-10)


@pytest.mark.parametrize(
    "s", [5e-324, 1e-300, 1e300, sys.float_info.max, np.inf, 10**400, F(1, 10**400)]
)
@pytest.mark.parametrize("scale", [1e-130, 1, 1e130])
def test_extreme_noise_is_quiet_and_right(s, scale):
    best, variances = fit(scale * POINTS, s), [4 * F(scale) ** 2, F(scale) ** 2]
    exact = sum(v if s == np.inf else v * F(s) / (v + F(s)) for v in variances)
    assert best.loss == approx(float(exact), rel=1e-12, abs=1e-320)
    assert ((best.gains >= 0) & (best.gains <= 1)).all()
    assert np.isfinite(best(POINTS)).all()
    assert loss_curve(best.spectrum, sigma2=[best.sigma2]) == approx([best.loss], rel=1e-12, abs=0)


def test_the_largest_entry_of_each_eigenvector_is_positive():
    for seed, shape in enumerate([(30, 6), (6, 30)] * 5):
        vectors = Spectrum.from_points(np.random.default_rng(seed).normal(size=shape)).eigenvectors
        assert (vectors.max(axis=0) == np.abs(vectors).max(axis=0)).all()


@pytest.mark.parametrize("tilt", [-1e-15, 0, 1e-15])
@pytest.mark.parametrize("sign", [1, -1])
def test_rounding_does_not_settle_a_tie_of_signs(tilt, sign):
    vector = Spectrum([1], sign * np.array([[0], [0.5**0.5], [tilt - 0.5**0.5]])).eigenvectors[:, 0]
    assert vector == approx([0, 0.5**0.5, -(0.5**0.5)])
    assert vector[np.abs(vector).argmax()] > 0


def test_very_wide_data_needs_little_memory():
    points = np.random.default_rng(0).normal(size=(200, 40_000))
    tracemalloc.start()
    best = fit(points, 200.0)
    denoised = best(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= 4 * points.nbytes
    mean = points.mean(axis=0)
    assert np.linalg.norm(denoised[0] - mean) == approx(
        np.linalg.norm(points[0] - mean) / 2, rel=0.02
    )
    assert len(best._repr_latex_()) < 500
    with pytest.raises(ValueError, match=r"d must be at most 20000 for .* need; got 40000"):
        _ = best.matrix


def test_rational_input_stays_exact_where_it_can():
    points = [[F(str(x)) + 3 for x in point] for point in POINTS]
    for spectrum in (Spectrum.from_points(points), Spectrum.from_covariance(EXAMPLE.covariance)):
        assert (spectrum.eigenvectors == EXAMPLE.eigenvectors).all()
        assert solve(spectrum, sigma2=1).loss == F(13, 10)
        assert (solve(spectrum, sigma2=1)(spectrum.mean) == spectrum.mean).all()
    assert Spectrum.from_points(points).mean.tolist() == [3, 3]
    assert Spectrum.from_covariance(EXAMPLE.covariance).mean.tolist() == [0, 0]
    diagonal = solve(Spectrum.from_covariance([[2, 1], [1, 2]]), sigma2=1)
    assert (diagonal.loss, type(diagonal.loss)) == (F(5, 4), F)
    assert diagonal.matrix.astype(float) == approx(np.array([[5, 1], [1, 5]]) / 8)


def test_a_near_miss_is_not_passed_off_as_exact():
    for covariance in ([[2, 1], [1, 1]], [[2, F(1, 10**15)], [F(1, 10**15), 1]]):
        assert Spectrum.from_covariance(covariance).eigenvalues.dtype == float


def test_a_spectrum_sorts_its_directions_and_is_its_own_copy():
    values, vectors, mean = np.array([1.0, 4]), np.array([[0.0, -1], [1, 0]]), np.array([1.0, 2])
    spectrum = Spectrum(values, vectors, mean)
    assert (spectrum.eigenvalues.tolist(), spectrum.eigenvectors.tolist()) == (
        [4, 1],
        [[1, 0], [0, 1]],
    )
    values[0] = mean[0] = vectors[0, 0] = 9
    assert spectrum.mean.tolist() == [1, 2]
    best = solve(spectrum, sigma2=1)
    for array in (spectrum.eigenvalues, best.gains, best.losses, best.matrix, POINTS):
        assert not array.flags.writeable


def test_a_covariance_in_mixed_units_keeps_its_weak_direction():
    spectrum = Spectrum.from_covariance([[1e18, 6e8], [6e8, 1.0]])
    assert spectrum.eigenvalues == approx([1e18, 0.64])
    assert Spectrum.from_covariance(np.zeros((2, 2))).eigenvalues.tolist() == [0, 0]


def test_data_of_several_blocks_with_a_weak_direction():
    points = np.random.default_rng(0).normal(size=(1_200_000, 2)) * (1, 1e-4)
    points[:, 0].sort()  # so that the blocks differ
    spectrum, centred = Spectrum.from_points(points), points - points.mean(axis=0)
    assert spectrum.mean == approx(points.mean(axis=0), abs=1e-12)
    assert spectrum.eigenvalues == approx(
        np.linalg.svd(centred, compute_uv=False) ** 2 / len(points), rel=1e-9, abs=0
    )


@pytest.mark.parametrize("scale", [1e-100, 1, 1e100])
def test_wide_data_of_low_rank_in_any_units(scale):
    points = scale * np.outer(np.arange(6.0), np.ones(7))
    spectrum = Spectrum.from_points(points)
    assert spectrum.eigenvalues == approx([7 * 35 / 12 * scale**2, 0, 0, 0, 0, 0], rel=1e-9, abs=0)
    assert spectrum.eigenvectors.T @ spectrum.eigenvectors == approx(np.eye(6))
    assert (Spectrum.from_points(points).eigenvectors == spectrum.eigenvectors).all()


def test_the_stated_limits_are_themselves_allowed():
    for variance in (1e-280, 1e280):
        assert Spectrum([variance]).eigenvalues == [variance]
    for variance in (1.01e-280, 0.99e280):
        assert Spectrum.from_covariance([[variance]]).eigenvalues == approx(
            [variance], rel=1e-9, abs=0
        )


def test_the_default_axes_are_exact_sorted_and_keep_their_order_in_a_tie():
    assert {type(x) for x in solve(Spectrum([3, 1, 2]), sigma2=1).matrix.flat} == {F}
    assert Spectrum([3, 1, 2]).eigenvalues.tolist() == [3, 2, 1]
    order = Spectrum([1.0, 2.0] * 20).eigenvectors.argmax(axis=0)
    assert order.tolist() == [*range(1, 40, 2), *range(0, 40, 2)]


def test_exact_eigenvalues_along_directions_of_different_irrational_lengths():
    axes = np.array([[1, 1, 1], [1, -1, 0], [1, 1, -2]])
    spectrum = Spectrum.from_covariance(axes.T @ np.diag([7, 5, 1]) @ axes)
    assert (spectrum.eigenvalues.tolist(), spectrum.eigenvalues.dtype) == ([21, 10, 6], object)
    assert Spectrum.from_covariance([[2.0, 0], [0, 1]]).eigenvalues.dtype == float


def test_a_singular_covariance_of_many_dimensions_has_the_right_rank():
    factor = np.random.default_rng(0).normal(size=(200, 150))
    assert np.count_nonzero(Spectrum.from_covariance(factor @ factor.T).eigenvalues) == 150


def test_directions_along_any_simple_ratio_give_exact_eigenvalues():
    axes = np.array([[97, 100], [-100, 97]])
    spectrum = Spectrum.from_covariance(axes.T @ np.diag([2, 1]) @ axes)
    assert (spectrum.eigenvalues.tolist(), spectrum.eigenvalues.dtype) == ([38818, 19409], object)


@pytest.mark.parametrize("offset", [3, 1e4])
@pytest.mark.parametrize(("n", "d", "order"), [(1001, 5, "C"), (1001, 5, "F"), (300, 260, "C")])
def test_many_rows_are_denoised_as_each_would_be_alone(n, d, order, offset):
    points = np.random.default_rng(n).normal(size=(n, d)) + offset
    best, mean = fit(points, 2), points.mean(axis=0)
    expected = mean + (points - mean) @ best.matrix
    assert np.abs(best(np.array(points, order=order)) - expected).max() < 1e-12 * offset


def test_every_block_of_distant_data_counts():
    points = np.random.default_rng(0).normal(size=(150_000, 16)) + 1e3
    points[:70_000] += 2
    spectrum = Spectrum.from_points(points)
    assert spectrum.mean == approx(points.mean(axis=0), abs=1e-9)
    assert spectrum.covariance == approx(np.cov(points.T, bias=True), abs=1e-9)


def test_on_request_floats_are_the_fractions_that_were_typed():
    assert Spectrum.from_points(POINTS, exact=True).eigenvalues.tolist() == [4, 1]
    typed = Spectrum.from_points([[1 / 3, 2.2, 0.123456789]], exact=True)
    assert typed.mean.tolist() == [F(1, 3), F(11, 5), F(123456789, 10**9)]


def test_exact_input_is_denoised_and_costed_exactly():
    best = solve(Spectrum([4, 1], mean=[F(1, 3), 0]), sigma2=1)
    assert best([[1, 1]] * 300).tolist() == [[F(13, 15), F(1, 2)]] * 300
    assert loss_curve(Spectrum([1]), sigma2=[2]).tolist() == [F(2, 3)]
