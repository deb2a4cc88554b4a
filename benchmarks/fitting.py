"""Fitting and denoising, with input checks on, against scikit-learn and SciPy."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from sklearn.metrics import euclidean_distances

from companion import POINTS, Spectrum, posterior_mean, solve

from .measure import row, side_by_side

Array = NDArray[Any]
NOISE = 4.0


def cloud(n: int, d: int) -> Array:
    """Off-centre, with variances that fall as 1/k along the axes."""
    return np.random.default_rng(0).normal(5, 10 / np.sqrt(np.arange(1, d + 1)), (n, d))


def by_solver(points: Array) -> Array:
    return solve(Spectrum.from_points(points), sigma2=NOISE)(points)


def by_pca(points: Array) -> Array:
    pca = PCA().fit(points)
    variances = pca.explained_variance_ * (1 - 1 / len(points))
    return pca.inverse_transform(pca.transform(points) * (variances / (variances + NOISE)))


def by_ridge(points: Array) -> Array:
    return Ridge(alpha=len(points) * NOISE).fit(points, points).predict(points)


def fit(points: Array, goal: float, note: str = "") -> str:
    np.testing.assert_allclose(by_solver(points), by_ridge(points), atol=1e-6)
    ours, *peers = side_by_side(*(partial(job, points) for job in (by_solver, by_pca, by_ridge)))
    return row(
        "Fit and denoise {:,} × {:,}".format(*points.shape) + note, ours, min(peers), "ms", goal
    )


def posterior(points: Array, count: int, sigma2: float) -> str:
    rng = np.random.default_rng(0)
    noisy = rng.normal(rng.choice(points, count), sigma2**0.5)

    def ours() -> Array:
        return posterior_mean(points, sigma2=sigma2)(noisy)

    def peer() -> Array:
        squares = euclidean_distances(noisy, points, squared=True)
        return softmax(squares / (-2 * sigma2), axis=1) @ points

    np.testing.assert_allclose(ours(), peer(), atol=1e-7)
    n, d = points.shape
    work = f"Posterior mean of {n:,} × {d} at {count:,} points, σ² = {sigma2:g}"
    mine, theirs = side_by_side(ours, peer)
    return row(work, mine, theirs, "ms", 1)


def from_noisy_rows(name: str, clean: Array, sigma2: float) -> Iterator[str]:
    """The mean squared error left, where the peers are given the clean rows to tune on."""
    noisy = np.random.default_rng(1).normal(clean, sigma2**0.5)

    def error(guess: Array) -> float:
        return float(((guess - clean) ** 2).mean())

    ours = error(solve(Spectrum.from_noisy(noisy, sigma2=sigma2), sigma2=sigma2)(noisy))
    fits = (PCA(rank, svd_solver="full").fit(noisy) for rank in range(1, 41))
    best_cut = min(error(pca.inverse_transform(pca.transform(noisy))) for pca in fits)
    yield row(f"Error on noisy {name}, against PCA at its best rank", ours, best_cut, "", 1)
    if len(clean) >= 25 * clean.shape[1]:
        knowing = error(solve(Spectrum.from_points(clean), sigma2=sigma2)(noisy))
        yield row("The same, against the map that knows S", ours, knowing, "", 1 / 1.15)


def rows() -> Iterator[str]:
    digits = load_digits().data
    yield fit(POINTS, goal=2)
    yield fit(cloud(500, 4096), goal=2)
    for points in digits, cloud(20_000, 30), cloud(100_000, 256):
        yield fit(points, goal=1)
    twins = cloud(20_000, 30).repeat(2, axis=1)
    yield fit(twins, goal=0, note=", each column twice (the careful route)")
    yield posterior(POINTS, 100_000, 1)
    yield posterior(digits, 2000, 0.1)
    yield posterior(digits, 2000, 250)
    yield posterior(cloud(5000, 784), 1000, 100)
    moments = np.arange(3000)
    windows = sliding_window_view(np.sin(moments / 9) + np.sin(moments**2 / 3e4), 40)
    yield from from_noisy_rows("digits", digits, 16)
    yield from from_noisy_rows("windows of a signal", windows, 0.25)
    yield from from_noisy_rows("rank 8, 100 × 400", cloud(100, 8) @ cloud(8, 400) / 50, 1)
