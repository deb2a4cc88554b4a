"""Claims that the chapters make in words, which the formula check cannot read."""

import re

import nbformat
import numpy as np
import pytest
from pytest import approx
from scipy.linalg import circulant
from sklearn.linear_model import LinearRegression, Ridge

from checks.book import ROOT, notebooks
from companion import (
    EXAMPLE,
    POINTS,
    Spectrum,
    corner_loss,
    figures,
    load_digits,
    noisy_log_density,
    posterior_loss,
    posterior_mean,
    sample,
    simulate,
    solve,
    train,
)
from tests.support.cells import code_cells, run

U = np.array([[0.8, 0.6], [-0.6, 0.8]])
LEVELS = np.geomspace(0.01, 100, 41)


def readouts(figure, **values):
    return [readout.value for readout in figure.frame(**values).readouts.values()]


def test_the_cloud_shrinks_with_noise_and_the_gains_ratio_keeps_rising():
    gains = np.array([solve(EXAMPLE, sigma2=s).gains for s in LEVELS])
    assert (np.diff(gains**2 * ((4, 1) + LEVELS[:, None]), axis=0) < 0).all()
    assert (np.diff(gains[:, 0] / gains[:, 1]) > 0).all()


def test_the_simulation_wanders_less_in_heavy_noise():
    curves = [figures.simulation().frame(sigma2=s).panels[0].marks["running"] for s in (1, 100)]
    assert np.ptp(curves[1].points[..., 1]) < np.ptp(curves[0].points[..., 1]) / 2


def test_noise_flattens_the_rank_one_curve_and_never_moves_its_dip():
    costs = np.array([readouts(figures.rank_one(), sigma2=s)[1:] for s in LEVELS[::4]])
    assert (costs[:, 0] < costs[:, 1]).all()
    assert (np.diff(costs[:, 1] - costs[:, 0]) < 0).all()


def test_in_heavy_noise_the_two_denoisers_meet_and_in_light_only_one_is_proportional():
    assert corner_loss(EXAMPLE, sigma2=100) == approx(solve(EXAMPLE, sigma2=100.0).loss, rel=1e-4)
    assert corner_loss(EXAMPLE, sigma2=0.01) < 1e-9 * corner_loss(EXAMPLE, sigma2=0.02)


def test_two_units_learn_the_stronger_direction_first():
    matrices = train(EXAMPLE, sigma2=1, hidden=2).matrices
    learned = np.einsum("id,sde,ie->si", U, matrices, U) / (0.8, 0.5)
    first, second = (learned > 0.5).argmax(axis=0)
    assert first < second


def test_far_too_much_training_noise_is_the_worse_mistake():
    little, much = (readouts(figures.mismatch(), sigma2=s)[2] for s in (1e-9, 1e9))
    assert [little, much] == approx([2, 5])


def test_the_primers_two_humps_merge_where_the_noise_is_as_large_as_the_coordinate():
    def humps(sigma):
        x = np.linspace(-4, 4, 801)[:, None]
        slopes = np.diff(noisy_log_density([[-2], [2]], sigma2=sigma**2)(x))
        return ((slopes[:-1] > 0) & (slopes[1:] <= 0)).sum()

    assert (humps(1.98), humps(2.02)) == (2, 1)


def test_the_opening_figures_longest_errors_fall_and_many_short_ones_rise():
    before, after = (
        np.linalg.norm(np.diff(panel.marks["errors"].points, axis=1), axis=(1, 2))
        for panel in figures.shrinkage().frame().panels
    )
    falls = (after < before)[before.argsort()]
    assert falls[-12:].mean() > 0.7 and falls[:24].mean() < 0.6
    assert (after**2).mean() / (before**2).mean() == approx(1.3 / 2, rel=0.2)


def test_uneven_noise_turns_the_best_line():
    S, noise = U.T @ np.diag([4, 1]) @ U, U.T @ np.diag([25, 0.5]) @ U
    lines = [np.cos(a) * U[0] + np.sin(a) * U[1] for a in np.radians(np.arange(180))]
    losses = [S.trace() - v @ S @ np.linalg.solve(S + noise, S @ v) for v in lines]
    assert (np.argmin(losses), min(losses)) == (90, approx(13 / 3))


