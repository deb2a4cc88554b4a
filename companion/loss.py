"""What any linear map costs, by the formula (I.12.7)."""

from dataclasses import dataclass

import numpy as np

from . import _inputs
from ._inputs import Number, Numbers, Scalar, arrays, floats, with_noise
from ._inputs.columns import require_same
from .display import equations
from .display.typeset import plain
from .solver import Denoiser
from .spectrum import Spectrum, require_spectrum


@dataclass(frozen=True, repr=False)
class Loss:
    r"""The two terms of the loss of any matrix $M$.

    They are $L_\text{clean} = \mathbb{E}\lVert Mx - x\rVert^2$ and
    $L_\text{noise} = \sigma^2\lVert M\rVert_F^2$.
    """

    #: The signal that the map distorts.
    clean: Number
    #: The noise that it lets through.
    noise: Number

    @property
    def total(self) -> Number:
        """The sum of the two terms."""
        return self.clean + self.noise

    def __repr__(self) -> str:
        return f"Loss(clean={plain(self.clean)}, noise={plain(self.noise)})"

    def _repr_latex_(self) -> str:
        terms = {r"\text{clean term}": self.clean, r"\text{noise term}": self.noise}
        return equations({**terms, "L": self.total}).latex


def loss_of(matrix: Numbers, spectrum: Spectrum, *, sigma2: Scalar) -> Loss:
    r"""The loss of any matrix $M$, applied about the mean.

    It is $L = \sum_i \lambda_i\lVert Mu_i - u_i\rVert^2 + \sigma^2\lVert M\rVert_F^2$.

    Args:
        matrix: shape (d, d).
        spectrum: the data's eigenvalues and eigenvectors.
        sigma2: the noise variance, from 0 to `math.inf`.

    >>> from companion import EXAMPLE, loss_of
    >>> loss_of([[1, 0], [0, 1]], EXAMPLE, sigma2=1)
    Loss(clean=0, noise=2)
    """
    require_spectrum(spectrum)
    noise, (entries, variances, vectors) = with_noise(
        _inputs.noise_variance(sigma2),
        arrays.square("matrix", matrix, spectrum.dimension, spectrum.columns),
        spectrum.eigenvalues,
        spectrum.eigenvectors,
    )
    errors = entries @ vectors - vectors
    clean = _inputs.total(variances * (errors * errors).sum(axis=0))
    size = _inputs.total(entries * entries)
    return Loss(clean, noise * size if size else size)  # the zero map passes no noise, even at ∞


def held_out_loss(
    denoiser: Denoiser | Numbers, points: Numbers, *, sigma2: Scalar, mean: Numbers | None = None
) -> float:
    """The exact loss of a linear map on any points, averaged over all noise.

    Args:
        denoiser: a `Denoiser`, which may have been fitted to other points; or a matrix.
        points: the clean points, of shape (n, d).
        sigma2: the noise variance in use, which need not be the one that the map was made for.
        mean: the point about which a matrix is applied, which is the mean of the data that it was
            fitted to. A matrix needs one, and a `Denoiser` has its own.

    >>> from companion import EXAMPLE, held_out_loss, solve
    >>> round(held_out_loss(solve(EXAMPLE, sigma2=1), [[0, 0]], sigma2=1), 6)
    0.89
    """
    rows, columns, _ = arrays.point_set(points)
    noise = _inputs.as_float(_inputs.noise_variance(sigma2))
    if isinstance(denoiser, Denoiser):
        if mean is not None:
            raise _inputs.refuse("mean", mean, "left out, since a Denoiser has its own")
        require_same("points", columns, denoiser.columns)
        arrays.later_points("points", rows[:1], denoiser.spectrum.dimension, None)  # checks d
        errors = denoiser(rows) - rows
        entries = floats(denoiser.gains)  # whose squares have the same sum as the matrix's
    else:
        d = rows.shape[1]
        entries = floats(arrays.square("denoiser", denoiser, d, columns))
        if mean is None:
            raise ValueError(
                "mean must be given with a matrix, as the mean of the data that it was fitted to; "
                "got none, so pass mean=, or the Denoiser itself"
            )
        centre = floats(arrays.shaped("mean", mean, (d,), columns))
        errors = (rows - centre) @ (entries - np.eye(d)).T
    size = float(np.vdot(entries, entries))
    return float(np.vdot(errors, errors)) / len(rows) + (noise * size if size else 0)
