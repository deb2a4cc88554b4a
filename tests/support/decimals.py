"""The textbook's formula, in as many digits as the context of `decimal` is set to."""

from decimal import Decimal

import numpy as np

in_decimals = np.vectorize(Decimal)


def mean_and_covariance(points):
    rows = in_decimals(points)
    mean = rows.sum(axis=0) / len(rows)
    return mean, (rows - mean).T @ (rows - mean) / len(rows)


def best_map(covariance, sigma2):
    """(S + σ²I)⁻¹S, by elimination. A positive definite matrix needs no exchange of rows."""
    d = len(covariance)
    both = np.hstack([covariance + Decimal(sigma2) * np.eye(d, dtype=object), covariance])
    for i in range(d):
        pivot = both[i] / both[i, i]
        both -= np.outer(both[:, i], pivot)
        both[i] = pivot
    return both[:, d:]
