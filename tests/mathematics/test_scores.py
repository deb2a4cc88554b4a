"""Scores, Tweedie's formula and the posterior mean."""

from fractions import Fraction as F
from math import inf

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import multivariate_normal

from companion import (
    EXAMPLE,
    POINTS,
    Spectrum,
    gaussian_score,
    noisy_log_density,
    noisy_score,
    numerical_score,
    posterior_loss,
    posterior_mean,
    sample,
    simulate,
    solve,
    tweedie,
)

RNG = np.random.default_rng(0)
CLOUD, NOISY = RNG.normal(size=(3, 5)) + 7, RNG.normal(size=(9, 5)) + 7


@pytest.mark.parametrize("s", [0, F(1, 100), 1, 4, 100])
def test_tweedie_gives_the_map_exactly(s):
    by_score = tweedie(gaussian_score(EXAMPLE, sigma2=s), [[1, 0], [0, 1]], sigma2=s)
    assert (by_score == solve(EXAMPLE, sigma2=s).matrix).all()


def test_the_gaussian_score_of_wide_off_centre_data():
    density = multivariate_normal(CLOUD.mean(axis=0), np.cov(CLOUD.T, bias=True) + 3 * np.eye(5))
    score = gaussian_score(Spectrum.from_points(CLOUD), sigma2=3)
    assert score(NOISY) == approx(numerical_score(density.logpdf, step=1e-5)(NOISY), abs=1e-8)


@pytest.mark.parametrize("s", [0.3, 4])
def test_the_posterior_mean_of_any_points_obeys_tweedie(s):
    bumps = np.array([multivariate_normal(point, s).pdf(NOISY) for point in CLOUD])
    log_density, estimate = (
        noisy_log_density(CLOUD, sigma2=s),
        posterior_mean(CLOUD, sigma2=s)(NOISY),
    )
    assert log_density(NOISY) == approx(np.log(bumps.mean(axis=0)))
    assert estimate == approx((bumps / bumps.sum(axis=0)).T @ CLOUD)
    assert tweedie(numerical_score(log_density, step=1e-5), NOISY, sigma2=s) == approx(estimate)


@pytest.mark.parametrize("s", [0, 5e-324, 1e-6])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_in_faint_noise_it_is_the_nearest_point(s, offset):
    denoise = posterior_mean(POINTS + offset, sigma2=s)
    assert denoise(40 * POINTS + offset) - offset == approx(POINTS, abs=1e-6)


def test_ties_and_endless_noise_give_an_average():
    assert posterior_mean([[0], [2], [10]], sigma2=0)([1]) == approx([1])
    assert posterior_mean([[0], [2], [10]], sigma2=inf)([1]) == approx([4])


def test_many_points_at_once_agree_with_one_at_a_time():
    denoise = posterior_mean(RNG.normal(size=(3000, 2)), sigma2=1)
    noisy = RNG.normal(size=(1000, 2))
    assert denoise(noisy)[::333] == approx(np.array([denoise(y) for y in noisy[::333]]))


def test_its_loss_depends_on_the_points_and_not_only_on_their_covariance():
    cross = np.array([[8**0.5, 0], [-(8**0.5), 0], [0, 2**0.5], [0, -(2**0.5)]])
    for points, loss in ((POINTS, 0.72398914), (cross, 0.88474339)):
        assert simulate(posterior_mean(points, sigma2=1), points, sigma2=1) == approx(
            loss, abs=0.012
        )


def test_a_distant_point_does_not_blur_close_ones():
    points = [[0], [1], [1e9]]
    assert posterior_mean(points, sigma2=0.01)([[0], [1]]).ravel() == approx([0, 1], abs=1e-9)
    assert posterior_mean(points, sigma2=1)([1]) == approx(1 / (1 + np.exp(-0.5)))


def test_one_point_gives_one_answer_and_integer_data_gives_floats():
    log_density = noisy_log_density(CLOUD, sigma2=1)
    assert log_density(NOISY[0]).shape == ()
    assert numerical_score(log_density, step=1e-5)(NOISY[0]) == approx(
        numerical_score(log_density, step=1e-5)(NOISY)[0]
    )
    assert tweedie(np.negative, np.ones((2, 2), np.uint8), sigma2=1).dtype == float
    assert posterior_mean([[0], [2]], sigma2=10**400)([5]) == approx([1])


