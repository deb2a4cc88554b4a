"""Labelled data remembers its columns, in every function that takes later points."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import companion
from companion import Spectrum, solve

PEOPLE = pd.DataFrame({"h": [160, 180, 160, 180], "w": [69, 69, 71, 71]})
NAMES = vars(companion) | {"people": PEOPLE, "fit": Spectrum.from_points(PEOPLE), "np": np}

CALLS = [
    "solve(fit, sigma2=4)(later)",
    "solve(fit, sigma2=4)(later.iloc[0])",
    "solve(fit, sigma2=4)([later.iloc[0], later.iloc[1]])",
    "solve(fit, sigma2=4)(row for _, row in later.iterrows())",
    "solve(Spectrum.from_covariance(people.cov()), sigma2=4)(later)",
    "solve(Spectrum.from_covariance(np.eye(2), mean=people.mean()), sigma2=4)(later)",
    "solve(Spectrum.from_points(people, exact=True), sigma2=4)(later)",
    "solve(Spectrum(people.var()), sigma2=4)(later)",
    "Spectrum.from_covariance(people.cov(), mean=later.mean())",
    "Spectrum(people.var(), mean=later.mean())",
    "gaussian_score(fit, sigma2=4)(later)",
    "tweedie(gaussian_score(fit, sigma2=4), later, sigma2=4)",
    "posterior_mean(people, sigma2=4)(later)",
    "noisy_log_density(people, sigma2=4)(later)",
    "numerical_score(noisy_log_density(people, sigma2=4), step=1e-5)(later)",
    "tweedie(numerical_score(noisy_log_density(people, sigma2=4), step=1e-5), later, sigma2=4)",
    "simulate(solve(fit, sigma2=4), later, sigma2=4, draws=8)",
    "simulate(posterior_mean(people, sigma2=4), later, sigma2=4, draws=8)",
    "simulate(later.corr(), people, sigma2=4, draws=8)",
    "noisy_score(people, sigma2=4)(later)",
    "posterior_mean(people, sigma2=4).weights(later)",
    "held_out_loss(solve(fit, sigma2=4), later, sigma2=4)",
    "held_out_loss(later.corr(), people, sigma2=4)",
    "held_out_loss(np.eye(2), people, sigma2=4, mean=later.mean())",
    "solve(Spectrum([2, 1], people.corr()), sigma2=4)(later)",
    "simulate(lambda noisy: later, people, sigma2=4, draws=4)",
    "sample(lambda s: solve(fit, sigma2=s), later, sigma2=[4, 1])",
    "best_along(fit, later.iloc[0], sigma2=4)",
    "loss_of(later.corr(), fit, sigma2=4)",
    "train(fit, sigma2=4, hidden=4, steps=0, start=later / 1000)",
]


@pytest.mark.parametrize("call", CALLS)
def test_other_names_or_another_order_are_refused(call):
    eval(call, NAMES | {"later": PEOPLE + 1})
    order = r"columns, \['h', 'w'\], in that order; got \['w', 'h'\]"
    with pytest.raises(ValueError, match=f"^[a-z][a-z()' ]+ must have the data's {order}"):
        eval(call, NAMES | {"later": PEOPLE[["w", "h"]]})
    with pytest.raises(ValueError, match="with 'age' in place of 'w'"):
        eval(call, NAMES | {"later": PEOPLE.rename(columns={"w": "age"})})


def test_points_with_no_names_go_by_position():
    denoise, expected = solve(NAMES["fit"], sigma2=4), approx([170 + 10 * 100 / 104, 70.2])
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
        companion.loss_of(PEOPLE.corr().loc[["w", "h"]], NAMES["fit"], sigma2=1)
