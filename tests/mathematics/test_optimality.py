"""The solver against routes that share no code with it, and the laws that it must obey."""

from fractions import Fraction as F
from math import inf

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge

from companion import (
    EXAMPLE,
    Spectrum,
    best_along,
    corrupt,
    held_out_loss,
    loss_curve,
    loss_of,
    simulate,
    solve,
)

seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)
noises = st.floats(1e-3, 1e3)


@st.composite
def clouds(draw):
    """Tall or wide, off-centre and correlated, with a generator for whatever else is needed."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    n, d = draw(st.integers(2, 9)), draw(st.integers(1, 7))
    return rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) + rng.normal(size=d), rng


def true_loss(matrix, points, s):
    centred = points - points.mean(axis=0)
    return ((centred @ matrix.T - centred) ** 2).sum() / len(points) + s * (matrix**2).sum()


@seeded
@given(clouds(), noises)
def test_it_is_ridge_regression(cloud, s):
    points, rng = cloud
    best = solve(Spectrum.from_points(points), sigma2=s)
    ridge = Ridge(alpha=len(points) * s).fit(points, points)
    assert best.matrix == approx(np.atleast_2d(ridge.coef_), abs=1e-8)
    for rows in (1, 20):
        noisy = rng.normal(size=(rows, points.shape[1]))
        assert best(noisy) == approx(ridge.predict(noisy).reshape(noisy.shape), abs=1e-8)
    assert best(noisy[0]) == approx(best(noisy)[0])


@seeded
@given(clouds())
def test_without_noise_it_is_pca(cloud):
    points, rng = cloud
    n, d = points.shape
    rank, noisy = int(rng.integers(1, min(n - 1, d) + 1)), rng.normal(size=(20, d))
    pca, spectrum = PCA(rank, svd_solver="full").fit(points), Spectrum.from_points(points)
    assert spectrum.eigenvalues[:rank] == approx(pca.explained_variance_ * (n - 1) / n)
    expected = pca.inverse_transform(pca.transform(noisy))
    assert solve(spectrum, sigma2=0, rank=rank)(noisy) == approx(expected, abs=1e-8)


@seeded
@given(clouds(), noises, st.sampled_from([1e-3, 0.1, 3]))
def test_no_map_of_the_same_rank_does_better(cloud, s, size):
    points, rng = cloud
    d, spectrum = points.shape[1], Spectrum.from_points(points)
    rank = int(rng.integers(0, d + 1))
    best = solve(spectrum, sigma2=s, rank=rank)
    assert np.linalg.matrix_rank(best.matrix, tol=1e-9) <= rank
    assert best.loss == approx(true_loss(best.matrix, points, s))
    left, values, right = np.linalg.svd(best.matrix)
    for nudge in size * rng.normal(size=(10, 2, d, rank)):
        rival = (left[:, :rank] * values[:rank] + nudge[0]) @ (right[:rank] + nudge[1].T)
        assert true_loss(rival, points, s) >= best.loss * (1 - 1e-12)
        assert loss_of(rival, spectrum, sigma2=s).total == approx(true_loss(rival, points, s))


@seeded
@given(clouds(), noises)
def test_the_best_map_on_a_line_is_a_regression_on_that_coordinate(cloud, s):
    points, rng = cloud
    line = rng.normal(size=points.shape[1])
    unit = line / np.linalg.norm(line)
    read = Ridge(alpha=len(points) * s).fit(points, points @ unit).coef_
    matrix = best_along(Spectrum.from_points(points), 1e-200 * line, sigma2=s)
    assert matrix == approx(np.outer(unit, read), abs=1e-8)


@seeded
@given(clouds(), noises, st.floats(1e-3, 1e3))
def test_turning_shifting_and_scaling(cloud, s, scale):
    points, rng = cloud
    d = points.shape[1]
    turn, shift, noisy = np.linalg.qr(rng.normal(size=(d, d)))[0], rng.normal(size=d), points + 1
    best = solve(Spectrum.from_points(points), sigma2=s)
    moved = solve(Spectrum.from_points(scale * points @ turn + shift), sigma2=scale**2 * s)
    assert moved.loss == approx(scale**2 * best.loss)
    assert moved.matrix == approx(turn.T @ best.matrix @ turn, abs=1e-8)
    expected = scale * best(noisy) @ turn + shift
    assert moved(scale * noisy @ turn + shift) == approx(expected, abs=1e-8 * scale)


@seeded
@given(clouds())
def test_the_loss_rises_with_noise_and_falls_with_rank(cloud):
    spectrum, levels = Spectrum.from_points(cloud[0]), [0, *np.geomspace(1e-3, 1e3, 7), inf]
    ranks = range(spectrum.dimension + 1)
    losses = np.array([loss_curve(spectrum, sigma2=levels, rank=rank) for rank in ranks])
    one_by_one = [[solve(spectrum, sigma2=s, rank=rank).loss for s in levels] for rank in ranks]
    assert losses == approx(np.array(one_by_one))
    assert (np.diff(losses[1:], axis=1) > 0).all()
    assert (np.diff(losses, axis=0) <= 1e-12).all()


@seeded
@given(
    st.lists(st.fractions(0, 50, max_denominator=20), min_size=1, max_size=5),
    st.fractions(0, 50, max_denominator=20),
)
def test_exact_and_float_agree(variances, s):
    v = np.arange(1, len(variances) + 1).astype(object)
    mirror = np.eye(len(v), dtype=int) - np.outer(v, v) * F(2, v @ v)
    exact = solve(Spectrum(variances, mirror), sigma2=s)
    rounded = solve(Spectrum(np.array(variances, float), mirror.astype(float)), sigma2=float(s))
    assert {type(x) for x in [exact.loss, *exact.gains, *exact.matrix.flat, *exact(v)]} == {F}
    assert (type(rounded.loss), rounded.matrix.dtype, rounded(v).dtype) == (float, float, float)
    assert rounded.loss == approx(exact.loss)
    assert rounded.matrix == approx(exact.matrix.astype(float))
    covariance = exact.spectrum.covariance
    assert (exact.matrix @ (covariance + s * np.eye(len(v), dtype=int)) == covariance).all()


def test_one_float_makes_the_answer_a_float():
    assert solve(EXAMPLE, sigma2=1.0).matrix.dtype == float
    assert solve(EXAMPLE, sigma2=1)([1.0, 2]).dtype == float
    assert solve(EXAMPLE, sigma2=1)(np.ones((5, 2), np.uint8)).dtype == float
    assert type(loss_of([[1, 0], [0, 1]], EXAMPLE, sigma2=0.5).total) is float
    assert loss_curve(EXAMPLE, sigma2=[1, 4]).tolist() == [F(13, 10), F(14, 5)]


@pytest.mark.parametrize("s", [np.int8(100), np.array(100), F(100)])
def test_any_kind_of_integer_is_exact(s):
    assert solve(EXAMPLE, sigma2=s, rank=np.int64(2)).loss == F(6350, 1313)


def test_a_simulation_of_any_matrix_agrees_with_the_formula():
    points, matrix = np.array([[9.0, 1], [5, 2], [7, 6]]), np.array([[0.5, 0.9], [-0.2, 1]])
    measured = simulate(matrix, points, sigma2=4)
    assert measured == approx(true_loss(matrix, points, 4), rel=0.01)
    assert (
        measured
        == simulate(matrix, points, sigma2=4, seed=0)
        != simulate(matrix, points, sigma2=4, seed=1)
    )
    assert simulate(matrix, points, sigma2=0, draws=1) == approx(true_loss(matrix, points, 0))


def test_the_noise_is_the_same_stream_everywhere():
    clean, noisy = corrupt([[1.0], [2.0]], sigma2=4, draws=3)
    assert clean.ravel().tolist() == [1, 2, 1]
    assert (noisy - clean).ravel() == approx(2 * np.random.RandomState(0).normal(size=3))
    points = np.arange(3000.0).reshape(3, 1000)  # several blocks, which must not show
    clean, noisy = corrupt(points, sigma2=4, draws=1500)
    assert simulate(np.sqrt, abs(points) + 50, sigma2=4, draws=1500) == approx(
        ((np.sqrt(noisy + 50) - clean - 50) ** 2).sum() / 1500, rel=1e-12
    )


@seeded
@given(clouds(), noises)
def test_the_held_out_loss_of_any_map_on_any_points(cloud, s):
    points, rng = cloud
    best, new = solve(Spectrum.from_points(points), sigma2=1), rng.normal(size=(5, points.shape[1]))
    # Noise of the right covariance with 2d outcomes gives the exact average for a linear map.
    steps = np.sqrt(s * new.shape[1]) * np.concatenate(
        [np.eye(new.shape[1]), -np.eye(new.shape[1])]
    )
    expected = np.mean([((best(new + step) - new) ** 2).sum(axis=1) for step in steps])
    assert held_out_loss(best, new, sigma2=s) == approx(expected)
    assert held_out_loss(best.matrix, new, sigma2=s, mean=points.mean(axis=0)) == approx(expected)
    matrix = rng.normal(size=best.matrix.shape)
    assert held_out_loss(matrix, new, sigma2=s, mean=new.mean(axis=0)) == approx(
        true_loss(matrix, new, s)
    )


def test_held_out_points_are_judged_about_the_fitted_mean():
    fitted, rest = np.split(load_iris().data, [50])
    best = solve(Spectrum.from_points(fitted), sigma2=1)
    assert held_out_loss(best, rest, sigma2=1) == approx(15.85, abs=0.005)
    assert held_out_loss(best.matrix, rest, sigma2=1, mean=best.spectrum.mean) == approx(
        15.85, abs=0.005
    )