def by_quadrature(points, s):
    z = np.linspace(-8, 8, 121)
    noise = np.stack(np.meshgrid(z, z), axis=-1).reshape(-1, 2)
    density, loss = np.exp(-(noise**2).sum(axis=1) / 2), 0
    for point in points:
        weights = softmax(-cdist(point + s**0.5 * noise, points, "sqeuclidean") / (2 * s), axis=1)
        loss += np.average(((weights @ points - point) ** 2).sum(axis=1), weights=density)
    return loss / len(points)


@pytest.mark.parametrize("count", [3, 7, 30])
@pytest.mark.parametrize("s", [0.002, 0.05, 1, 45])
def test_an_estimate_of_its_loss_is_within_its_stated_error(count, s):
    points = 2 * np.random.default_rng(count).normal(size=(count, 2))
    estimate = posterior_loss(points, sigma2=s)
    assert abs(estimate.value - by_quadrature(points, s)) <= estimate.error
    assert estimate.error < 0.02 * estimate.value or s < 1


def test_its_loss_for_a_box_a_cross_and_many_points_in_many_dimensions():
    assert repr(posterior_loss(POINTS + 7, sigma2=1)) == "0.72399"
    assert posterior_loss(POINTS[[0, 0, 1, 2, 2, 3]], sigma2=1).error > 0
    cross = np.array([(3.0, 0), (-3, 0), (0, 1), (0, -1)])
    assert by_quadrature(cross, 1) == approx(0.8469, abs=5e-5)
    texts = [repr(posterior_loss(cross, sigma2=s)) for s in (0, 0.02, 1, inf)]
    assert texts == ["0", "< 1.5e-11", "≈ 0.847", "5"]
    points = RNG.normal(size=(600, 4))
    estimate = posterior_loss(points, sigma2=0.3)
    measured = simulate(posterior_mean(points, sigma2=0.3), points, sigma2=0.3, draws=30_000)
    assert float(estimate) == approx(measured, abs=estimate.error + 0.01)


@pytest.mark.parametrize("s", [1e-3, 0.3, 400])
def test_the_exact_score_and_weights_of_a_point_set(s):
    weights = softmax(-cdist(NOISY, CLOUD, "sqeuclidean") / (2 * s), axis=1)
    assert posterior_mean(CLOUD, sigma2=s).weights(NOISY) == approx(weights)
    assert noisy_score(CLOUD, sigma2=s)(NOISY) == approx((weights @ CLOUD - NOISY) / s)
    slopes = numerical_score(noisy_log_density(CLOUD, sigma2=s), step=1e-5 * s**0.5)
    assert noisy_score(CLOUD, sigma2=s)(NOISY[0]) == approx(slopes(NOISY[0]), rel=1e-5)


def test_a_sampler_step_keeps_a_share_of_the_noise():
    path = sample(lambda s: solve(Spectrum([4]), sigma2=s), [[10], [-5]], sigma2=[16, 4, 0])
    assert path[..., 0] == approx(np.array([[10, -5], [6, -3], [3, -1.5]]))


@pytest.mark.parametrize("s", [0.05, 0.3])
def test_in_light_noise_its_loss_is_the_average_posterior_variance(s):
    points = np.array([(0.0, 0), (1, 0), (0.3, 0.8), (40, 9)])
    estimate, truth = posterior_loss(points, sigma2=s), by_quadrature(points, s)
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
    assert float(posterior_loss(tetrahedron, sigma2=1)) == approx(measured, rel=0.3)


def test_the_bound_in_faint_noise_holds_for_lopsided_points():
    points = np.array([(0.0, 0), (1, 0), (0.3, 5)])
    bound = posterior_loss(points, sigma2=0.003)
    assert repr(bound).startswith("<")
    assert by_quadrature(points, 0.003) < bound.value + bound.error < 1e-15
