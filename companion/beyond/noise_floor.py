"""How much noise is there? Read it from the floor that the weakest eigenvalues rest on."""

from .._inputs import Numbers, arrays, floats
from .._numerics.noise_edge import edge
from ..spectrum import Spectrum

LEEWAY = 1.05  # by chance, the largest eigenvalue of noise may pass its edge a little
LEAST_DIRECTIONS = 4
LEAST_SQUARES = 100  # an average of this many squared errors is good to about 15%


class NoiseFloor(float):
    """What `estimate_noise` returns: a float, which says what it rests on when it is shown."""

    #: How many of the weakest directions make up the floor.
    directions: int

    def __repr__(self) -> str:
        return f"{self:.3g} (an upper bound on σ², from a floor of {self.directions} directions)"


def estimate_noise(points: Numbers) -> NoiseFloor:
    """An upper bound on the noise variance of noisy rows, from their weakest directions.

    It is within about 15% of σ² if the clean data leaves those directions empty. Any signal there
    counts as noise, and then it can be many times too large. With no floor, it raises a ValueError.

    Args:
        points: shape (n, d), with independent noise of the same variance in every entry.

    >>> import numpy as np
    >>> from companion import estimate_noise
    >>> noise = 2 * np.random.RandomState(0).normal(size=(500, 20))
    >>> estimate_noise(np.arange(500)[:, None] + noise)
    3.91 (an upper bound on σ², from a floor of 19 directions)
    """
    given = arrays.listed(points)
    n, d = arrays.point_set(given).array.shape
    eigenvalues = floats(Spectrum.from_points(given).eigenvalues)
    varying = eigenvalues[eigenvalues > 0]  # a direction that does not vary has no noise either
    least = max(LEAST_DIRECTIONS, min(n - 1, d) / 4)

    # Set the strongest directions aside, one at a time, until the rest could be pure noise.
    for signals in range(len(varying)):
        weakest = varying[signals:]
        count, larger = len(weakest), max(n - 1, d) - signals
        if count < least or count * larger < LEAST_SQUARES:
            break
        if weakest[0] <= LEEWAY * edge(count, larger) * weakest.mean():
            floor = NoiseFloor(weakest.mean() * n / larger)
            floor.directions = count
            return floor
    raise ValueError(
        f"points must have a floor of weak directions, for the noise to be read from it; got none "
        f"in {n} rows of {d} columns. Give sigma2 yourself: take it from your instrument, or "
        "measure each point twice and halve the variance of the differences."
    )
