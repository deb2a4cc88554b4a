import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_wine

from companion import EXAMPLE, Spectrum, loss_of, solve, train

U1, U2 = EXAMPLE.eigenvectors.T.astype(float)


@pytest.mark.parametrize(("hidden", "loss"), [(1, 1.8), (2, 1.3)])
def test_descent_finds_the_best_map_from_any_seed(hidden, loss):
    runs = [train(EXAMPLE, sigma2=1, hidden=hidden, seed=seed) for seed in range(10)]
    assert [run.losses[-1] for run in runs] == approx([loss] * 10, abs=1e-6)
    assert len({run.losses[0] for run in runs}) == 10
    assert max(np.abs(run.matrices[0]).max() for run in runs) < 0.1


def test_in_more_dimensions_and_other_noise():
    spectrum = Spectrum([3, 2, 1])
    run = train(spectrum, sigma2=4, hidden=2, steps=900, rate=0.03)
    assert run.matrices.shape == (901, 3, 3)
    assert run.matrices[-1] == approx(solve(spectrum, sigma2=4.0, rank=2).matrix, abs=1e-6)


def test_a_step_follows_the_gradient():
    def loss(encoder, decoder):
        return loss_of(np.outer(decoder, encoder), EXAMPLE, sigma2=4).total

    start, nudges = np.array([0.3, -0.1]), 1e-6 * np.eye(2)
    encoder = start - [
        0.02 * (loss(start + h, start) - loss(start - h, start)) / 2e-6 for h in nudges
    ]
    decoder = start - [
        0.02 * (loss(start, start + h) - loss(start, start - h)) / 2e-6 for h in nudges
    ]
    run = train(EXAMPLE, sigma2=4, hidden=1, steps=1, rate=0.02, start=[start])
    assert run.matrices[1] == approx(np.outer(decoder, encoder))


def test_the_wrong_direction_is_a_saddle():
    run = train(EXAMPLE, sigma2=1, hidden=1, start=[0.5**0.5 * U2 + 1e-9 * U1])
    assert (run.losses[:30], run.losses[-1]) == (approx(4.5), approx(1.8))


def test_the_default_rate_suits_any_units_and_any_width():
    for scale in (1e-6, 1e6):
        run = train(Spectrum([4 * scale, scale]), sigma2=scale, hidden=500)
        assert (run.losses[-1] / scale, run.rate * scale) == approx((1.3, 0.05))


def test_the_defaults_and_a_loss_that_cannot_fall():
    default = train(EXAMPLE, sigma2=1, hidden=1)
    assert (default.losses == train(EXAMPLE, sigma2=1, hidden=1, steps=150, seed=0).losses).all()
    assert train(Spectrum([0]), sigma2=0, hidden=1).losses[-1] == 0


def test_the_examples_first_weights_have_scale_one_tenth():
    encoder, decoder = 0.1 * np.random.RandomState(0).normal(size=(2, 2))
    first = train(EXAMPLE, sigma2=1, hidden=1, steps=0).matrices[0]
    assert first == approx(np.outer(decoder, encoder))


@pytest.mark.parametrize(
    ("spectrum", "s", "hidden"),
    [
        (Spectrum([100, 1]), 1, 2),
        (EXAMPLE, 100, 2),
        (EXAMPLE, 100, 1),
        (EXAMPLE, 0, 2),
        (Spectrum([4, 0]), 1, 2),
        (Spectrum([1, 3, 2]), 1, 7),
        (Spectrum.from_points(np.random.default_rng(0).normal(size=(4, 30))), 1, 2),
        (Spectrum(1 / np.arange(1, 1025)), 0.5, 2),
    ],
)
def test_with_no_steps_it_ends_at_the_solvers_map(spectrum, s, hidden):
    run = train(spectrum, sigma2=s, hidden=hidden)
    best = solve(spectrum, sigma2=float(s), rank=min(hidden, spectrum.dimension))
    assert np.abs(run.matrices[-1] - best.matrix).max() < 1e-5 * best.gains[0]
    assert np.abs(run.decoder @ run.encoder - run.matrices[-1]).max() < 1e-15
    assert run.losses[-1] == approx(best.loss, abs=1e-9)
    assert (run.recorded[0], run.recorded[-1]) == (0, len(run.losses) - 1)
    for step, matrix in list(zip(run.recorded, run.matrices, strict=True))[:3]:
        assert run.losses[step] == approx(loss_of(matrix, spectrum, sigma2=s).total)


def test_a_tie_at_the_cut_and_inputs_that_never_occur_still_converge():
    assert train(Spectrum([2, 2, 2]), sigma2=1, hidden=2).losses[-1] == approx(2 + 4 / 3)
    assert 0 <= train(Spectrum([2, 0]), sigma2=0, hidden=2).losses[-1] < 1e-12


def test_data_that_descent_cannot_learn_is_refused_with_the_cause():
    wine = Spectrum.from_points(load_wine().data)
    with pytest.raises(ValueError, match=r"direction of variance 0.00816 .* Pass steps="):
        train(wine, sigma2=1, hidden=13)
    assert len(train(wine, sigma2=1, hidden=13, steps=7).matrices) == 8


def test_one_unit_on_data_in_mixed_units_is_refused_for_its_weakest_direction():
    with pytest.raises(ValueError, match=r"unlearn where the variance is 0.00816 .* about 2e\+06"):
        train(Spectrum.from_points(load_wine().data), sigma2=1, hidden=1)


def test_tiny_gains_are_learned_to_their_own_scale():
    run = train(Spectrum([4e-3]), sigma2=1, hidden=1)
    assert run.matrices[-1] == approx(4 / 1004, rel=2e-7)


def test_a_tiny_loss_keeps_its_digits():
    run = train(Spectrum([2e6, 1e6]), sigma2=1e-6, hidden=2, steps=400)
    assert run.losses[-1] == approx(2e-6, rel=1e-9)


def test_a_long_run_keeps_every_loss_and_evenly_spaced_maps():
    spectrum = Spectrum([3, 2] + [1] * 198)
    thinned = train(spectrum, sigma2=1, hidden=2)
    whole = train(spectrum, sigma2=1, hidden=2, steps=len(thinned.losses) - 1)
    assert (thinned.losses == whole.losses).all()
    assert (thinned.matrices == whole.matrices[thinned.recorded]).all()
    assert 50 < len(thinned.recorded) <= 101 < len(whole.recorded) == len(whole.losses)
    assert np.ptp(np.diff(thinned.recorded[:-1])) == 0
