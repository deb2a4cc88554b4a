"""Each stated limit holds at the limit itself, and the cases beside a special one are not it."""

from fractions import Fraction as F
from itertools import product
from math import inf

import numpy as np
import pytest
from pytest import approx

from companion import (
    EXAMPLE,
    POINTS,
    Estimate,
    Spectrum,
    corner_loss,
    held_out_loss,
    noisy_log_density,
    numerical_score,
    posterior_loss,
    posterior_mean,
    simulate,
    solve,
    train,
)

from_points, from_covariance = Spectrum.from_points, Spectrum.from_covariance


def error_of(call, *arguments, **options):
    with pytest.raises(ValueError) as error:
        call(*arguments, **options)
    return str(error.value)


def test_exactly_1024_numbers_are_still_exact():
    assert type(from_points(np.tile(POINTS, (128, 1)), exact=True).eigenvalues[0]) is F


def test_directions_are_displayed_in_up_to_32_dimensions():
    assert ["u_{1}" in Spectrum([1] * d)._repr_latex_() for d in (32, 33)] == [True, False]


@pytest.mark.parametrize("size", [1e-280, 1e280])
def test_a_covariance_at_either_end_of_the_range(size):
    assert from_covariance(np.full((2, 2), size)).eigenvalues == approx(
        [2 * size, 0], rel=1e-9, abs=0
    )


def test_the_posterior_mean_at_the_ends_of_its_range():
    assert posterior_mean([[0.0], [1]], sigma2=1)([1e150]) == [1]
    assert posterior_mean([[1e150]], sigma2=1)([1e150]) == [1e150]
    mostly_near = np.array([[0.0]] * 99 + [[5e140]])  # whose spread is within the limit
    assert posterior_mean(mostly_near, sigma2=1)([1]) == [0]


def test_the_zero_map_passes_no_noise_even_if_that_is_endless():
    assert held_out_loss(solve(EXAMPLE, sigma2=inf), POINTS, sigma2=inf) == approx(5)


def test_an_estimate_as_large_as_its_error_is_shown_as_a_bound():
    assert repr(Estimate(1.0, 1.0)) == "< 2.1"


def test_a_numerical_score_names_its_density():
    assert "noisy_log_density(<4 points" in repr(
        numerical_score(noisy_log_density(POINTS, sigma2=1), step=0.1)
    )


def test_a_box_gets_its_exact_loss_in_any_dimension_and_beside_a_constant_column():
    box = np.array([*product([3.0, -3], [2, -2], [1, -1], [7])])
    found = posterior_loss(box, sigma2=1)
    assert (found.value, found.error) == (approx(corner_loss(Spectrum([9, 4, 1]), sigma2=1)), 0)


@pytest.mark.parametrize(
    ("points", "sigma2"),
    [
        (POINTS + np.array([[1e-6, 0], [0, 0], [0, 0], [0, 0]]), 1),
        (1e-6 * np.array([[3, 1], [3, -2], [-3, 2], [-3, -1]]), 1e-12),
        (np.array([*product([3.0, -3], [2, -2], [1, -1])]).repeat([2, 1, 1, 2, 1, 2, 2, 1], 0), 1),
    ],
    ids=["nudged", "tiny", "uneven chances"],
)
def test_what_is_nearly_a_box_is_estimated(points, sigma2):
    assert posterior_loss(points, sigma2=sigma2).error > 0


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_the_loss_of_close_pairs_that_lie_far_apart(scale):
    points = scale * np.array([[0, 0], [2, 0], [3e8, 1e8], [3e8, 1e8 + 2]])
    found = posterior_loss(points, sigma2=scale**2)
    assert found.value / scale**2 == approx(corner_loss(Spectrum([1]), sigma2=1), rel=0.01)


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_with_no_noise_the_nearest_of_close_points_is_found_beside_distant_ones(scale):
    random = np.random.default_rng(0)
    points = scale * np.vstack([random.normal(size=(9, 3)), 1e9 + random.normal(size=(8, 3))])
    assert (posterior_mean(points, sigma2=0)(points) == points).all()


def test_a_constant_column_may_be_of_any_size_beside_repeated_ones():
    spectrum = from_points(np.c_[POINTS, POINTS[:, 0], np.full(4, 1e308)])
    assert spectrum.mean[3] == 1e308
    assert spectrum.eigenvalues.sum() == approx(5 + 2.92)


def test_the_mean_of_many_distant_points_is_right_to_its_last_digit():
    points = np.tile([[0.1, 0.3], [0.7, 0.9]], (50_000, 1)) + 1e9
    assert from_points(points).mean == approx(points[:2].mean(axis=0), rel=2e-16)


