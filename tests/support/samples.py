"""Awkward data for the figures, which several tests share."""

from itertools import product

import numpy as np

from companion import EXAMPLE, POINTS, Spectrum, figures

_random = np.random.default_rng(0)
PLANE = {
    "example": EXAMPLE,
    "cross": [(3, 0), (-3, 0), (0, 1), (0, -1)],
    "huge": 1e60 * POINTS,
    "tiny": 1e-9 * POINTS,
    "far": POINTS + np.array([1e9, -5e3]),
    "tied": Spectrum([2, 2]),
    "lopsided": Spectrum([1e6, 1e-3]),
    "line": [(0, 0), (1, 2), (2, 4), (5, 10)],
    "single": [(3, 4)],
    "cloud": _random.normal(size=(150, 2)) @ [[3, 1], [0, 0.5]],
}
DATA = PLANE | {
    "one direction": Spectrum([7]),
    "six directions": Spectrum([9, 4, 4, 1, 0.2, 0.01]),
    "nine directions": _random.normal(size=(40, 9)) * np.arange(1, 10),
}
IMAGES = {
    "digits": None,
    "few and oblong": _random.random((18, 5, 7)).cumsum(axis=2) * 40 - 100,
    "faint": _random.random((300, 6, 6)).cumsum(axis=1) / 1e4,
}

_ANY = ["bells", "gains", "slope", "limits", "mismatch", "simulation"]
_IMAGES = [name for name in figures.__all__ if name.startswith("digit_")]
FIGURES = {
    "any": _ANY,
    "images": _IMAGES,
    "plane": [name for name in figures.__all__ if name not in [*_ANY, *_IMAGES, "noise_floor"]],
}


def cases() -> list[tuple[str, str]]:
    """Each figure's name, with the name of each data set that it takes."""
    return [
        *product(FIGURES["any"], DATA),
        *product(FIGURES["plane"], PLANE),
        *product(FIGURES["images"], IMAGES),
        *product(["noise_floor"], ["cross", "huge", "tiny", "far", "line", "nine directions"]),
    ]


def low_rank(n, d, rank):
    """Off-centre rows whose signal fades from strong to about as weak as unit noise."""
    random = np.random.default_rng(rank)
    return 5 + (random.normal(size=(n, rank)) / np.arange(1, rank + 1)) @ random.normal(
        size=(rank, d)
    )


def with_noise(clean, sigma2, seed=0):
    return np.random.default_rng(seed).normal(clean, np.sqrt(sigma2))


def points_of(name):
    data = DATA[name]
    if not isinstance(data, Spectrum):
        return np.array(data, float)
    signs = [*product([1, -1], repeat=data.dimension)]
    if data.dimension == 2:
        signs[2:] = signs[:1:-1]  # in order round the box
    return signs * np.sqrt(data.eigenvalues.astype(float)) @ data.eigenvectors.T.astype(float)