def test_an_arrow_is_at_right_angles_to_its_own_contour_and_not_to_the_next():
    arrows = figures.score_arrows().frame(sigma2=4).panels[0].marks["arrows"].points
    precision = np.linalg.inv(U.T @ np.diag([8, 5]) @ U)
    across = (arrows[:, 1] - arrows[:, 0]) @ [[0, 1], [-1, 0]]
    at_tails, at_tips = ((arrows[:, end] @ precision * across).sum(axis=1) for end in (0, 1))
    assert at_tails == approx(0, abs=1e-9) and np.abs(at_tips).max() > 0.01


def test_no_data_with_this_covariance_is_harder_than_gaussian_data():
    cross = np.vstack([np.sqrt([[8], [2]]) * U, -np.sqrt([[8], [2]]) * U])
    for points in (POINTS, cross):
        assert posterior_loss(points, sigma2=1).value < 1.3


def test_ridge_regression_is_the_map_and_multiplies_least_squares_by_it():
    random = np.random.default_rng(0)
    points, target = random.normal(size=(30, 4)) * [1, 2, 3, 4] + 5, random.normal(size=30)
    best, ridge = solve(Spectrum.from_points(points), sigma2=2), Ridge(alpha=30 * 2)
    assert ridge.fit(points, points).coef_ == approx(best.matrix)
    plain = LinearRegression().fit(points, target).coef_
    assert ridge.fit(points, target).coef_ == approx(best.matrix @ plain)


def test_james_and_stein_beat_copying_whatever_the_true_values_but_not_on_each():
    noise = np.random.default_rng(0).normal(size=(40_000, 10))
    for truth in (np.zeros(10), np.full(10, 2.0), 4 * np.eye(10)[0]):
        readings = truth + noise
        estimates = (1 - 8 / (readings**2).sum(axis=1, keepdims=True)) * readings
        errors = ((estimates - truth) ** 2).mean(axis=0)
        assert errors.sum() < 9
    assert errors[0] > 1.5


def test_the_map_of_a_repeating_signal_scales_each_frequency_by_its_gain():
    lags = np.array([4, 2, 1, 0.2, 0.1, 0.2, 1, 2])
    power, signal = np.fft.fft(lags).real, np.random.default_rng(0).normal(size=8)
    filtered = np.fft.ifft(np.fft.fft(signal) * power / (power + 2)).real
    assert solve(Spectrum.from_covariance(circulant(lags)), sigma2=2)(signal) == approx(filtered)


def test_twice_the_noise_is_a_cheap_mistake_and_half_is_dear():
    cells = code_cells(ROOT / "chapters" / "your-own-measurements.ipynb")
    figure = run([cells["imports"], cells["data"], "figures.noise_floor(noisy, clean=clean)"])[-1]
    half, right, twice = (readouts(figure, sigma2=s)[2] for s in (0.5, 1, 2))
    assert twice < 1.3 * right and half > 2 * right
    assert readouts(figure, sigma2=figure.sliders[0].stops[-1])[0] == 0


def test_the_primers_weights():
    assert readouts(figures.weights(sigma2=2), across=0, up=0) == [0.25] * 4
    further = [readouts(figures.weights(sigma2=2), across=t, up=2 * t)[0] for t in (1, 1.5, 2)]
    assert 0.5 < further[0] < further[1] < further[2] < 1
    assert posterior_mean(POINTS, sigma2=2)(20 * POINTS[0]) == approx(POINTS[0], abs=1e-6)


def test_shrinking_the_digits_beats_cutting_most_at_middling_noise():
    digits, figure = load_digits(), figures.digit_losses()
    ratios = np.array([readouts(figure, sigma2=s)[3] for s in figure.sliders[0].stops])
    assert ratios.min() > 1 and 20 < ratios.argmax() < 60
    for s in (4, 16, 64):
        assert (
            0.35
            < solve(digits.spectrum, sigma2=s).gains[int(digits.best_cut(sigma2=s).sum())]
            < 0.6
        )
    assert not digits.best_cut(sigma2=1000).any()
    assert (digits.training.max(axis=0) == 0).sum() == 3


