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
