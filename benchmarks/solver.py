"""The library and the command, with input checks on."""

import subprocess
import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge

from companion import POINTS, Spectrum, load_digits, loss_curve, solve
from companion.inputs import Array

from .measure import faster, side_by_side, within

NOISE = 4.0


def ours(points: Array) -> Array:
    return solve(Spectrum.from_points(points), sigma2=NOISE)(points)


def by_pca(points: Array) -> Array:
    pca = PCA().fit(points)
    variances = pca.explained_variance_ * (1 - 1 / len(points))
    return pca.inverse_transform(pca.transform(points) * (variances / (variances + NOISE)))


def by_ridge(points: Array) -> Array:
    return Ridge(alpha=len(points) * NOISE).fit(points, points).predict(points)


def bare_products(points: Array) -> Array:
    """Only the large products of our own route: no centring, eigenvectors or checks."""
    if len(points) >= points.shape[1]:
        return points @ (points.T @ points)
    directions = (points @ points.T) @ points
    return (points @ directions.T) @ directions


def by_linear_solves(covariance: Array, levels: Array) -> list[float]:
    identity = np.eye(len(covariance))
    return [s * np.linalg.solve(covariance + s * identity, covariance).trace() for s in levels]


def data(n: int, d: int) -> Array:
    """Off-centre, with variances that fall as 1/k along random directions."""
    rng, k = np.random.default_rng(n + d), min(n, d)
    directions = np.linalg.qr(rng.normal(size=(d, k)))[0].T
    return (rng.normal(size=(n, k)) * 10 / np.sqrt(np.arange(1, k + 1))) @ directions + 5


def peak_megabytes(points: Array) -> float:
    tracemalloc.start()
    ours(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def rows() -> Iterator[str]:
    digits = np.concatenate([load_digits().training, load_digits().held_out])
    tall = data(100_000, 256)
    for points in (POINTS, digits, tall, data(500, 4096), data(20_000, 30), data(150, 2000)):
        np.testing.assert_allclose(ours(points), by_ridge(points), atol=1e-8)
        jobs = (ours, by_pca, by_ridge, bare_products)
        mine, pca, ridge, bare = side_by_side(*(partial(job, points) for job in jobs))
        work = "Fit and denoise {:,} × {:,}".format(*points.shape)
        yield faster(
            f"{work}, against {'PCA' if pca < ridge else 'Ridge'}", mine, min(pca, ridge), 2
        )
        if points.size > 2_000_000:
            yield within(f"{work}, against bare products", mine, bare, 1.3)

    levels = np.geomspace(0.01, 100, 1000)
    for d in (2, 64, 512):
        spectrum = Spectrum.from_points(data(2 * d, d))
        jobs_for_levels = (
            partial(loss_curve, spectrum, sigma2=levels),
            partial(by_linear_solves, spectrum.covariance, levels),
        )
        mine, peer = side_by_side(*jobs_for_levels, rounds=1 if d > 100 else 9)
        yield faster(f"The loss at 1,000 levels, d = {d}, against a solve each", mine, peer, 100)

    tenth = tall[: len(tall) // 10]
    more, fewer = side_by_side(partial(ours, tall), partial(ours, tenth))
    yield within("Time for 100,000 rows, against 10,000", more, fewer, 11)
    yield within("Memory for the same", peak_megabytes(tall), peak_megabytes(tenth), 11, "MB")

    commands = (["-m", "companion"], ["-c", "from sklearn.linear_model import Ridge"])
    mine, peer = side_by_side(
        *(partial(subprocess.check_output, [sys.executable, *c]) for c in commands)
    )
    yield faster("`python -m companion`, against importing Ridge", mine, peer, 2)