def test_few_images_lose_to_copying():
    figure = figures.digit_training_size()
    for n, predicted, measured in (
        (20, 17.9, 342.1),
        (50, 31.6, 90.4),
        (200, 37.9, 48.6),
        (1200, 41.8, 42.6),
    ):
        assert readouts(figure, n=n) == approx([predicted, measured, 64], abs=0.05)
    first = next(n for n in figure.sliders[0].stops if readouts(figure, n=n)[1] < 64)
    assert first in range(70, 101)
    assert readouts(figures.digit_training_size(sigma2=16), n=10)[1] < 64 * 16


def test_in_the_faintest_noise_the_cut_wins_on_the_rarely_inked_pixels():
    digits = load_digits()
    gains, cut = solve(digits.spectrum, sigma2=0.01).gains, digits.best_cut(sigma2=0.01)
    assert digits.held_out_loss(cut, sigma2=0.01) < digits.held_out_loss(gains, sigma2=0.01)
    shrunk = digits.spectrum.eigenvectors[:, gains < 0.9]
    inked = (digits.training > 0).mean(axis=0)
    assert (inked[np.abs(shrunk).argmax(axis=0)] < 0.05).all()


@pytest.mark.parametrize(("s", "ratio"), [(4, 2.86), (16, 1.2), (24, 1), (64, 0.825), (4000, 1)])
def test_the_posterior_mean_loses_then_wins_then_ties_on_the_digits(s, ratio):
    digits = load_digits()
    both = posterior_mean(digits.training, sigma2=s), solve(digits.spectrum, sigma2=s)
    nonlinear, linear = (simulate(f, digits.held_out, sigma2=s, draws=2000) for f in both)
    assert nonlinear / linear == approx(ratio, rel=0.02)


def test_the_sampler_draws_gaussian_points_a_little_narrow_or_the_points_themselves():
    for steps, variances in ((200, (3.885, 0.9715)), (4000, (4, 1))):
        levels = np.geomspace(100, 0.001, steps + 1) ** 2
        ends = sample(lambda s: solve(EXAMPLE, sigma2=s), 100 * U, sigma2=levels)[-1]
        assert (ends**2).sum(axis=1) == approx(variances, rel=0.002)
    figure = figures.samples()
    frames = [figure.frame(step=step) for step in figure.sliders[0].stops]
    path = np.array([frame.panels[1].marks["samples"].points[:, 0] for frame in frames])
    assert len(np.unique(path[-1].round(1), axis=0)) == 4 and readouts(figure, step=200)[-1] < 0.002
    # Each coordinate nears its final value, the stronger direction's sooner.
    settled = (np.abs((path - path[-1]) @ U.T).mean(axis=1) < (1, 0.5)).argmax(axis=0)
    assert settled[0] < settled[1]


def test_a_sampled_digit_chooses_its_image_while_it_is_still_noisy():
    figure = figures.digit_samples()

    def matches(step):
        return np.split(figure.frame(step=step).panels[1].marks["images"].ink, 4)[1::2]

    _, linear, nonlinear = readouts(figure, step=200)
    assert nonlinear < 0.1 and linear > 20
    chosen = next(i for i in range(0, 201, 4) if np.array_equal(matches(i), matches(200)))
    assert readouts(figure, step=chosen)[0] > 4


@pytest.mark.parametrize("notebook", notebooks(), ids=lambda notebook: notebook.name)
def test_where_a_chapter_compares_numpy_with_the_solver_they_agree(notebook):
    for cell in nbformat.read(notebook, as_version=4).cells:
        if cell.cell_type == "code" and re.search(r"^compare\(", cell.source, re.MULTILINE):
            assert cell.outputs[-1].data["text/plain"].endswith("They agree.")