def test_a_faint_direction_is_kept_among_many_rows():
    rows = np.tile([[1, 1 + 2e-11], [1, 1 - 2e-11], [-1, -1 + 2e-11], [-1, -1 - 2e-11]], (2500, 1))
    assert from_points(rows).eigenvalues[1] == approx(2e-22, rel=1e-3, abs=0)


@pytest.mark.parametrize("count", [4, 400])
def test_float32_keeps_a_spread_of_a_few_of_its_last_digits(count):
    step = 2.0**-23
    column = np.resize([1 - step, 1 + step], (count, 1)).astype(np.float32)
    assert from_points(column).eigenvalues == approx([step**2], rel=1e-9, abs=0)


def test_a_column_that_only_rounding_varies_adds_nothing_to_the_others():
    small = 1e-9 * np.array([1, -1, 1, -1])
    jitter = 1e9 + np.array([0, 1.2e-7, 0, 1.2e-7])
    spectrum = from_points(np.c_[small, jitter])
    assert spectrum.eigenvalues == approx([1e-18, 0], rel=1e-9, abs=0)
    assert spectrum.eigenvectors[:, 0] == approx([1, 0])


@pytest.mark.parametrize(
    "covariance",
    [
        [[10**7, 1], [2, 10**7]],
        np.array([[0.0010001, 0.0010004], [0.0010004, 0.0010001]]),
        np.array([[0.2, 0.20001], [0.20001, 0.2]]),
        np.array([[1e-6, 2e-6], [2e-6, 1e-6]]) / 4,
        np.array([[1e-6, 1.3e-6], [1.3e-6, 1e-6]]),
        np.array([[1e-20, 0], [0, -1e-22]]),
    ],
)
def test_a_fault_that_rounding_cannot_explain_is_refused(covariance):
    assert error_of(from_covariance, covariance).startswith("covariance must be")


def test_a_fault_too_slight_for_floats_is_found_in_fractions():
    slight = [[10**20, 10**20 + 1], [10**20 + 1, 10**20]]
    assert error_of(from_covariance, slight).endswith("got a direction of variance -1")


def test_a_covariance_printed_to_six_decimals_keeps_its_small_variances():
    printed = np.array([[4.0, 4, 0], [4, 4, 0], [0, 0, 0.000001]])
    assert from_covariance(printed).eigenvalues == approx([8, 1e-6, 0], rel=1e-9, abs=0)


def test_a_sign_is_settled_by_a_near_tie_and_no_entry_is_changed():
    u = np.array([1 - 1e-12, -1]) / np.sqrt(2)
    vector = Spectrum([1.0], u[:, None]).eigenvectors[:, 0]
    assert vector[0] > 0 and vector[0] != -vector[1]


def test_training_on_data_that_does_not_vary():
    assert np.abs(train(Spectrum([0, 0]), sigma2=1, hidden=1, rate=0.01).matrices[-1]).max() < 1e-9
    assert train(Spectrum([0, 0]), sigma2=0, hidden=1).rate == 1


def test_a_tie_at_the_cut_is_no_reason_to_give_up_on_a_slow_run():
    run = train(Spectrum([2, 2, 2]), sigma2=1, hidden=2, rate=0.002)
    assert run.losses[-1] == approx(2 + 4 / 3)


def test_errors_in_full():
    start = "training must converge within 1,000,000 steps; got "
    remedy = ". Pass steps= to stop early, or use solve() for the best map"
    assert error_of(train, Spectrum([1, 1 - 3e-6]), sigma2=1, hidden=1) == (
        f"{start}directions that nearly tie at the cut and a rate of 0.125, which would take about "
        "1e+07 steps (the default rate is small when the largest variance or the noise is large)"
        + remedy
    )
    assert "about 8e+06 steps" in error_of(train, Spectrum([1, 1 - 4e-6]), sigma2=1, hidden=1)
    assert error_of(train, EXAMPLE, sigma2=1, hidden=1, start=[[0, 0]]) == (
        f"{start}weights that rest on a saddle, where the gradient is zero{remedy}"
    )
    assert error_of(held_out_loss, solve(EXAMPLE, sigma2=1), POINTS, sigma2=1, mean=[0, 0]) == (
        "mean must be left out, since a Denoiser has its own; got [0, 0]"
    )
    assert error_of(held_out_loss, np.eye(2), POINTS, sigma2=1).endswith("or the Denoiser itself")
    assert "from 1 to 50000000; got 0" in error_of(simulate, np.eye(2), POINTS, sigma2=1, draws=0)
