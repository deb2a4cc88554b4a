"""What noise does to the eigenvalues of a finite sample, and how to undo it.

The source is Gavish and Donoho (2017), "Optimal shrinkage of singular values". Take n rows of d
columns. The mean uses up one row, so let N be the larger of n − 1 and d, m the smaller, and
β = m/N. Pure noise has m eigenvalues. They average σ²N/n, and reach up to (1 + √β)² times that.
"""

import math

import numpy as np

from .._inputs import Array


def edge(smaller: int, larger: int) -> float:
    """The largest eigenvalue of pure noise, as a multiple of the average."""
    return (1 + math.sqrt(smaller / larger)) ** 2


def clean_variances(noisy: Array, n: int, d: int, sigma2: float) -> Array:
    """For each eigenvalue of the noisy rows, the λ for which λ/(λ + σ²) is their best gain."""
    smaller, larger = max(1, int(np.count_nonzero(noisy))), max(n - 1, d)
    beta = smaller / larger
    scaled = noisy * (n / larger)  # so that pure noise averages σ²
    is_signal = scaled > sigma2 * edge(smaller, larger)

    # Their gain is g = √(1 − (σ²/ℓ)·w), for a scaled eigenvalue ℓ and this w.
    signal = scaled[is_signal]
    noise_share = sigma2 / signal
    w = 2 * (1 + beta) - (1 - beta) ** 2 * noise_share
    gains = np.sqrt(np.maximum(0, 1 - noise_share * w))

    # λ = σ²g/(1 − g), written so that nothing cancels as g nears 1. As β → 0 it is ℓ − σ².
    variances = np.zeros_like(noisy)
    variances[is_signal] = signal * gains * (1 + gains) / w
    return variances
