"""Handwritten digits (Alpaydin and Kaynak, 1998), split to judge a map on unseen images."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from .. import _inputs
from .._inputs import Array, Numbers, Scalar, arrays
from .._inputs.frozen import Frozen
from ..solver import parabola
from ..spectrum import Spectrum
from . import sample_images

TRAINING_ROWS = 1200


@dataclass(frozen=True, eq=False, repr=False)
class Digits(Frozen):
    """Images, one to a row, split into those to fit and those to test on."""

    training: Array
    held_out: Array
    #: An image's height and width.
    shape: tuple[int, int]
    #: Fitted to the training images alone.
    spectrum: Spectrum
    #: The held-out images' mean square along each of its directions, about the training mean.
    held_out_variances: Array
    # And in all other directions together, if there are fewer training images than pixels.
    _unlisted: float

    @classmethod
    def from_images(cls, images: Numbers, training: int | None = None) -> Self:
        """Split any grey images.

        Args:
            images: shape (n, height, width), or (n, pixels) if they are square.
            training: how many to fit, from the start; by default two thirds.

        >>> import numpy as np
        >>> from companion import Digits
        >>> Digits.from_images(np.eye(9))
        Digits(<6 training and 3 held-out images>)
        """
        given = _inputs.floats(arrays.numbers("images", images))
        n, *shape = given.shape or (0,)
        if len(shape) == 1 and math.isqrt(shape[0]) ** 2 == shape[0]:
            shape = [math.isqrt(shape[0])] * 2
        if len(shape) != 2 or n < 2:
            raise ValueError(
                "images must have shape (n, height, width), or (n, pixels) if they are square, "
                f"with n at least 2; got {given.shape}"
            )
        if training is None:
            training = 2 * n // 3
        count = _inputs.whole_number("training", training, 1, n - 1)
        fitted, held_out = (rows.copy() for rows in np.split(given.reshape(n, -1), [count]))
        spectrum = Spectrum.from_points(fitted)
        centred = held_out - spectrum.mean
        along = centred @ spectrum.eigenvectors
        unlisted = ((centred - along @ spectrum.eigenvectors.T) ** 2).sum() / len(held_out)
        variances = (along**2).mean(axis=0)
        return cls(fitted, held_out, (shape[0], shape[1]), spectrum, variances, float(unlisted))

    def held_out_loss(self, gains: Numbers, *, sigma2: Scalar) -> float:
        """The loss per held-out image, averaged over all noise, of the map with these gains."""
        noise = float(_inputs.noise_variance(sigma2, finite=True))
        factors = _inputs.floats(arrays.shaped("gains", gains, self.held_out_variances.shape))
        return float(parabola(factors, self.held_out_variances, noise).sum()) + self._unlisted

    def best_cut(self, *, sigma2: Scalar) -> Array:
        """The gains, ones and then zeros, of the PCA truncation that does best when held out."""
        noise = float(_inputs.noise_variance(sigma2, finite=True))
        varying = np.count_nonzero(self.spectrum.eigenvalues)
        savings = np.concatenate([[0], np.cumsum(self.held_out_variances[:varying] - noise)])
        gains = np.zeros(len(self.held_out_variances))
        gains[: savings.argmax()] = 1
        return gains

    def __repr__(self) -> str:
        return f"Digits(<{len(self.training)} training and {len(self.held_out)} held-out images>)"


@cache
def load_digits() -> Digits:
    """Digits of 8 × 8 pixels with ink from 0 to 16: the first 1,200 to fit, the rest to test.

    >>> from companion import load_digits
    >>> load_digits().held_out.shape
    (597, 64)
    """
    return Digits.from_images(sample_images.read_digits(), TRAINING_ROWS)
