"""Denoising with only the noisy rows, against scikit-learn and the map that knows the clean data."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from pytest import approx
from sklearn import datasets
from sklearn.decomposition import PCA

from companion import POINTS, Spectrum, estimate_noise, solve
from tests.support.samples import low_rank, with_noise

MOMENTS = np.arange(3000)
CASES = {
    "digits": (datasets.load_digits().data, 16),
    "windows": (sliding_window_view(np.sin(MOMENTS / 9) + np.sin(MOMENTS**2 / 3e4), 40), 0.25),
    "tall": (low_rank(2000, 50, 10), 1),
    "squat": (low_rank(200, 100, 5), 1),
    "square": (low_rank(120, 120, 4), 0.01),
    "wide": (low_rank(100, 400, 8), 1),
}


def denoised(noisy, sigma2):
    return solve(Spectrum.from_noisy(noisy, sigma2=sigma2), sigma2=sigma2)(noisy)


@pytest.mark.parametrize("name", CASES)
def test_it_beats_pca_at_its_best_rank_and_nears_the_map_of_the_clean_data(name):
    clean, sigma2 = CASES[name]
    noisy = with_noise(clean, sigma2)
    pca = PCA().fit(noisy)
    scores = pca.transform(noisy)
    cuts = (pca.mean_ + scores[:, :k] @ pca.components_[:k] for k in range(41))
    error = ((denoised(noisy, sigma2) - clean) ** 2).mean()
    assert error < min(((cut - clean) ** 2).mean() for cut in cuts)
    if len(clean) >= 25 * clean.shape[1]:
        knowing = solve(Spectrum.from_points(clean), sigma2=sigma2)(noisy)
        assert error < 1.15 * ((knowing - clean) ** 2).mean()


@pytest.mark.parametrize("shape", [(60, 20), (21, 20), (20, 60)])
def test_the_gains_are_those_of_gavish_and_donoho(shape):
    noisy = with_noise(low_rank(*shape, 6) * 0.6, 2)
    m, N = sorted([shape[0] - 1, shape[1]])
    y = np.linalg.svd(noisy - noisy.mean(axis=0), compute_uv=False) ** 2 / (2 * N)
    above = y[y > (1 + np.sqrt(m / N)) ** 2]
    gains = solve(Spectrum.from_noisy(noisy, sigma2=2), sigma2=2).gains
    assert gains[gains > 0] == approx(np.sqrt((above - m / N - 1) ** 2 - 4 * m / N) / above)
    assert 0 < len(above) < m


def test_a_direction_is_kept_from_the_edge_of_the_noise_upward():
    column = np.resize([1.0, -1.0], (10, 1))  # N = 9 and β = 1/9, so the edge is at σ² = 5/8
    kept = [Spectrum.from_noisy(column, sigma2=s).eigenvalues[0] for s in (0.6249, 0.6251)]
    assert 0 < kept[0] < 0.02 and kept[1] == 0


def test_with_many_rows_it_subtracts_the_noise():
    rows = np.tile(POINTS, (50_000, 1)) + 7
    spectrum = Spectrum.from_noisy(rows, sigma2=0.75)
    assert spectrum.eigenvalues == approx([3.25, 0.25], rel=1e-3)
    assert spectrum.mean == approx([7, 7])


@pytest.mark.parametrize("scale", [1e-100, 1e100])
def test_units_do_not_matter(scale):
    noisy = with_noise(CASES["squat"][0], 1)
    assert denoised(scale * noisy, scale**2) / scale == approx(denoised(noisy, 1))
    assert estimate_noise(scale * noisy) / scale**2 == approx(estimate_noise(noisy))


def test_no_noise_copies_and_one_point_is_its_own_estimate():
    assert denoised(POINTS, 0) == approx(POINTS)
    assert denoised(POINTS, 1e-30) == approx(POINTS)
    assert denoised([[1, 2]], 1) == approx(np.array([[1, 2]]))


@pytest.mark.parametrize("name", CASES)
def test_the_floor_gives_the_noise(name):
    clean, sigma2 = CASES[name]
    assert estimate_noise(with_noise(clean, sigma2)) == approx(sigma2, rel=0.15)


@pytest.mark.parametrize("shape", [(300, 30), (40, 41), (30, 300)])
def test_the_floor_of_low_rank_data_is_right_on_average(shape):
    floors = [estimate_noise(with_noise(low_rank(*shape, 5), 0.1, seed)) for seed in range(30)]
    assert np.mean(floors) == approx(0.1, rel=0.03 if min(shape) == 40 else 0.01)
    assert np.median([floor.directions for floor in floors]) == min(shape[0] - 1, shape[1]) - 5


def test_it_says_what_it_is_and_is_used_as_a_number():
    noisy = with_noise(CASES["tall"][0], 1)
    floor = pickle.loads(pickle.dumps(estimate_noise(noisy)))
    assert str(floor) == f"{floor:.3g} (an upper bound on σ², from a floor of 40 directions)"
    assert denoised(noisy, floor) == approx(denoised(noisy, 1), abs=0.05)


def test_a_constant_column_is_no_part_of_the_floor():
    noisy = with_noise(CASES["tall"][0], 1)
    assert estimate_noise(np.c_[noisy, np.ones(2000)]) == approx(estimate_noise(noisy))


def with_floor_of(count, d, n=400):
    return with_noise(low_rank(n, d, d - count) * 300, 1)


def test_the_least_floor_that_is_taken():
    assert estimate_noise(with_floor_of(4, 8)).directions == 4
    assert estimate_noise(with_floor_of(10, 40)).directions == 10
    assert estimate_noise(with_noise(np.zeros((21, 5)), 1)).directions == 5


@pytest.mark.parametrize(
    "points",
    [
        POINTS,
        datasets.load_iris().data,
        low_rank(500, 50, 5),
        np.ones((50, 9)),
        with_floor_of(3, 8),
        with_floor_of(9, 40),
        with_noise(np.zeros((20, 5)), 1),
    ],
)
def test_with_no_floor_it_refuses_and_says_what_to_do(points):
    n, d = points.shape
    with pytest.raises(ValueError) as error:
        estimate_noise(points)
    assert str(error.value) == (
        "points must have a floor of weak directions, for the noise to be read from it; got none "
        f"in {n} rows of {d} columns. Give sigma2 yourself: take it from your instrument, or "
        "measure each point twice and halve the variance of the differences."
    )


def test_both_take_what_from_points_takes():
    noisy = (10 * with_noise(low_rank(40, 12, 2), 1)).round()
    frame = pd.DataFrame(noisy, columns=[*"abcdefghijkl"])
    right = Spectrum.from_noisy(noisy, sigma2=100).eigenvalues
    for form in (
        lambda: frame,
        lambda: noisy.astype(np.int16),
        lambda: noisy.astype(np.float32),
        lambda: noisy.astype(int).tolist(),
        lambda: (tuple(row) for row in noisy),
    ):
        assert Spectrum.from_noisy(form(), sigma2=100).eigenvalues == approx(right)
        assert estimate_noise(form()) == approx(estimate_noise(noisy))
    assert Spectrum.from_noisy(frame, sigma2=100).columns == tuple(frame)


@pytest.mark.parametrize("points", [[], [1, 2], [[1, 2], [3]], [[1, np.nan]], 1e200 * POINTS, "a"])
def test_bad_points_get_the_error_that_from_points_gives(points):
    errors = set()
    for call in Spectrum.from_points, estimate_noise, lambda p: Spectrum.from_noisy(p, sigma2=1):
        with pytest.raises(ValueError) as error:
            call(points)
        errors.add(str(error.value))
    assert len(errors) == 1


@pytest.mark.parametrize("sigma2", [-1, np.inf, None])
def test_bad_noise_is_refused(sigma2):
    with pytest.raises(ValueError, match="sigma2 must be a finite number that is 0 or more"):
        Spectrum.from_noisy(POINTS, sigma2=sigma2)
