import numpy as np
import pytest
from pytest import approx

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
