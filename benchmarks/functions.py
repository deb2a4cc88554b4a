"""Every other public function, against the plain NumPy that a reader would write instead."""

import io
import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.integrate import quad
from scipy.special import softmax
from sklearn import datasets

import companion as c
from companion import figures
from companion._inputs import Array

from .fitting import data, fit_and_denoise
from .measure import faster, side_by_side, within

NOISE = 4.0
Job = Callable[[], object]


def plain_training(covariance: Array, hidden: int, steps: int, rate: float) -> tuple[Array, Array]:
    d = len(covariance)
    a, b = np.random.RandomState(0).normal(size=(2, hidden, d)) / np.sqrt(50 * max(hidden, d))
    b, noisy, matrices, losses = b.T, covariance + NOISE * np.eye(d), [], []
    for _ in range(steps + 1):
        matrices.append(m := b @ a)
        half = m @ noisy - covariance
        losses.append(covariance.trace() + np.vdot(m, half - covariance))
        a, b = a - 2 * rate * b.T @ half, b - 2 * rate * half @ a.T
    return np.array(matrices), np.array(losses)


def contests(points: Array, draws: int) -> dict[str, tuple[Job, Job]]:
    """Ours and the plain way, which must agree. Both start from the fitted data."""
    (n, d), spectrum = points.shape, c.Spectrum.from_points(points)
    lam, u, s, mean = (
        spectrum.eigenvalues,
        spectrum.eigenvectors,
        spectrum.covariance,
        spectrum.mean,
    )
    best, noisy = c.solve(spectrum, sigma2=NOISE), s + NOISE * np.eye(d)
    m, v, hidden = best.matrix, np.ones(d) / d**0.5, max(1, d // 4)
    score, frame = c.gaussian_score(spectrum, sigma2=NOISE), pd.DataFrame(points)
    listed, levels = points.tolist(), np.geomspace(0.01, 100, 1000)
    falling = np.geomspace(100, 0.01, 21)

    def corrupt() -> tuple[Array, Array]:
        clean = points[np.arange(draws + -draws % n) % n]
        return clean, clean + NOISE**0.5 * np.random.RandomState(0).normal(size=clean.shape)

    def simulate() -> float:
        clean, seen = corrupt()
        return ((mean + (seen - mean) @ m - clean) ** 2).sum(axis=1).mean()

    def weighted(seen: Array) -> Array:
        return softmax((seen @ points.T - height(points) / 2) / NOISE, axis=1) @ points

    def sample() -> list[Array]:
        path = [points[:500]]
        for now, after in pairwise(falling):
            guess = mean + (path[-1] - mean) @ (u * (lam / (lam + now)) @ u.T)
            path.append(guess + (after / now) ** 0.5 * (path[-1] - guess))
        return path

    def height(x: Array) -> Array:
        return np.einsum("ij,ij->i", x, x)

    def by_sign(variance: float) -> float:
        root = (variance / NOISE) ** 0.5
        miss = quad(lambda z: (1 - np.tanh(root * (root + z))) * np.exp(-z * z / 2), -12, 12)[0]
        return variance * miss / (2 * np.pi) ** 0.5

    return {
        "`Spectrum(…).covariance`": (lambda: c.Spectrum(lam, u).covariance, lambda: u * lam @ u.T),
        "`solve(…).matrix`": (
            lambda: c.solve(spectrum, sigma2=NOISE).matrix,
            lambda: np.linalg.solve(noisy, s),
        ),
        "Denoising lists": (lambda: best(listed), lambda: mean + (listed - mean) @ m),
        "Denoising a DataFrame": (
            lambda: best(frame),
            lambda: mean + (frame.to_numpy() - mean) @ m,
        ),
        "`loss_curve`, 1,000 levels": (
            lambda: c.loss_curve(spectrum, sigma2=levels),
            lambda: (lam[:, None] * levels / (lam[:, None] + levels)).sum(axis=0),
        ),
        "`best_along`": (
            lambda: c.best_along(spectrum, v, sigma2=NOISE),
            lambda: np.outer(v, np.linalg.solve(noisy, s @ v)),
        ),
        "`loss_of`": (
            lambda: c.loss_of(m, spectrum, sigma2=NOISE).total,
            lambda: ((m - np.eye(d)) @ s * (m - np.eye(d))).sum() + NOISE * (m**2).sum(),
        ),
        "`held_out_loss`": (
            lambda: c.held_out_loss(best, points, sigma2=NOISE),
            lambda: (((points - mean) @ m + mean - points) ** 2).sum() / n + NOISE * (m**2).sum(),
        ),
        "`noisy_score`, 500 points": (
            lambda: c.noisy_score(points, sigma2=NOISE)(points[:500] + 1),
            lambda: (weighted(points[:500] + 1) - points[:500] - 1) / NOISE,
        ),
        "`sample`, 20 steps": (
            lambda: c.sample(lambda s: c.solve(spectrum, sigma2=s), points[:500], sigma2=falling),
            sample,
        ),
        "`corrupt`": (lambda: c.corrupt(points, sigma2=NOISE, draws=draws + -draws % n), corrupt),
        "`simulate`": (lambda: c.simulate(best, points, sigma2=NOISE, draws=draws), simulate),
        "`tweedie` with `gaussian_score`": (
            lambda: c.tweedie(score, points, sigma2=NOISE),
            lambda: points - NOISE * (points - mean) @ np.linalg.inv(noisy),
        ),
        "`numerical_score`, 50 points": (
            lambda: c.numerical_score(height, step=0.01)(points[:50]),
            lambda: np.transpose(
                [
                    (height(points[:50] + h) - height(points[:50] - h)) / 0.02
                    for h in np.eye(d) / 100
                ]
            ),
        ),
        "`corner_loss`": (
            lambda: c.corner_loss(spectrum, sigma2=NOISE),
            lambda: sum(map(by_sign, lam)),
        ),
        "`train`, 100 steps": (
            lambda: c.train(spectrum, sigma2=NOISE, hidden=hidden, steps=100, rate=1e-3).losses,
            lambda: plain_training(s, hidden, 100, 1e-3)[1],
        ),
    }


def memory() -> Iterator[str]:
    """At ten times the usual size, against the size of the input and output together."""
    tall, cloud, levels = data(200_000, 100), data(12_000, 64), np.geomspace(1, 100, 10**6)
    wide = c.Spectrum(np.arange(500.0))
    jobs: dict[str, tuple[Array, Job]] = {
        "Fit and denoise 200,000 × 100": (tall, lambda: fit_and_denoise(tall)),
        "`posterior_mean`, 12,000 × 64": (cloud, lambda: c.posterior_mean(cloud, sigma2=1)(cloud)),
        "`noisy_log_density`, the same": (
            cloud,
            lambda: c.noisy_log_density(cloud, sigma2=1)(cloud),
        ),
        "`simulate`, the same": (cloud, lambda: c.simulate(np.eye(64), cloud, sigma2=1)),
        "`loss_curve`, 500 × 1,000,000": (levels, lambda: c.loss_curve(wide, sigma2=levels)),
    }
    for work, (given, job) in jobs.items():
        tracemalloc.start()
        size = given.nbytes + np.asarray(job()).nbytes
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield within(f"Memory: {work}", peak / 1e6, size / 1e6, 4, "MB")


def rows() -> Iterator[str]:
    digits = c.load_digits()
    for name, points, draws in (
        ("4 × 2", c.POINTS, 200_000),
        ("the digits", digits.training, 20_000),
        ("5,000 × 400", data(5000, 400), 10_000),
    ):
        for work, (ours, plain) in contests(points, draws).items():
            np.testing.assert_allclose(np.array(ours()), np.array(plain()), rtol=1e-6, atol=1e-7)
            mine, peer = side_by_side(ours, plain, rounds=5)
            # Below a millisecond the time is the input checks, which the plain way skips.
            yield within(f"{work}, {name}", mine, peer, 1.3 if mine > 1 else None)

    numbers = data(100, 5)
    exact, nonlinear = c.Spectrum(range(1, 33)), c.posterior_mean(numbers, sigma2=NOISE)
    others: dict[str, tuple[Job, Job]] = {
        "`load_digits`, against scikit-learn's": (c.load_digits.__wrapped__, datasets.load_digits),
        "`table`, 100 × 5, against pandas": (
            lambda: c.table("abcde", numbers),
            lambda: pd.DataFrame(numbers).to_latex(),
        ),
        "`equations`, 5 × 5, against pandas": (
            lambda: c.equations({"M": numbers[:5]}),
            lambda: pd.DataFrame(numbers[:5]).to_latex(),
        ),
        "`show`, the same": (lambda: c.show(M=numbers[:5]), pd.DataFrame(numbers[:5]).to_latex),
        "`compare`, 100 × 5, against showing both": (
            lambda: c.compare(numbers, numbers),
            lambda: c.show(mine=numbers, right=numbers),
        ),
        "`posterior_loss`, 100 × 5, against simulating as many draws": (
            lambda: c.posterior_loss(numbers, sigma2=NOISE, draws=8000),
            lambda: c.simulate(nonlinear, numbers, sigma2=NOISE, draws=8000),
        ),
        "`plot` and `savefig`, against two empty axes": (
            lambda: figures.gains().plot().savefig(io.BytesIO()),
            lambda: Figure((7.8, 4.3)).subplots(1, 2)[0].figure.savefig(io.BytesIO()),
        ),
        "`worked_answers`, 32 exact directions, against floats": (
            lambda: c.worked_answers(exact, sigma2=4),
            lambda: c.worked_answers(exact, sigma2=NOISE),
        ),
    }
    for work, jobs in others.items():
        mine, peer = side_by_side(*jobs, rounds=5)
        yield within(work, mine, peer, None)
    commands = (["-m", "companion"], ["-c", "from sklearn.linear_model import Ridge"])
    mine, peer = side_by_side(
        *(partial(subprocess.check_output, [sys.executable, *command]) for command in commands)
    )
    yield faster("`python -m companion`, against importing Ridge", mine, peer, 2)
    yield from memory()
