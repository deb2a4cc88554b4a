"""Small steps with eigenvectors, which are the columns of an array."""

import numpy as np

from .._inputs import Array


def strongest_first(symmetric: Array) -> tuple[Array, Array]:
    """Its eigenvalues and eigenvectors, which `eigh` lists the other way round."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1].copy(), vectors[:, ::-1].copy()


def completed(directions: Array, count: int) -> Array:
    """These orthonormal columns, and enough others to make `count`. Any will do."""
    d, known = directions.shape
    # The first `count` coordinates have room for the others, so no d × d matrix is needed.
    others = np.zeros((d, count - known))
    others[:count] = np.linalg.qr(directions[:count], mode="complete")[0][:, known:]
    return np.hstack([directions, others])


def with_fixed_signs(directions: Array) -> Array:
    """Each signed so that its largest entry is positive, or in a tie the first of them."""
    highest, lowest = directions.max(axis=0), directions.min(axis=0)
    signed = directions * np.where(highest >= -lowest, 1, -1).astype(directions.dtype)
    # In a vector such as (1, −1)/√2, rounding must not choose the sign: level the tie first.
    for i in np.flatnonzero(np.abs(highest + lowest) < 1e-12):
        u = signed[:, i]
        tied = np.abs(u) > u.max() - 2e-12
        if np.ptp(np.abs(u[tied])) < 1e-14:
            u[tied] = np.sign(u[tied]) * u.max()
        if u[tied][0] < 0:
            u *= -1
    return signed
