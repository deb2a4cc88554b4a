"""Labelled data remembers its columns, in every function that takes later points."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from companion import (
    Spectrum,
    best_along,
    gaussian_score,
    held_out_loss,
    loss_of,
    noisy_log_density,
    noisy_score,
    numerical_score,
    posterior_mean,
    sample,
    simulate,
    solve,
    train,
    tweedie,
)

PEOPLE = pd.DataFrame({"h": [160, 180, 160, 180], "w": [69, 69, 71, 71]})
FIT = Spectrum.from_points(PEOPLE)

CALLS = [
    lambda later: solve(FIT, sigma2=4)(later),
    lambda later: solve(FIT, sigma2=4)(later.iloc[0]),
    lambda later: solve(FIT, sigma2=4)([later.iloc[0], later.iloc[1]]),
    lambda later: solve(FIT, sigma2=4)(row for _, row in later.iterrows()),
    lambda later: solve(Spectrum.from_covariance(PEOPLE.cov()), sigma2=4)(later),
    lambda later: solve(Spectrum.from_covariance(np.eye(2), mean=PEOPLE.mean()), sigma2=4)(later),
    lambda later: solve(Spectrum.from_points(PEOPLE, exact=True), sigma2=4)(later),
    lambda later: solve(Spectrum(PEOPLE.var()), sigma2=4)(later),
    lambda later: Spectrum.from_covariance(PEOPLE.cov(), mean=later.mean()),
    lambda later: Spectrum(PEOPLE.var(), mean=later.mean()),
    lambda later: gaussian_score(FIT, sigma2=4)(later),
    lambda later: tweedie(gaussian_score(FIT, sigma2=4), later, sigma2=4),
    lambda later: posterior_mean(PEOPLE, sigma2=4)(later),
    lambda later: noisy_log_density(PEOPLE, sigma2=4)(later),
    lambda later: numerical_score(noisy_log_density(PEOPLE, sigma2=4), step=1e-5)(later),
    lambda later: tweedie(numerical_score(noisy_log_density(PEOPLE, sigma2=4), step=1e-5), later, sigma2=4),
    lambda later: simulate(solve(FIT, sigma2=4), later, sigma2=4, draws=8),
    lambda later: simulate(posterior_mean(PEOPLE, sigma2=4), later, sigma2=4, draws=8),
    lambda later: simulate(later.corr(), PEOPLE, sigma2=4, draws=8),
    lambda later: noisy_score(PEOPLE, sigma2=4)(later),
    lambda later: posterior_mean(PEOPLE, sigma2=4).weights(later),
    lambda later: held_out_loss(solve(FIT, sigma2=4), later, sigma2=4),
    lambda later: held_out_loss(later.corr(), PEOPLE, sigma2=4, mean=[0, 0]),
    lambda later: held_out_loss(np.eye(2), PEOPLE, sigma2=4, mean=later.mean()),
    lambda later: solve(Spectrum([2, 1], PEOPLE.corr()), sigma2=4)(later),
    lambda later: simulate(lambda noisy: later, PEOPLE, sigma2=4, draws=4),
    lambda later: sample(lambda s: solve(FIT, sigma2=s), later, sigma2=[4, 1]),
    lambda later: best_along(FIT, later.iloc[0], sigma2=4),
    lambda later: loss_of(later.corr(), FIT, sigma2=4),
    lambda later: train(FIT, sigma2=4, hidden=4, steps=0, start=later / 1000),
]  # fmt: skip


@pytest.mark.parametrize("call", CALLS)
def test_other_names_or_another_order_are_refused(call):
    call(PEOPLE + 1)
    order = r"columns, \['h', 'w'\], in that order; got \['w', 'h'\]"
    with pytest.raises(ValueError, match=f"^[a-z][a-z()' ]+ must have the data's {order}"):
        call(PEOPLE[["w", "h"]])
    with pytest.raises(ValueError, match="with 'age' in place of 'w'"):
        call(PEOPLE.rename(columns={"w": "age"}))


def test_points_with_no_names_go_by_position():
    denoise, expected = solve(FIT, sigma2=4), approx([170 + 10 * 100 / 104, 70.2])
    for point in ([180, 71], pd.Series([180, 71]), pd.Series({"h": 180, "w": 71})):
        assert denoise(point).astype(float) == expected
    unnamed = solve(Spectrum.from_points(pd.DataFrame(PEOPLE.to_numpy())), sigma2=4)
    assert unnamed(PEOPLE)[3] == expected
    with pytest.raises(ValueError, match=r"got \[1, 0\]"):
        unnamed(pd.DataFrame(PEOPLE.to_numpy())[[1, 0]])


def test_a_matrix_must_have_its_rows_in_order_too():
    with pytest.raises(ValueError, match="covariance's rows must have"):
        Spectrum.from_covariance(PEOPLE.cov().loc[["w", "h"]])
    with pytest.raises(ValueError, match="matrix's rows must have"):
        loss_of(PEOPLE.corr().loc[["w", "h"]], FIT, sigma2=1)
