"""Any set of images is split, fitted and judged as the digits are."""

import numpy as np
import pytest
from pytest import approx
from sklearn import datasets

from companion import Digits, held_out_loss, load_digits, load_photograph, solve


@pytest.mark.parametrize("training", [5, 40])  # fewer than the pixels, and more
@pytest.mark.parametrize("s", [0.5, 9])
def test_the_loss_of_any_gains_is_the_loss_of_that_matrix(training, s):
    images = np.random.default_rng(0).normal(5, np.arange(1, 13).reshape(3, 4), (60, 3, 4))
    split = Digits.from_images(images, training)
    assert split.shape == (3, 4)
    assert (split.held_out == images[training:].reshape(-1, 12)).all()

    def measured(gains):
        matrix = split.spectrum.matrix_with(gains)
        return held_out_loss(matrix, split.held_out, sigma2=s, mean=split.training.mean(axis=0))

    gains = solve(split.spectrum, sigma2=s).gains
    assert split.held_out_loss(gains, sigma2=s) == approx(measured(gains))
    cuts = [np.arange(len(gains)) < k for k in range(1 + np.count_nonzero(gains))]
    assert split.best_cut(sigma2=s).tolist() == min(cuts, key=measured).tolist()


def test_rows_of_whole_pixels_are_square_images_and_two_thirds_are_fitted():
    split = Digits.from_images(np.arange(81).reshape(9, 9))
    assert (split.shape, split.training.shape, split.training.dtype) == ((3, 3), (6, 9), float)


def test_the_samples_are_those_that_scikit_learn_loads():
    digits, photograph = load_digits(), datasets.load_sample_image("china.jpg")
    assert np.array_equal([*digits.training, *digits.held_out], datasets.load_digits().data)
    assert np.array_equal(load_photograph(), photograph[20:212, 110:302].mean(axis=2).round())
