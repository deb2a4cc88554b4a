"""What the package returns is its own, cannot be changed, pickles and stays small."""

import copy
import pickle
import tracemalloc
from fractions import Fraction as F

import numpy as np
import pytest
from pytest import approx

import companion
from companion import EXAMPLE, POINTS, Spectrum, loss_curve, noisy_log_density, solve, tweedie

RESULTS = [
    lambda X, eye: Spectrum(X[0] ** 2, mean=X[1]),
    lambda X, eye: Spectrum(X[0] ** 2, eye, X[1]),
    lambda X, eye: Spectrum.from_points(X),
    lambda X, eye: Spectrum.from_points(X[:1]),
    lambda X, eye: Spectrum.from_covariance(eye, mean=X[0]),
    lambda X, eye: solve(Spectrum.from_points(X), sigma2=1),
    lambda X, eye: companion.posterior_mean(X, sigma2=1),
    lambda X, eye: noisy_log_density(X, sigma2=1),
    lambda X, eye: companion.gaussian_score(Spectrum.from_points(X), sigma2=1),
    lambda X, eye: companion.numerical_score(noisy_log_density(X, sigma2=1), step=1e-5),
    lambda X, eye: companion.train(EXAMPLE, sigma2=1, hidden=2, steps=0, start=eye),
    lambda X, eye: companion.loss_of(eye, EXAMPLE, sigma2=1),
    lambda X, eye: companion.load_digits(),
    lambda X, eye: companion.noisy_score(X, sigma2=1),
    lambda X, eye: companion.posterior_loss(X, sigma2=1),
    lambda X, eye: companion.Digits.from_images(X.reshape(2, 4)),
]


def arrays_in(result):
    for value in vars(result).values():
        if isinstance(value, np.ndarray):
            yield value
        elif type(value).__module__.startswith("companion"):
            yield from arrays_in(value)


@pytest.mark.parametrize("call", RESULTS)
def test_a_result_is_its_own_and_frozen_even_after_pickling(call):
    given = {"X": POINTS.copy(), "eye": np.eye(2)}
    result = call(**given)
    answer = result(POINTS) if callable(result) else None
    for each in (result, pickle.loads(pickle.dumps(result, protocol=4)), copy.deepcopy(result)):
        for array in arrays_in(each):
            assert not array.flags.writeable
            assert not any(np.shares_memory(array, own) for own in given.values())
        with pytest.raises(AttributeError):
            setattr(each, next(iter(vars(each))), (1, 4))
        assert repr(each) == repr(result)
        assert len(repr(each)) < 90 and " at 0x" not in repr(each)
        assert answer is None or (each(POINTS) == answer).all()
    assert all(own.flags.writeable for own in given.values())


def test_a_readers_function_gets_floats_of_its_own():
    assert tweedie(lambda x: -np.tanh(x), [1, 2], sigma2=1) == approx([1, 2] - np.tanh([1, 2]))
    noisy = np.array([1.0, 2])
    assert tweedie(lambda x: np.negative(x, out=x), noisy, sigma2=0.5).tolist() == [0.5, 1]
    assert noisy.tolist() == [1, 2]


def test_exact_arithmetic_is_for_a_textbooks_size():
    assert solve(Spectrum(range(1, 33)), sigma2=1).matrix[31, 31] == F(32, 33)
    assert type(Spectrum.from_points([[i, 0] for i in range(512)]).eigenvalues[0]) is F
    large = [
        solve(Spectrum(range(1, 34)), sigma2=1).matrix,
        Spectrum.from_covariance(np.eye(33, dtype=int)).eigenvalues,
        Spectrum.from_points([[i, 0] for i in range(513)]).eigenvalues,
        solve(EXAMPLE, sigma2=1)([[1, 2]] * 513),
        loss_curve(EXAMPLE, sigma2=range(1025)),
    ]
    assert [array.dtype for array in large] == [float] * 5
    assert large[0][32, 32] == approx(33 / 34)


def test_a_fraction_too_long_to_read_is_shown_as_a_decimal():
    best = solve(Spectrum([10**200 + i for i in range(32)]), sigma2=10**200)
    assert repr(best).endswith("loss=1.6000e+201)")
    assert len(best._repr_latex_()) < 300


@pytest.mark.parametrize(
    ("work", "megabytes"),
    [
        (lambda: noisy_log_density(np.ones((10_000, 2)).cumsum(0), sigma2=1)(np.ones((10_000, 2))), 10),
        (lambda: repr(solve(Spectrum(np.arange(10_000.0)), sigma2=1)(np.ones(10_000))), 2),
        (lambda: loss_curve(Spectrum(np.arange(500.0)), sigma2=np.arange(200_000.0)), 10),
        (lambda: companion.numerical_score(np.sum, step=1e-5)(np.ones(3000)), 2),
        (lambda: companion.simulate(np.positive, np.ones((3, 100)), sigma2=1), 30),
    ],
)  # fmt: skip
def test_memory_does_not_grow_as_a_product(work, megabytes):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < megabytes * 1e6


def test_no_default_refuses_itself_in_many_dimensions():
    wide = np.random.default_rng(0).normal(size=(50, 2500))
    assert companion.simulate(np.positive, wide[:3, :784], sigma2=1) == approx(784, rel=0.02)
    assert float(companion.posterior_loss(wide, sigma2=1e9)) == approx(
        wide.var(axis=0).sum(), rel=1e-4
    )


def test_a_generator_is_read_as_its_rows():
    assert Spectrum.from_points(zip(*POINTS.T, strict=True)).eigenvalues == approx([4, 1])
    assert Spectrum({"a": 1, "b": 9}.values()).eigenvalues.tolist() == [9, 1]


@pytest.mark.parametrize("name", ["posterior_mean", "noisy_log_density", "noisy_score"])
def test_a_function_of_points_says_how_it_was_made(name):
    made = getattr(companion, name)(POINTS, sigma2=3)
    assert repr(made) == f"{name}(<4 points in 2 dimensions>, sigma2=3)"


def test_other_results_say_what_they_hold():
    assert repr(companion.numerical_score(np.sum, step=0.5)) == "numerical_score(sum, step=0.5)"
    assert "steps=7," in repr(companion.train(EXAMPLE, sigma2=1, hidden=1, steps=7))
